import { type Command, Option } from "commander";
import { collect, pluginFlag, threadsFlag, wholeNumber } from "../flags.js";

const sizeList =
  (least: number) =>
  (text: string): number[] =>
    text.split(",").map((size) => wholeNumber(least)(size.trim()));

export function addBenchCommand(program: Command): void {
  program
    .command("bench")
    .description("time analyzers, your own included, on simulated studies of several sizes")
    .option("--analyzer <names>", "the analyzers to time (default: those of --plugin, or else all)", collect)
    .addOption(pluginFlag())
    .option("--against <path>", "an earlier version of that plugin, to compare time, memory and tables with", collect)
    .option("--memory", "also measure memory, in a process of its own for each row")
    .addOption(threadsFlag())
    .addOption(
      new Option("--task <name>", "what the agents answer (default: top-k)").choices([
        "top-k",
        "scores",
        "multiple-choice",
        "number",
      ]),
    )
    .option("--rule <name>", "drive the agents by this update rule, which allows far more of them")
    .option("--time <ms>", "how long to time each analyzer at each size (default: 200)", wholeNumber(0))
    .option("--json", "print one JSON object")
    .optionsGroup("Sizes, each a list such as 10,100,1000 (with none given, --items 3,10,30):")
    .option("--items <sizes>", "default: 10", sizeList(1))
    .option("--replicates <sizes>", "default: 3", sizeList(1))
    .option("--agents <sizes>", "default: 3", sizeList(2))
    .option("--rounds <sizes>", "rounds after round 0; default: 5", sizeList(1))
    .option("--dimensions <sizes>", "labels or scored dimensions; default: 10", sizeList(1))
    .action(async (flags) => (await import("../actions/bench.js")).benchAction(flags));
}
