import {
  absentRuns,
  boundsForLost,
  type Estimate,
  mean,
  partsOf,
  signFlipP,
  sum,
  sumOfGroups,
  sumOfMeans,
  type Unit,
  type UnitValues,
} from "@delibera/stats";
import type { Arm, Basis } from "./outcome.js";
import { byNumber, endOf, histogramOf, type Sample } from "./sample.js";

const ROUNDING_ERROR = 1e-12;

/** A weighted sum of arms, which is taken on the deliberations that they all have. */
export type Stratum = readonly (readonly [arm: Arm, weight: number])[];

export interface Reading {
  measure: string;
  basis: Basis;
  /** What a lost value can be. */
  limits: [number, number];
  unit: Unit;
}

export interface Paired {
  estimate: Estimate;
  bounds: Estimate[];
  pExact?: number;
  /** The two sides of the difference. In a stratum, the arms belong to the first and to the second in turn. */
  firstValue: number | null;
  secondValue: number | null;
  /** The units with data. */
  n: number;
  /** The strata with data. */
  used: number;
  /** Deliberations with a value that were set aside, because their counterpart has none. */
  dropped: number;
}

export function refused(reason: string): Paired {
  const estimate = { ...sumOfMeans([], "item"), reason };
  return { estimate, bounds: [], firstValue: null, secondValue: null, n: 0, used: 0, dropped: 0 };
}

function hasSameRuns(own: Sample, other: Sample): boolean {
  if (own.size !== other.size) return false;
  const theirs = histogramOf(other.runs.numbers("run"));
  return own.where("run", (run) => theirs[run] > 0) === own;
}

/**
 * Replicates share their draws, so one that is lost in an arm is taken out of the others too. In a file, one that is
 * absent may never have been planned.
 */
export function matched(arms: readonly Arm[], measure: string): Sample[] {
  const samples = arms.map((arm) => arm.of(measure));
  if (samples.every((sample) => sample === samples[0] || hasSameRuns(sample, samples[0]))) return samples;
  let kept = samples;
  for (const [at, arm] of arms.entries()) {
    const valued = histogramOf(samples[at].runs.numbers("run"));
    const recorded = arm.isFile ? histogramOf(arm.numbers("run")) : undefined;
    kept = kept.map((own) => own.where("run", (run) => valued[run] > 0 || (recorded !== undefined && !recorded[run])));
  }
  const items = kept.map(({ runs }) => histogramOf(runs.numbers("item")));
  return kept.map((own) => own.where("item", (item) => items.every((counts) => counts[item] > 0)));
}

/** A stratum's terms of the whole sum. Within one item, a file's replicates need not pair off. */
function termsOf(stratum: Stratum, means: readonly UnitValues[]): [UnitValues, number][] {
  const [{ units, values: firsts }] = means;
  const columns = means.map(byNumber);
  const values = new Float64Array(units.length);
  for (let at = 0; at < units.length; at++) {
    for (let arm = 0; arm < columns.length; arm++) values[at] += columns[arm][units[at]] * stratum[arm][1];
    if (Math.abs(values[at]) < ROUNDING_ERROR * Math.abs(firsts[at])) values[at] = 0;
  }
  const pairsOff = means.every((own) => own.units.length === units.length) && !Number.isNaN(sum(values));
  return pairsOff ? [[{ units, values }, 1]] : means.map((own, at) => [own, stratum[at][1]]);
}

/** Reads the strata that have data. Each one's `share` of the whole sum is `sign` over their number. */
function readStrata(strata: readonly Stratum[], sign: number, { measure, unit }: Reading) {
  const read = strata.flatMap((stratum) => {
    const samples = matched(
      stratum.map(([arm]) => arm),
      measure,
    );
    if (samples[0].size === 0) return [];
    const means = samples.map((sample) => sample.meansBy(unit));
    const values = means.map((own) => mean(own.values) as number);
    return { stratum, values, terms: termsOf(stratum, means), runs: sum(samples.map(({ size }) => size)) };
  });
  return read.map((one) => ({ ...one, share: sign / read.length }));
}

function mapOf(counts: Int32Array): Map<number, number> {
  const map = new Map<number, number>();
  for (let number = 0; number < counts.length; number++) if (counts[number] > 0) map.set(number, counts[number]);
  return map;
}

/**
 * Bounds for a sum of strata. Each unit weighs the same. A study records its failures, so an item that one arm lacks is
 * still to come. In a file it is lost.
 */
function boundsOf(strata: readonly { stratum: Stratum; share: number }[], reading: Reading): Estimate[] {
  const { measure, basis, limits, unit } = reading;
  const isWhole = ([arm]: Stratum[number], _: number, [[first]]: Stratum): boolean =>
    arm.kept(basis).every((share) => share === 1) &&
    !arm.values(measure).includes(Number.NaN) &&
    (!arm.isFile || hasSameRuns(arm.of(measure), first.of(measure)));
  if (strata.every(({ stratum }) => stratum.every(isWhole))) return [];
  const weights = strata.flatMap(({ stratum, share }) => stratum.map(([, weight]) => share * weight));
  const width = 3 * weights.length;
  const end = Math.max(...strata.flatMap(({ stratum }) => stratum.map(([arm]) => endOf(arm.numbers(unit)))));
  const sums = new Float64Array(width * end);
  const slotAfter = new Int32Array(end);
  let count = 0;
  // Where a unit's cluster begins in `sums`.
  const clusterOf = (number: number): number => {
    slotAfter[number] ||= ++count;
    return width * (slotAfter[number] - 1);
  };
  let column = 0;
  for (const { stratum } of strata) {
    const arms = stratum.map(([arm]) => arm);
    const sizes = arms.map((arm) => histogramOf(arm.numbers("item")));
    const absent = absentRuns(arms[0].isFile && unit === "item" && arms.length > 1 ? sizes.map(mapOf) : []);
    for (const [side, arm] of arms.entries()) {
      for (const [item, runs] of absent[side] ?? [])
        sums[clusterOf(item) + column + 2] += runs / (runs + (sizes[side][item] ?? 0));
      const [items, units, values, shares] = [
        arm.numbers("item"),
        arm.numbers(unit),
        arm.values(measure),
        arm.kept(basis),
      ];
      for (let row = 0; row < items.length; row++) {
        const item = items[row];
        if (!arm.isFile && !sizes.every((runs) => runs[item] > 0)) continue;
        const weight = unit === "item" ? 1 / (sizes[side][item] + (absent[side]?.get(item) ?? 0)) : 1;
        const kept = Number.isNaN(values[row]) ? 0 : shares[row];
        const slot = clusterOf(units[row]) + column;
        sums[slot] += weight * kept * (values[row] || 0);
        sums[slot + 1] += weight * kept;
        sums[slot + 2] += weight * (1 - kept);
      }
      column += 3;
    }
  }
  // A stratum of one arm is a subgroup's own mean, and its losses are set against those of the other subgroup.
  const numbers = strata.flatMap(({ stratum }, at) => stratum.map(() => (stratum.length > 1 ? at : 0)));
  return boundsForLost({ width, sums: sums.subarray(0, width * count) }, weights, limits, unit, numbers);
}

/** The mean of some strata, less the mean of `others` if they are given. A stratum with no data is left out. */
export function differenceOf(strata: readonly Stratum[], reading: Reading, others?: readonly Stratum[]): Paired {
  const sides = [readStrata(strata, 1, reading), ...(others ? [readStrata(others, -1, reading)] : [])];
  const all = sides.flat();
  const present = [...strata, ...(others ?? [])].flat().map(([arm]) => arm.of(reading.measure).size);
  const dropped = sum(present) - sum(all.map(({ runs }) => runs));
  if (sides.some(({ length }) => length === 0)) return { ...refused("no data"), dropped };
  const terms = sides.map((side) =>
    side.flatMap(({ terms: own, share }) => own.map(([values, weight]) => [values, weight * share] as const)),
  );
  const sideOf = (own: typeof all, isInSide: (at: number) => boolean): number =>
    sum(
      own.flatMap(({ stratum, values, share }) =>
        values.map((value, at) => (isInSide(at) ? share * stratum[at][1] * value : 0)),
      ),
    );
  const [firstValue, secondValue] = [0, 1].map((side) =>
    others ? sideOf(sides[side], () => true) : sideOf(all, (at) => at % 2 === side),
  );
  const estimate = others ? sumOfGroups(terms[0], terms[1], reading.unit) : sumOfMeans(terms[0], reading.unit);
  if (estimate.estimate && Math.abs(estimate.estimate) < ROUNDING_ERROR * Math.abs(all[0].values[0]))
    estimate.estimate = 0;
  const { parts } = partsOf(terms.flat());
  // A unit's sign is a coin toss only if its part is a difference within that unit.
  const isPaired =
    (!others && all.every(({ terms: own }) => own.length === 1)) ||
    terms.flat().every(([{ units }]) => units.length === parts.length);
  return {
    estimate,
    bounds: boundsOf(all, reading),
    pExact: isPaired ? signFlipP([...parts]) : undefined,
    firstValue,
    secondValue: 0 - secondValue,
    n: parts.length,
    used: sides[0].length,
    dropped,
  };
}
