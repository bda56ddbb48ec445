import { createReadStream, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createGzip } from "node:zlib";
import { type Finding, InputError, type Row, type StudyData, suggest } from "@delibera/core";
import { exportFiles, safeFileName, trajectoryContent } from "@delibera/report";
import { STUDY_FILE, type StudyStore, temporary } from "@delibera/study";
import { type Analyzed, type AnalyzeOptions, withAnalysis } from "../api/analyze.js";
import { loadPlugins } from "../api/load.js";
import { openSource } from "../api/open-source.js";
import { Host } from "../host.js";
import { VERSION } from "../package-root.js";
import { defaultOutput } from "./report.js";
import { explainWriteError, writeWhole } from "./write-file.js";

const FORMATS = ["csv", "jsonl", "parquet", "latex", "markdown", "svg", "bundle"] as const;
export type ExportFormat = (typeof FORMATS)[number];

export interface ExportOptions extends AnalyzeOptions {
  /**
   * A folder, by default `export` in the study's own. A path that ends in `.csv`, `.jsonl` or `.parquet` gets the trajectories
   * alone, and one that ends in `.delibera` the bundle alone.
   */
  out?: string;
  /** The default is all that the source allows. */
  formats?: readonly ExportFormat[];
  /** For figures that offer a choice: the value to draw of each column, such as `{ item: "q7" }`. */
  pick?: Row;
}

export interface Exported {
  files: string[];
  /** What was left out, and why. */
  notices: string[];
  /** Empty when nothing that was asked for needed an analysis. */
  findings: Finding[];
}

const BUNDLE_EXTENSION = ".delibera";
/** A population's trajectories run to many gigabytes, which nobody should get without asking. */
const MOST_VALUES_UNASKED = 2_000_000;
const FORMAT_OF_FILE: Record<string, "csv" | "jsonl" | "parquet" | "bundle" | undefined> = {
  ".csv": "csv",
  ".jsonl": "jsonl",
  ".parquet": "parquet",
  [BUNDLE_EXTENSION]: "bundle",
};

const noBundle = (source: string): InputError =>
  new InputError(`${source} is a trajectory file, and only a study makes a bundle. Share the file itself.`);

/** Gives `action` the path of a compact copy of the study as it stands now. */
async function withSnapshot({ database }: StudyStore, action: (snapshot: string) => Promise<void>): Promise<void> {
  let remove: (() => void) | undefined;
  try {
    const scratch = mkdtempSync(join(tmpdir(), "delibera-"));
    remove = temporary(scratch);
    if (database.isTransaction) database.exec("COMMIT");
    database.prepare("VACUUM INTO ?").run(join(scratch, STUDY_FILE));
    await action(join(scratch, STUDY_FILE));
  } catch (error) {
    throw explainWriteError(error, `a temporary copy of the study in ${tmpdir()}`, "set TMPDIR to another folder");
  } finally {
    remove?.();
  }
}

/** Writes trajectories, answers, turns, tables, figures and a bundle. It calls no model. */
export async function exportStudy(source: string, options: ExportOptions = {}): Promise<Exported> {
  const { out, formats: chosen, pick = {}, ...given } = options;
  const unknown = chosen?.find((format) => !FORMATS.includes(format));
  if (unknown !== undefined)
    throw new InputError(`--format: there is no format "${unknown}". ${suggest(unknown, FORMATS)}`);
  if (chosen?.length === 0) throw new InputError(`--format: give at least one of ${FORMATS.join(", ")}.`);
  const single = FORMAT_OF_FILE[extname(out ?? "").toLowerCase()];
  if (single && chosen?.some((format) => format !== single))
    throw new InputError(`--out names one ${single} file, and --format asks for others. Give a folder as --out.`);
  const formats = single ? [single] : (chosen ?? FORMATS);

  const exported: Exported = { files: [], notices: [], findings: [] };
  const write = async (path: string, content: Parameters<typeof writeWhole>[1]): Promise<void> => {
    await writeWhole(path, content, source);
    exported.files.push(path);
  };
  const analysis = { ...given, plugins: await loadPlugins(given) };
  const { data, store, close } = await openSource(source, analysis, new Host(analysis.plugins).registry);
  try {
    const target = resolve(out ?? defaultOutput(source, "export"));
    const writeResults = async ({ results }: Analyzed, analyzed: StudyData): Promise<void> => {
      const notice = (text: string): void => void exported.notices.push(text);
      exported.findings = results.findings;
      for (const { analyzer, reason } of results.skipped) notice(`Skipped ${analyzer}: ${reason}.`);
      const mostValues = chosen ? Number.POSITIVE_INFINITY : MOST_VALUES_UNASKED;
      const files = exportFiles(analyzed, results, { formats, mostValues, pick, notice, version: VERSION });
      for await (const { path, content } of files) await write(join(target, path), content);
    };

    if (single && single !== "bundle") await write(target, trajectoryContent(data, single));
    else if (store && formats.includes("bundle")) {
      await withSnapshot(store, async (snapshot) => {
        const path = single ? target : join(target, safeFileName(data.name) + BUNDLE_EXTENSION);
        await write(path, createReadStream(snapshot).pipe(createGzip()));
        // From the snapshot, so that the tables are the bundle's own even while the study grows.
        if (formats.some((format) => format !== "bundle")) await withAnalysis(snapshot, analysis, writeResults);
      });
    } else if (single || chosen?.includes("bundle")) throw noBundle(source);
    else await withAnalysis(source, analysis, writeResults);
    return exported;
  } catch (error) {
    const count = exported.files.length;
    if (count > 0 && error instanceof InputError)
      error.message += `\nThe export is incomplete: ${count} ${count > 1 ? "files were" : "file was"} written before that.`;
    throw error;
  } finally {
    close();
  }
}
