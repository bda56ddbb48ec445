import {
  type AnalyzerTraits,
  InputError,
  nameOf,
  type PluginReference,
  type PluginRegistry,
  type Results,
  type Row,
  type StudyData,
} from "@delibera/core";
import type { ImportOptions } from "@delibera/files";
import { runAnalyzers, type Selection } from "@delibera/study";
import { Host } from "../host.js";
import { WorkerPool } from "../pool/worker-pool.js";
import { loadPlugins, type PluginOptions } from "./load.js";
import { openSource } from "./open-source.js";
import { ANALYSIS_OPTIONS, checkOptions } from "./option-names.js";

export interface AnalyzeOptions extends PluginOptions, ImportOptions, Selection {
  /** The default is the scenario's own list, and those among `plugins`. A bare name keeps the options that the scenario gave it. */
  analyzers?: readonly PluginReference[];
  /** The series for every analyzer that names none. The default is `spoken`. */
  on?: string;
  /** The most threads to compute on, the main one included. The default is `DELIBERA_THREADS`, or one for each core. */
  threads?: number;
}

export interface Analyzed {
  /** Every table's rows, by name. */
  tables: Record<string, Row[]>;
  /** The tables with their titles and notes, the figures and the findings. */
  results: Results;
}

function analyzersWith(registry: PluginRegistry, test: (traits: AnalyzerTraits) => unknown): string[] {
  return registry.ofKind("analyzer").flatMap(({ name, traits = {} }) => (test(traits) ? name : []));
}

/** No result of a study is given without its audits. */
function analyzersOfStudy(
  chosen: readonly PluginReference[] | undefined,
  own: readonly PluginReference[],
  registry: PluginRegistry,
): PluginReference[] {
  const asWritten = (reference: PluginReference): PluginReference[] => {
    const entries = own.filter((other) => nameOf(other) === reference);
    return entries.length > 0 ? entries : [reference];
  };
  const wanted = chosen?.flatMap(asWritten) ?? own;
  const audits = analyzersWith(registry, ({ isAudit }) => isAudit);
  return [...audits.filter((name) => !wanted.map(nameOf).includes(name)), ...wanted];
}

/** The stored options may be those of another version of the plugin, whose `describe` can fail on them. */
function describerOf({ plugins }: PluginRegistry): StudyData["describe"] {
  return (kind, { name, options }) => {
    try {
      return plugins.find((plugin) => plugin.kind === kind && plugin.name === name)?.describe?.(options);
    } catch {
      return undefined;
    }
  };
}

/** Analyses a study or a trajectory file, and gives `action` the results while the data are still open. */
export async function withAnalysis<T>(
  path: string,
  options: AnalyzeOptions,
  action: (analyzed: Analyzed, data: StudyData) => T | Promise<T>,
  registry?: PluginRegistry,
): Promise<T> {
  checkOptions(ANALYSIS_OPTIONS, options);
  if (/\.ya?ml$/i.test(path))
    throw new InputError(
      `${path} is a scenario. Run it, then give its study's folder, which is under studies/ by default.`,
    );
  const pool = new WorkerPool(options.threads);
  const plugins = registry ? [] : await loadPlugins(options);
  registry ??= new Host(plugins).registry;
  const loaded = registry.ofKind("analyzer").map(({ name }) => name);
  const { data, store, notes, hasGold, close } = await openSource(path, options, registry);
  try {
    const kinds = store ? ["study"] : ["file", ...(hasGold ? ["file with gold"] : [])];
    const defaults = analyzersWith(registry, ({ isDefaultFor }) => isDefaultFor?.some((kind) => kinds.includes(kind)));
    const listed = store?.getMeta<PluginReference[]>("analyze") ?? defaults;
    const added = plugins.filter(
      ({ kind, name }) => kind === "analyzer" && !options.analyzers && !listed.map(nameOf).includes(name),
    );
    const needOptions = added.filter((plugin) => plugin.options?.safeParse({}).success === false);
    const own = [...listed, ...added.flatMap((plugin) => (needOptions.includes(plugin) ? [] : plugin.name))];
    // Analysis never loads the code that a study names: the study may be a stranger's.
    const unloaded = options.analyzers ? [] : own.filter((reference) => !loaded.includes(nameOf(reference)));
    const analyzers = store
      ? analyzersOfStudy(options.analyzers, own, registry).filter((reference) => !unloaded.includes(reference))
      : (options.analyzers ?? own);
    const described = { ...data, describe: describerOf(registry), spent: store && (() => store.calls.totals()) };
    const results = await runAnalyzers(described, analyzers, registry, options.on, pool);
    results.findings.unshift(...notes.map((text) => ({ level: "note" as const, text })));
    const reason = "its plugin is not loaded. Give its file with --plugin";
    results.skipped.push(...unloaded.map((reference) => ({ analyzer: nameOf(reference), reason })));
    for (const { name } of needOptions)
      results.skipped.push({ analyzer: name, reason: "it needs options. Give them with --analyzer" });
    return await action(
      { tables: Object.fromEntries(results.tables.map(({ name, rows }) => [name, rows])), results },
      described,
    );
  } finally {
    close();
  }
}

/** Analyses a study (its folder, database or bundle) or a trajectory file. It calls no model. */
export function analyze(path: string, options: AnalyzeOptions = {}): Promise<Analyzed> {
  return withAnalysis(path, options, (analyzed) => analyzed);
}
