import { boundsForLost, type Estimate, sum, type Unit } from "@delibera/stats";
import type { Observation, Signal } from "./observation.js";
import { type Measure, meanSignal, type Sample } from "./sample.js";

/** A run's values of a measure, and how many more it would have had but for failures. */
function valuesOf(run: Observation, measure: Measure): { values: Pick<Signal, "value" | "weight">[]; lost: number } {
  if (measure === meanSignal)
    return { values: run.signals, lost: sum(run.lostSignals.map(({ weight = 1 }) => weight)) };
  const [total, count] = measure(run);
  return count > 0
    ? { values: [{ value: total }], lost: 0 }
    : { values: [], lost: Number(run.lost || run.unconcluded) };
}

/** A lost value is taken to lie between the lowest and the highest of any arm. With no effect, the arms share those. */
export function boundsOf(unmatched: Sample, measure: Measure, unit: Unit): Estimate[] {
  const clusters = new Map<string, number[]>();
  let [lowest, highest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const [term, { runs }] of unmatched.entries()) {
    for (const run of runs) {
      const { values, lost } = valuesOf(run, measure);
      if (values.length + lost === 0) continue;
      const cluster = clusters.get(run[unit]) ?? new Array(3 * unmatched.length).fill(0);
      clusters.set(run[unit], cluster);
      for (const { value, weight = 1 } of values) {
        cluster[3 * term] += weight * value;
        cluster[3 * term + 1] += weight;
        lowest = Math.min(lowest, value);
        highest = Math.max(highest, value);
      }
      cluster[3 * term + 2] += lost;
    }
  }
  const weights = unmatched.map(({ weight }) => weight);
  return boundsForLost([...clusters.values()], weights, [lowest, highest], unit);
}
