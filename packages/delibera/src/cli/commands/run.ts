import { type Command, InvalidArgumentError } from "commander";
import { allFlag, collect, columnPairs, jsonFlag, pluginFlag, threadsFlag, wholeNumber } from "../flags.js";

function amountOf(unit: string): (text: string) => number {
  return (text) => {
    if (!/^(\d+\.?\d*|\.\d+)(e-?\d+)?$/.test(text)) throw new InvalidArgumentError(`Expected ${unit}, such as 2.5.`);
    return Number(text);
  };
}

/** The flags that choose a study's models and their servers. */
function withModelFlags(command: Command): Command {
  return command
    .option("--model <id>", "replace every model, as provider/model")
    .option("--base-url <[name=]url>", "where a model or provider is served (repeatable)", collect)
    .option("--set <path=value>", "change one setting (repeatable)", collect)
    .option("--items <file>", "a file of items to use instead: CSV, JSON, JSON Lines, Parquet or xlsx")
    .option("--column <role=path>", "where the items have their id, text, choices or gold (repeatable)", columnPairs)
    .option("--timeout <seconds>", "the wait for each reply (default: adapts to the server)", amountOf("seconds"))
    .addOption(pluginFlag())
    .addOption(jsonFlag());
}

function withRunFlags(command: Command): Command {
  return withModelFlags(command)
    .argument("<scenario>", "a YAML file, or the name of a bundled scenario")
    .option("--out <dir>", "the study's folder (default: studies/NAME)")
    .option("--sample <n>", "draw N items by the seed, keeping the share of each category", wholeNumber(1))
    .option("--reuse <dir>", "take every stored reply that still fits from another study (repeatable)", collect)
    .option("--limit <n>", "take the first N items", wholeNumber(1))
    .option("--repeat <n>", "replicates", wholeNumber(1))
    .option("--until-decided", "add items in a seeded order until the declared contrasts are decided")
    .option("--seed <n>", "the study's seed", wholeNumber(0))
    .option(
      "-j, --concurrency <n>",
      "the cap on calls in flight (default: 8, or all that the workers take)",
      wholeNumber(1),
    )
    .option("--budget <usd>", "a hard cap on all that the folder spends", amountOf("US dollars"))
    .option("--prices <file>", "a YAML file of prices that add to or replace the built-in ones")
    .option("--rpm <[name=]n>", "requests per minute (repeatable)", collect)
    .option("--tpm <[name=]n>", "tokens per minute (repeatable)", collect)
    .option("--retries <n>", "further tries after a request fails (default: 8)", wholeNumber(0))
    .option("--queue [url]", "have the workers on this Redis, or on that in DELIBERA_QUEUE, make the calls")
    .option("--batch", "use the vendors' batch APIs, at half price")
    .option("--no-wait", "with --batch: exit while batches are out")
    .option("--drop-batches", "forget the batches that are out, and ask their calls again")
    .option("--accept-model-change", "go on when another version of a model answers")
    .option("--keep-going", "run the whole study even if every deliberation fails")
    .addOption(threadsFlag())
    .option("--no-report", "write no HTML report");
}

export function addRunCommands(program: Command): void {
  withRunFlags(program.command("run"))
    .description("run a scenario, or resume it, and analyse the study")
    .addOption(allFlag())
    .action(async (scenario, flags) => (await import("../actions/run.js")).runAction(scenario, flags));
  withRunFlags(program.command("plan"))
    .description("estimate a run's calls, cost and time, calling no model")
    .option("--pilot <dir>", "a study whose usage sharpens the estimate (default: --out)")
    .action(async (scenario, flags) => (await import("../actions/plan.js")).planAction(scenario, flags));
  program
    .command("worker")
    .description("make the calls of studies that run with --queue")
    .option("--queue <url>", "the Redis or Valkey server, as redis://[:password@]host:port (default: DELIBERA_QUEUE)")
    .requiredOption("--model <id>", "a model to serve, as provider/model (repeatable)", collect)
    .option("--base-url <[name=]url>", "where a model or provider is served (repeatable)", collect)
    .option("-j, --concurrency <n>", "the cap on calls in flight (default: 8)", wholeNumber(1))
    .option("--timeout <seconds>", "the wait for each reply, unless the run sets one", amountOf("seconds"))
    .addOption(pluginFlag())
    .action(async (flags) => (await import("../actions/worker.js")).workerAction(flags));
  withModelFlags(program.command("doctor"))
    .description("check keys, servers and models")
    .argument("[scenario]", "check this scenario's models")
    .option("--call", "also make one small, paid call with each model's settings")
    .action(async (scenario, flags) => (await import("../actions/doctor.js")).doctorAction(scenario, flags));
}
