import {
  nameOf,
  type PluginReference,
  type PluginRegistry,
  type Results,
  type Row,
  type StudyData,
} from "@delibera/core";
import { runAnalyzers, StudyStore, studyData } from "@delibera/study";
import { createHost, type PluginOptions } from "./load.js";

export interface AnalyzeOptions extends PluginOptions {
  /** The default is the scenario's own list. A bare name keeps the options that the scenario gave it. */
  analyzers?: readonly PluginReference[];
}

export interface Analyzed {
  /** Every table's rows, by name. */
  tables: Record<string, Row[]>;
  /** The tables with their titles and notes, the figures and the findings. */
  results: Results;
}

/** No result is given without these. */
const ALWAYS = ["counts", "usage", "leaks"];
const STUDY_DEFAULTS = ["outcomes"];

export function analyzersFor(
  chosen: readonly PluginReference[] | undefined,
  own: readonly PluginReference[] | undefined,
  registry: PluginRegistry,
): PluginReference[] {
  const isRegistered = (name: string): boolean => registry.ofKind("analyzer").some((plugin) => plugin.name === name);
  const wanted =
    chosen?.map((reference) => own?.find((other) => nameOf(other) === reference) ?? reference) ??
    own ??
    STUDY_DEFAULTS.filter(isRegistered);
  return [...ALWAYS.filter((name) => isRegistered(name) && !wanted.map(nameOf).includes(name)), ...wanted];
}

/** Analyses a study or a trajectory file, and gives `action` the results while the data are still open. */
export async function withAnalysis<T>(
  path: string,
  options: AnalyzeOptions,
  action: (analyzed: Analyzed, data: StudyData) => T | Promise<T>,
  registry?: PluginRegistry,
): Promise<T> {
  registry ??= (await createHost(options)).registry;
  const store = StudyStore.read(path);
  try {
    const data = studyData(store);
    const results = await runAnalyzers(
      data,
      analyzersFor(options.analyzers, store.getMeta("analyze"), registry),
      registry,
    );
    return await action(
      { tables: Object.fromEntries(results.tables.map(({ name, rows }) => [name, rows])), results },
      data,
    );
  } finally {
    store.close();
  }
}

/** Analyses a study's folder or a trajectory file. It calls no model. */
export function analyze(path: string, options: AnalyzeOptions = {}): Promise<Analyzed> {
  return withAnalysis(path, options, (analyzed) => analyzed);
}
