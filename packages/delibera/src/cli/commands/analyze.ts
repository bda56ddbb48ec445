import { type Command, InvalidArgumentError, Option } from "commander";
import type { AnalyzeOptions } from "../../api/analyze.js";
import { jsonFlag, pluginFlag } from "../flags.js";

const listOf = (text: string): string[] => text.split(",").flatMap((name) => name.trim() || []);

/** Gathers `a=b,c=d`, over repeats of the flag too. */
function columnPairs(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const pairs = text.split(/,(?=\s*\w+=)/).map((pair) => /^\s*(\w+)=(.*)$/.exec(pair));
  if (!pairs.every((pair) => pair !== null))
    throw new InvalidArgumentError("Expected ROLE=NAME, such as agent=speaker.");
  return { ...earlier, ...Object.fromEntries(pairs.map(([, role, name]) => [role, name.trim()])) };
}

function wideColumns(text: string): Record<string, string[]> {
  const [, axis = "dimension", names] = /^(?:(\w+)=)?(.*)$/s.exec(text) as RegExpExecArray;
  return { [axis]: listOf(names) };
}

/** The argument and flags of every command that reads a study or a trajectory file. */
export function withAnalysisFlags(command: Command): Command {
  const choice = (flags: string, description: string, choices: string[]): Option =>
    new Option(flags, description).choices(choices);
  return command
    .argument("<source>", "a study's folder or bundle, or a trajectory file")
    .option("--analyzer <names>", "the analyzers to run, separated by commas", (text) => [...new Set(listOf(text))])
    .addOption(pluginFlag())
    .optionsGroup("Reading a trajectory file:")
    .option("--topology <graph>", "who hears whom: ring, complete, or an edge list")
    .option("--undirected", "each edge of that graph runs both ways")
    .option("--column <role=name>", "the file's name for a column, such as agent=speaker (repeatable)", columnPairs)
    .option("--wide <axis=names>", "columns that each hold one dimension, round or agent", wideColumns)
    .addOption(choice("--kind <kind>", "what the values are", ["number", "scores", "distribution", "choice"]))
    .addOption(choice("--unlisted <worth>", "a dimension that an answer leaves out", ["zero", "missing"]))
    .addOption(
      choice("--heard <when>", "when a round's neighbours were heard, against its answers", ["after", "before"]),
    )
    .optionsGroup("Options:");
}

export interface AnalysisFlags
  extends Pick<AnalyzeOptions, "topology" | "undirected" | "wide" | "kind" | "unlisted" | "heard"> {
  analyzer?: string[];
  plugin?: string[];
  column?: AnalyzeOptions["columns"];
}

export async function analyzeOptionsFrom(flags: AnalysisFlags): Promise<AnalyzeOptions> {
  const { analyzer, plugin, column, topology, undirected, wide, kind, unlisted, heard } = flags;
  return { analyzers: analyzer, plugins: plugin, columns: column, topology, undirected, wide, kind, unlisted, heard };
}

export function addAnalyzeCommand(program: Command): void {
  withAnalysisFlags(program.command("analyze"))
    .description("analyse a study or a trajectory file, calling no model")
    .addOption(jsonFlag())
    .action(async (source, flags) => {
      const [{ analyze }, { printResults }] = await Promise.all([
        import("../../api/analyze.js"),
        import("../print-results.js"),
      ]);
      printResults(await analyze(source, await analyzeOptionsFrom(flags)), flags.json);
    });
}
