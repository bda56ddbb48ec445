import { statSync } from "node:fs";
import { join, parse, resolve } from "node:path";
import { InputError } from "@delibera/core";
import { runStateOf } from "@delibera/study";
import { type Analyzed, type AnalyzeOptions, withAnalysis } from "../api/analyze.js";
import { buildPage, REPORT_FILE } from "./page.js";
import { writeWhole } from "./write-file.js";

export interface ReportOptions extends AnalyzeOptions {
  /** An HTML file. The default is `report.html` in a study's folder, or `NAME.report.html` beside a file. */
  out?: string;
  /** The ids of the items whose transcripts go in. The default is as many as fit, and an empty list is none. */
  items?: readonly string[];
  /** The text under the title. The default is the scenario's own. */
  description?: string;
}

export interface Reported extends Analyzed {
  /** The report's path. */
  report: string;
}

/** `name` inside a study's folder, or else beside the file and named after it. */
export function defaultOutput(source: string, name: string): string {
  const file = parse(resolve(source));
  return statSync(source).isDirectory() ? resolve(source, name) : join(file.dir, `${file.name}.${name}`);
}

/** Writes the HTML report of a study or a trajectory file. It calls no model. */
export async function report(source: string, options: ReportOptions = {}): Promise<Reported> {
  const { out, items, description, ...analysis } = options;
  if (out !== undefined && !/\.html?$/i.test(out))
    throw new InputError(`--out: expected a file that ends in .html, received ${out}.`);
  // The file travels, and the reason may name a server or a path.
  const state = runStateOf(source)?.state;
  return withAnalysis(source, analysis, async (analyzed, data) => {
    const path = resolve(out ?? defaultOutput(source, REPORT_FILE));
    await writeWhole(
      path,
      buildPage(data, analyzed.results, { items, description, runState: state && { state } }),
      source,
    );
    return { ...analyzed, report: path };
  });
}
