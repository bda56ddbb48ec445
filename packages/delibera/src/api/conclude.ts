import type { PluginRegistry } from "@delibera/core";
import { type Analyzed, withAnalysis } from "./analyze.js";

export interface ConcludeOptions {
  /** False writes no HTML report. */
  report?: boolean;
}

export interface Concluded extends Analyzed {
  /** The report's path. */
  report?: string;
}

/** What ends every run: the analysis of its folder. */
export function conclude(folder: string, registry: PluginRegistry, _options: ConcludeOptions): Promise<Concluded> {
  return withAnalysis(folder, {}, (analyzed) => analyzed, registry);
}
