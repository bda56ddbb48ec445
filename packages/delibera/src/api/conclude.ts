import { resolve } from "node:path";
import type { PluginRegistry, StudyData } from "@delibera/core";
import { buildPage, REPORT_FILE } from "../publishing/page.js";
import { writeWhole } from "../publishing/write-file.js";
import { type Analyzed, type AnalyzeOptions, withAnalysis } from "./analyze.js";

export interface ConcludeOptions extends Pick<AnalyzeOptions, "threads"> {
  /** False writes no HTML report. */
  report?: boolean;
}

export interface Concluded extends Analyzed {
  /** The report's path. */
  report?: string;
}

/** What ends every run: the analysis of its folder, and the report. */
export function conclude(folder: string, registry: PluginRegistry, options: ConcludeOptions): Promise<Concluded> {
  const finish = async (analyzed: Analyzed, data: StudyData): Promise<Concluded> => {
    if (options.report === false) return analyzed;
    const report = resolve(folder, REPORT_FILE);
    await writeWhole(report, buildPage(data, analyzed.results), folder);
    return { ...analyzed, report };
  };
  return withAnalysis(folder, { threads: options.threads }, finish, registry);
}
