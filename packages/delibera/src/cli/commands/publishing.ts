import type { Command } from "commander";

export function addPublishingCommands(_program: Command): void {}
