import { type Command, Option } from "commander";
import type { AnalyzeOptions } from "../../api/analyze.js";
import { allFlag, collect, columnPairs, jsonFlag, pluginFlag, threadsFlag } from "../flags.js";

const listOf = (text: string): string[] => text.split(",").flatMap((name) => name.trim() || []);

function wideColumns(text: string): Record<string, string[]> {
  const [, axis = "dimension", names] = /^(?:(\w+)=)?(.*)$/s.exec(text) as RegExpExecArray;
  return { [axis]: listOf(names) };
}

/** The argument and flags of every command that reads a study or a trajectory file. */
export function withAnalysisFlags(command: Command): Command {
  const choice = (flags: string, description: string, choices: string[]): Option =>
    new Option(flags, description).choices(choices);
  return command
    .argument("<source>", "a study's folder or bundle, a trajectory file, or another program's log")
    .option(
      "--analyzer <names>",
      "the analyzers to run, as in 'hull,anchor' or 'hull, ibc: {by: [model]}' (repeatable)",
      collect,
    )
    .option("--on <series>", "the series for every analyzer that names none (default: spoken)")
    .option("--all-items", "cover every item that a study holds, and not only those of its latest run")
    .addOption(pluginFlag())
    .addOption(threadsFlag())
    .optionsGroup("Reading a trajectory file:")
    .option("--topology <graph>", "who hears whom: a topology such as ring or complete, or a graph file")
    .option("--undirected", "each edge of that graph runs both ways")
    .option("--column <role=name>", "the file's name for a column, such as agent=speaker (repeatable)", columnPairs)
    .option("--wide <axis=names>", "columns that each hold one dimension, round or agent", wideColumns)
    .addOption(choice("--kind <kind>", "what the values are", ["number", "scores", "distribution", "choice", "text"]))
    .addOption(choice("--unlisted <worth>", "a dimension that an answer leaves out", ["zero", "missing"]))
    .addOption(
      choice("--heard <when>", "when a round's neighbours were heard, against its answers", ["after", "before"]),
    )
    .option("--missing <values>", "values that stand for no answer, such as None,-1", listOf)
    .option("--importer <name>", "the plugin that reads a log (default: the one that recognizes it)")
    .optionsGroup("Options:");
}

export interface AnalysisFlags
  extends Pick<AnalyzeOptions, "on" | "allItems" | "undirected" | "wide" | "kind" | "unlisted" | "heard" | "missing"> {
  topology?: string;
  importer?: string;
  threads?: number;
  analyzer?: string[];
  plugin?: string[];
  column?: AnalyzeOptions["columns"];
}

/** The flag holds what a scenario's `analyze` list would, without the brackets. */
async function analyzersFrom(text: string): Promise<AnalyzeOptions["analyzers"]> {
  const [core, { parseFlag }] = await Promise.all([import("@delibera/core"), import("@delibera/scenario")]);
  const list = core.pluginReference
    .array()
    .min(1)
    .safeParse(parseFlag("--analyzer", `[${text}]`));
  if (!list.success) throw new core.InputError("--analyzer: expected names, or name: {options}, separated by commas.");
  return list.data;
}

/** A name or a path stays as it is, and `name: {options}` is read as in a scenario. */
async function referenceFrom(flag: string, text?: string): Promise<AnalyzeOptions["topology"]> {
  if (text === undefined || !/^[\s{]*[\w-]+:\s*\{/.test(text)) return text;
  const { parseFlag } = await import("@delibera/scenario");
  return parseFlag(flag, text) as AnalyzeOptions["topology"];
}

export async function analyzeOptionsFrom(flags: AnalysisFlags): Promise<AnalyzeOptions> {
  const { analyzer, plugin, column, undirected, wide, kind, unlisted, heard, missing } = flags;
  return {
    analyzers: analyzer === undefined ? undefined : await analyzersFrom(analyzer.join(", ")),
    plugins: plugin,
    on: flags.on,
    threads: flags.threads,
    allItems: flags.allItems,
    columns: column,
    topology: await referenceFrom("--topology", flags.topology),
    importer: await referenceFrom("--importer", flags.importer),
    undirected,
    wide,
    kind,
    unlisted,
    heard,
    missing,
  };
}

export function addAnalyzeCommand(program: Command): void {
  withAnalysisFlags(program.command("analyze"))
    .description("analyse a study or a trajectory file, calling no model")
    .addOption(allFlag())
    .addOption(jsonFlag())
    .action(async (source, flags) => {
      const [{ analyze }, { printResults }] = await Promise.all([
        import("../../api/analyze.js"),
        import("../print-results.js"),
      ]);
      printResults(await analyze(source, await analyzeOptionsFrom(flags)), flags);
    });
}
