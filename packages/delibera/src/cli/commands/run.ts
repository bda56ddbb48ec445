import type { Command } from "commander";
import { collect, jsonFlag, pluginFlag, wholeNumber } from "../flags.js";

export function addRunCommands(program: Command): void {
  program
    .command("run")
    .description("run a scenario, or resume it, and analyse the study")
    .argument("<scenario>", "a YAML file, or the name of a bundled scenario")
    .option("--out <dir>", "the study's folder (default: studies/NAME)")
    .option("--items <file>", "a CSV or JSON Lines file of items to use instead")
    .option("--model <id>", "replace every model, as provider/model")
    .option("--base-url <url>", "where the model is served")
    .option("--limit <n>", "take the first N items", wholeNumber(1))
    .option("--repeat <n>", "replicates", wholeNumber(1))
    .option("--seed <n>", "the study's seed", wholeNumber(0))
    .option("-j, --concurrency <n>", "the cap on calls in flight", wholeNumber(1))
    .option("--set <path=value>", "change one setting (repeatable)", collect)
    .option("--no-report", "write no HTML report")
    .addOption(pluginFlag())
    .addOption(jsonFlag())
    .action(async (scenario, flags) => (await import("../actions/run.js")).runAction(scenario, flags));
}
