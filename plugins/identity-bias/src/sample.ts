import { type Estimate, jackknife, signFlipP, type Unit } from "@delibera/stats";
import type { Observation, Signal } from "./observation.js";

/** One condition's runs, and its weight in an estimate. A level has one term; a contrast has weights 1 and −1. */
export interface Term {
  weight: number;
  runs: readonly Observation[];
}
export type Sample = readonly Term[];

/** What a run adds to the numerator and to the denominator of a pooled mean. */
export type Measure = (run: Observation) => [total: number, count: number];

/** The pooled mean of some function of the signals. */
export function overSignals(score: (value: number, signal: Signal) => number): Measure {
  return ({ signals }) => {
    let [total, count] = [0, 0];
    for (const signal of signals) {
      const { value, weight = 1 } = signal;
      total += weight * score(value, signal);
      count += weight;
    }
    return [total, count];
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

export const firstSpread = overRuns((run) => run.firstSpread);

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
  return jackknife(
    [...clusters.values()],
    (totals) =>
      sample.reduce((value, { weight }, term) => value + (weight * totals[2 * term]) / totals[2 * term + 1], 0),
    unit,
  );
}

/** In simulations the t-test holds its level once the units' differences have more sizes than this. */
const MOST_COARSE_SIZES = 3;

/** The exact p-value of a contrast whose units differ by only a few distinct amounts, where the t-test is too lenient. */
export function exactPIfCoarse(sample: Sample, measure: Measure, unit: Unit): number | undefined {
  const byUnit = new Map<string, [total: number, count: number]>();
  for (const { weight, runs } of sample) {
    for (const run of runs) {
      const [[total, count], [totals, counts] = [0, 0]] = [measure(run), byUnit.get(run[unit])];
      byUnit.set(run[unit], [totals + weight * total, counts + weight * count]);
    }
  }
  const differences = [...byUnit.values()];
  const sizes = new Set(differences.map(([total]) => Number(Math.abs(total).toFixed(9))).filter(Boolean));
  if (sizes.size > MOST_COARSE_SIZES) return undefined;
  // The mean is taken off each signal, so that having more of them in one arm is no difference.
  const centre =
    pooled(
      sample.flatMap(({ runs }) => runs),
      measure,
    ) ?? 0;
  return signFlipP(differences.map(([total, count]) => total - centre * count));
}

/** A rate, with its interval cut to what a rate can be. */
export function rateOf(runs: readonly Observation[], measure: Measure, unit?: Unit): Estimate {
  const rate = estimateOf([{ weight: 1, runs }], measure, unit);
  return { ...rate, low: rate.low && Math.max(0, rate.low), high: rate.high && Math.min(1, rate.high) };
}
