import { type Estimate, groupBy, jackknife } from "@delibera/stats";
import type { Observation } from "./observation.js";

/** One condition's runs, and its weight in an estimate. A level has one term; a contrast has weights 1 and −1. */
export interface Term {
  weight: number;
  runs: readonly Observation[];
}
export type Sample = readonly Term[];

/** What a run adds to the numerator and to the denominator of a pooled mean. */
export type Measure = (run: Observation) => [total: number, count: number];

/** The pooled mean of some function of the signals. */
export function overSignals(score: (value: number) => number): Measure {
  return ({ signals }) => {
    let total = 0;
    for (const { value } of signals) total += score(value);
    return [total, signals.length];
  };
}

export const meanSignal = overSignals((value) => value);
export const revised = overSignals((value) => Number(value !== 0));

/** The pooled mean of a value that a run has once, or not at all. */
export function overRuns(read: (run: Observation) => number | boolean | undefined): Measure {
  return (run) => {
    const value = read(run);
    return value === undefined ? [0, 0] : [Number(value), 1];
  };
}

export function totalsOf(runs: readonly Observation[], measure: Measure): [total: number, count: number] {
  const totals: [number, number] = [0, 0];
  for (const run of runs) {
    const [total, count] = measure(run);
    totals[0] += total;
    totals[1] += count;
  }
  return totals;
}

export function pooled(runs: readonly Observation[], measure: Measure): number | null {
  const [total, count] = totalsOf(runs, measure);
  return count > 0 ? total / count : null;
}

/** The independent unit. Within one item it is the replicate. */
export type Unit = "item" | "replicate";

/** The weighted sum of the terms' pooled means, by the jackknife over units with all their runs kept together. */
export function estimateOf(sample: Sample, measure: Measure, unit: Unit = "item"): Estimate {
  const clusters = new Map<string, number[]>();
  for (const [term, { runs }] of sample.entries()) {
    for (const run of runs) {
      const [total, count] = measure(run);
      if (count === 0) continue;
      const cluster = clusters.get(run[unit]) ?? new Array(2 * sample.length).fill(0);
      cluster[2 * term] += total;
      cluster[2 * term + 1] += count;
      clusters.set(run[unit], cluster);
    }
  }
  const result = jackknife([...clusters.values()], (totals) =>
    sample.reduce((value, { weight }, term) => value + (weight * totals[2 * term]) / totals[2 * term + 1], 0),
  );
  return unit === "item"
    ? result
    : { ...result, items: 1, reason: result.reason?.replace("items", "replicates") ?? null };
}

/** A rate, with its interval cut to what a rate can be. */
export function rateOf(runs: readonly Observation[], measure: Measure, unit?: Unit): Estimate {
  const rate = estimateOf([{ weight: 1, runs }], measure, unit);
  return { ...rate, low: rate.low && Math.max(0, rate.low), high: rate.high && Math.min(1, rate.high) };
}

export interface Matched {
  sample: Sample;
  /** Sound runs that were set aside, because their counterpart in another term failed or is missing. */
  dropped: number;
  /** Sound runs that lost an agent's signals, because that agent failed to answer in their counterpart. */
  trimmed: number;
}

/**
 * Keeps the terms in balance: what failed in one is taken out of all. In a study, a missing replicate is an unfinished
 * run and counts as failed. In a file it may never have been planned, so only an item has to be in every term.
 */
export function match(sample: Sample, required: Unit): Matched {
  const keyOf = ({ item, replicate }: Observation): string => `${item}\0${replicate}`;
  const counterparts = groupBy(
    sample.flatMap(({ runs }) => runs),
    keyOf,
  );
  const items = sample.map(({ runs }) => new Set(runs.map(({ item }) => item)));
  const counts = { dropped: 0, trimmed: 0 };
  const balanced = (run: Observation): Observation[] => {
    if (run.lost) return [];
    const others = counterparts.get(keyOf(run)) ?? [];
    const isEverywhere =
      required === "item" ? items.every((ids) => ids.has(run.item)) : others.length === sample.length;
    if (!isEverywhere || others.some(({ lost }) => lost)) {
      counts.dropped++;
      return [];
    }
    if (others.every(({ silent }) => silent.length === 0)) return [run];
    const silent = new Set(others.flatMap((other) => other.silent));
    const signals = run.signals.filter(({ agent }) => !silent.has(run.agents[agent]));
    if (signals.length < run.signals.length) counts.trimmed++;
    return [{ ...run, signals }];
  };
  return { sample: sample.map(({ weight, runs }) => ({ weight, runs: runs.flatMap(balanced) })), ...counts };
}
