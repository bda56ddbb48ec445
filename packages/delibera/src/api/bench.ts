import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import {
  InputError,
  nameOf,
  type Plugin,
  type PluginReference,
  type PluginRegistry,
  parseSettings,
  type Table,
} from "@delibera/core";
import { median, sum } from "@delibera/stats";
import { openStudy, runAnalyzers } from "@delibera/study";
import { Bench, type TaskResultCompleted } from "tinybench";
import type { z } from "zod";
import { compareTables } from "../bench/compare-tables.js";
import { measureMemory } from "../bench/memory.js";
import { type Size, sampleOptions, sizedScenario, sizesOf, valuesIn } from "../bench/sized-study.js";
import { Host } from "../host.js";
import { threadsFrom, WorkerPool } from "../pool/worker-pool.js";
import { loadPlugins, type PluginOptions } from "./load.js";
import { run } from "./run.js";

export interface BenchOptions extends PluginOptions, z.input<typeof sampleOptions> {
  /** The default is the analyzers among `plugins`, or else every built-in one. */
  analyzers?: readonly PluginReference[];
  /** Each analyzer is timed at each size for this many milliseconds, and three times at least. */
  time?: number;
  /** An earlier version of the analyzers of `plugins`. The two are timed in turn, and their tables compared. */
  against?: PluginOptions["plugins"];
  /** Also measures memory, as `against` does by default. A plugin must then be given by its path. */
  memory?: boolean;
  /** As for `analyze`. */
  threads?: number;
  /** Called before each sample is made. */
  onSample?(size: Size): void;
  signal?: AbortSignal;
}

export interface Timing extends Size {
  analyzer: string;
  /** Opinion values in the sample. */
  values: number;
  /** The median wall time of one analysis. */
  milliseconds: number;
  /** The median absolute deviation of those times. */
  deviation: number;
  tries: number;
  /** Rows in its tables. With none, the sample did not suit it, and the time says little. */
  rows: number;
  /** Time grew as the number of values to this power, since the size before: 1 is linear and 2 quadratic. */
  growth: number | null;
  /** With `memory`: the most that one analysis adds to the resident memory of a process, its workers included. */
  megabytes?: number;
  /** With `against`: the earlier version's figures, and `milliseconds` over `oldMilliseconds`. */
  oldMilliseconds?: number;
  oldDeviation?: number;
  oldMegabytes?: number;
  ratio?: number;
  /** With `against`: `same`, `same but for rounding`, or where the tables first differ. */
  results?: string;
}

interface Version {
  plugins: Plugin[];
  registry: PluginRegistry;
}

interface Measured extends Pick<Timing, "milliseconds" | "deviation" | "tries" | "megabytes"> {
  tables: Table[];
}

const DEFAULT_TIME_MS = 200;
const FEWEST_TRIES = 3;

/** The versions take turns, so that a change in the machine's load falls on all alike. */
async function timeVersions(
  folder: string,
  analyzer: PluginReference,
  versions: Version[],
  { time = DEFAULT_TIME_MS, threads, signal }: BenchOptions,
): Promise<Measured[]> {
  const records = versions.map(({ registry }) => ({ registry, times: [] as number[], tables: [] as Table[] }));
  const takeTurns = async (): Promise<void> => {
    for (const record of records) {
      // Signals are only heard between turns of the event loop.
      await setImmediate(undefined, { signal });
      // Opened afresh, so that nothing that an analyzer keeps about its data helps the next try.
      const { data, close } = await openStudy(folder);
      try {
        const start = performance.now();
        record.tables = (
          await runAnalyzers(data, [analyzer], record.registry, undefined, new WorkerPool(threads))
        ).tables;
        record.times.push(performance.now() - start);
      } finally {
        close();
      }
    }
  };
  const total = time * versions.length;
  const timer = new Bench({
    time: total,
    iterations: FEWEST_TRIES,
    warmupTime: total / 2,
    warmupIterations: 1,
    throws: true,
  });
  const [task] = await timer.add(nameOf(analyzer), takeTurns).run();
  const tries = (task.result as TaskResultCompleted).latency.samplesCount;
  return records.map(({ times, tables }) => {
    const counted = times.slice(-tries);
    const milliseconds = median(counted) as number;
    return {
      milliseconds,
      deviation: median(counted.map((one) => Math.abs(one - milliseconds))) as number,
      tries,
      tables,
    };
  });
}

function filesOf({ plugins }: Version): string[] {
  const bare = plugins.find(({ file }) => !file);
  if (bare)
    throw new InputError(
      `Memory is measured in another process, so give the plugin "${bare.name}" by its path, or set memory to false.`,
    );
  return plugins.map(({ file }) => file as string);
}

const analyzersAmong = (plugins: readonly Plugin[]): string[] =>
  plugins.filter(({ kind }) => kind === "analyzer").map(({ name }) => name);

function comparisonOf(now: Measured, old: Measured): Partial<Timing> {
  return {
    oldMilliseconds: old.milliseconds,
    oldDeviation: old.deviation,
    ...(old.megabytes !== undefined && { oldMegabytes: old.megabytes }),
    ratio: now.milliseconds / old.milliseconds,
    results: compareTables(now.tables, old.tables),
  };
}

function growthSince(before: Timing | undefined, values: number, milliseconds: number): number | null {
  if (!before || values <= before.values) return null;
  return Math.log(milliseconds / before.milliseconds) / Math.log(values / before.values);
}

/** Times analyzers on simulated studies of several sizes. It calls no model, and leaves no file. */
export async function bench(options: BenchOptions = {}): Promise<Timing[]> {
  const sample = parseSettings(sampleOptions, options);
  const sizes = sizesOf(sample);
  const { against, memory = against !== undefined, signal } = options;
  const threads = threadsFrom(options.threads);
  const versions: Version[] = [];
  for (const given of against ? [options.plugins, against] : [options.plugins]) {
    const plugins = await loadPlugins({ plugins: given });
    versions.push({ plugins, registry: new Host(plugins).registry });
  }
  const [{ plugins, registry }, earlier] = versions;
  const own = analyzersAmong(plugins);
  const analyzers = options.analyzers ?? (own.length > 0 || earlier ? own : analyzersAmong(registry.plugins));
  if (analyzers.length === 0)
    throw new InputError(`There is no analyzer to time.${earlier ? " Give the new version with --plugin." : ""}`);
  for (const analyzer of analyzers) {
    registry.select("analyzer", analyzer);
    if (earlier && !analyzersAmong(earlier.plugins).includes(nameOf(analyzer)))
      throw new InputError(`--against has no analyzer named "${nameOf(analyzer)}". Both versions must have one name.`);
    earlier?.registry.select("analyzer", analyzer);
  }
  const files = memory ? versions.map(filesOf) : [];

  const series = analyzers.map((): Timing[] => []);
  for (const size of sizes) {
    options.onSample?.(size);
    const out = mkdtempSync(join(tmpdir(), "delibera-bench-"));
    try {
      await run(sizedScenario(size, sample), { out, plugins, signal, threads, report: false, env: {} });
      for (const [index, analyzer] of analyzers.entries()) {
        const measured = await timeVersions(out, analyzer, versions, options);
        for (const [version, own] of files.entries())
          measured[version].megabytes = await measureMemory({ folder: out, analyzer, files: own, threads }, signal);
        const [now, old] = measured;
        const { tables, ...figures } = now;
        const [values, rows] = [valuesIn(size), sum(tables.map((table) => table.rows.length))];
        const growth = growthSince(series[index].at(-1), values, now.milliseconds);
        const comparison = old && comparisonOf(now, old);
        series[index].push({ analyzer: nameOf(analyzer), ...size, values, ...figures, rows, growth, ...comparison });
      }
    } finally {
      rmSync(out, { recursive: true, force: true });
    }
  }
  return series.flat();
}
