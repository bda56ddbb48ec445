import type { Command } from "commander";
import type { AnalyzeOptions } from "../../api/analyze.js";
import { jsonFlag, pluginFlag } from "../flags.js";

/** The argument and flags of every command that reads a study or a trajectory file. */
export function withAnalysisFlags(command: Command): Command {
  return command
    .argument("<source>", "a study's folder, or a trajectory file")
    .option("--analyzer <names>", "the analyzers to run, separated by commas")
    .addOption(pluginFlag());
}

export interface AnalysisFlags {
  analyzer?: string;
  plugin?: string[];
}

export async function analyzeOptionsFrom({ analyzer, plugin }: AnalysisFlags): Promise<AnalyzeOptions> {
  return { analyzers: analyzer?.split(",").map((name) => name.trim()), plugins: plugin };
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
