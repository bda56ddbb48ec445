import { median } from "@delibera/stats";
import { satOut, type Trajectory } from "../dynamics/index.js";

/** One item's replicates. They have the same dimensions. */
export type Replicates = readonly (Trajectory & {
  /** The agents that follow a script. Others hear them, but their own revisions are not fitted. */
  scripted?: ReadonlySet<number>;
})[];

/** What one condition's answers are like. */
export interface Answers {
  /** Whether each answer is a distribution over labels. If not, it is a score on each dimension. */
  areDistributions: boolean;
  /** The mean and the standard deviation of all values. */
  centre: number;
  spread: number;
  /** The root mean squared change in the median dimension that changes at all. It is 0 if nothing ever changes. */
  step: number;
  /** By item and dimension: a factor that keeps one with far larger changes from outweighing the others. */
  scales: number[][];
  /** The share of an opinion that its list names. It is 1 unless lists are cut off. */
  listed: number;
  /** The share of lists, or of scores, that differ from the one before, among the revisions that are fitted. */
  moved: number;
  /** The standard deviation of revised values over that of first answers. */
  sharpening: number;
}

/** A change below this share of the value is rounding error. */
const NO_CHANGE = 1e-12;

function meanSquaredChange(runs: Replicates, dimension: number): number {
  let total = 0;
  let count = 0;
  for (const { rounds, dimensions } of runs) {
    for (let round = 1; round < rounds.length; round++) {
      for (let cell = dimension; cell < rounds[round].length; cell += dimensions.length) {
        const change = rounds[round][cell] - rounds[round - 1][cell];
        if (Number.isNaN(change)) continue;
        if (Math.abs(change) > NO_CHANGE * Math.abs(rounds[round][cell])) total += change * change;
        count++;
      }
    }
  }
  return total / Math.max(count, 1);
}

/** Over the rounds from `start` up to `end`, with each value weighted by the square of its scale. */
function meanAndSpread(
  items: readonly Replicates[],
  scales: number[][],
  start: number,
  end?: number,
): [number, number] {
  let weights = 0;
  let mean = 0;
  let squares = 0;
  for (const [item, runs] of items.entries()) {
    const scale = scales[item];
    for (const values of runs.flatMap(({ rounds }) => rounds.slice(start, end))) {
      for (let cell = 0; cell < values.length; cell++) {
        const deviation = values[cell] - mean;
        if (Number.isNaN(deviation)) continue;
        const weight = scale[cell % scale.length] ** 2;
        weights += weight;
        mean += (deviation * weight) / weights;
        squares += weight * deviation * (values[cell] - mean);
      }
    }
  }
  return [mean, Math.sqrt(squares / weights)];
}

/** The labels that a list leaves out are taken to go on from its last one by Zipf's law: as 1 / rank. */
function listedShare(runs: Replicates): number {
  let total = 0;
  let count = 0;
  for (const { rounds, dimensions } of runs) {
    const size = dimensions.length;
    for (const values of rounds) {
      for (let start = 0; start < values.length; start += size) {
        let named = 0;
        let least = 1;
        for (let cell = start; cell < start + size; cell++) {
          if (!(values[cell] > 0)) continue;
          named++;
          least = Math.min(least, values[cell]);
        }
        if (named === 0) continue;
        total += 1 / (1 + named * least * Math.log((size + 0.5) / (named + 0.5)));
        count++;
      }
    }
  }
  return total / count;
}

function movedShare(runs: Replicates, areDistributions: boolean): number {
  let moved = 0;
  let count = 0;
  for (const run of runs) {
    const { rounds, dimensions, scripted } = run;
    const size = areDistributions ? dimensions.length : 1;
    for (let round = 1; round < rounds.length; round++) {
      for (let start = 0; start < rounds[round].length; start += size) {
        const agent = Math.floor(start / dimensions.length);
        if (scripted?.has(agent) || satOut(run, round - 1, agent)) continue;
        let distance = 0;
        for (let cell = start; cell < start + size; cell++) {
          distance += Math.abs(rounds[round][cell] - rounds[round - 1][cell]);
        }
        if (distance > 0) moved++;
        if (distance >= 0) count++;
      }
    }
  }
  return moved / count;
}

export function describeAnswers(items: readonly Replicates[], areDistributions: boolean): Answers {
  const runs = items.flat();
  const changes = items.map((item) => item[0].dimensions.map((_, dimension) => meanSquaredChange(item, dimension)));
  const usualChange = median(changes.flat().filter((change) => change > 0)) ?? 0;
  const scales = changes.map((item) => item.map((change) => 1 / Math.sqrt(change + usualChange)));
  // Probabilities all have one unit.
  const weights = areDistributions ? scales.map(() => [1]) : scales;
  const [centre, spread] = meanAndSpread(items, weights, 0);
  const [, firstSpread] = meanAndSpread(items, weights, 0, 1);
  const [, revisedSpread] = meanAndSpread(items, weights, 1);
  return {
    areDistributions,
    centre,
    spread,
    step: Math.sqrt(usualChange),
    scales,
    listed: areDistributions ? listedShare(runs) : 1,
    moved: movedShare(runs, areDistributions),
    sharpening: firstSpread > 0 ? revisedSpread / firstSpread : 1,
  };
}
