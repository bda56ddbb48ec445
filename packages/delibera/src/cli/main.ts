import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { VERSION } from "../package-root.js";
import { addAnalyzeCommand } from "./commands/analyze.js";
import { addAuthoringCommands } from "./commands/authoring.js";
import { addBenchCommand } from "./commands/bench.js";
import { addDemoCommand } from "./commands/demo.js";
import { addPublishingCommands } from "./commands/publishing.js";
import { addRunCommands } from "./commands/run.js";
import { surviveClosedOutput } from "./standard-streams.js";

// V8 otherwise lets the heap grow to four times what is in use before it collects. The library leaves this to its host.
setFlagsFromString("--heap-growing-percent=100");

// Commands declare only their flags, and import their work when it is wanted, so that --help is instant.
const program = new Command("delibera")
  .description("Controlled experiments on deliberating LLM agents")
  .version(VERSION)
  .exitOverride();
for (const add of [
  addRunCommands,
  addAnalyzeCommand,
  addPublishingCommands,
  addAuthoringCommands,
  addBenchCommand,
  addDemoCommand,
])
  add(program);

surviveClosedOutput();

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else (await import("./report-error.js")).reportError(error);
}
