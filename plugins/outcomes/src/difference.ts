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
import { byNumber, countBy, type Measured, Sample } from "./sample.js";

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

function hasSameRuns({ entries }: Sample, other: Sample): boolean {
  if (entries.length !== other.size) return false;
  if (entries.every(({ place }, at) => place.run === other.entries[at].place.run)) return true;
  const theirs = countBy(other.entries, "run");
  return entries.every(({ place }) => theirs[place.run] > 0);
}

/**
 * Replicates share their draws, so one that is lost in an arm is taken out of the others too. In a file, one that is
 * absent may never have been planned.
 */
export function matched(arms: readonly Arm[], measure: string): Sample[] {
  const samples = arms.map((arm) => arm.of(measure));
  if (samples.every((sample) => sample === samples[0] || hasSameRuns(sample, samples[0]))) return samples;
  let kept: Measured[][] = samples.map(({ entries }) => entries);
  for (const [at, { isFile, entries }] of arms.entries()) {
    const valued = countBy(samples[at].entries, "run");
    const recorded = isFile && countBy(entries, "run");
    kept = kept.map((own) => own.filter(({ place: { run } }) => valued[run] > 0 || (recorded && !recorded[run])));
  }
  const items = kept.map((own) => countBy(own, "item"));
  const isEverywhere = ({ place }: Measured): boolean => items.every((counts) => counts[place.item] > 0);
  return kept.map((own) => new Sample(own.filter(isEverywhere), measure));
}

/** A stratum's terms of the whole sum. Within one item, a file's replicates need not pair off. */
function termsOf(stratum: Stratum, means: readonly UnitValues[]): [UnitValues, number][] {
  const [{ units, values: firsts }] = means;
  const columns = means.map(byNumber);
  const values = units.map((unit, at) => {
    let total = 0;
    for (let arm = 0; arm < columns.length; arm++) total += columns[arm][unit] * stratum[arm][1];
    return Math.abs(total) < ROUNDING_ERROR * Math.abs(firsts[at]) ? 0 : total;
  });
  const pairsOff = means.every((own) => own.units.length === units.length) && !values.includes(Number.NaN);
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

/**
 * Bounds for a sum of strata. Each unit weighs the same. A study records its failures, so an item that one arm lacks is
 * still to come. In a file it is lost.
 */
function boundsOf(strata: readonly { stratum: Stratum; share: number }[], reading: Reading): Estimate[] {
  const { measure, basis, limits, unit } = reading;
  const isWhole = ([arm]: Stratum[number], _: number, [[first]]: Stratum): boolean =>
    arm.entries.every(({ kept, measures }) => kept[basis] === 1 && measures[measure] !== undefined) &&
    (!arm.isFile || hasSameRuns(arm.of(measure), first.of(measure)));
  if (strata.every(({ stratum }) => stratum.every(isWhole))) return [];
  const weights = strata.flatMap(({ stratum, share }) => stratum.map(([, weight]) => share * weight));
  const empty = weights.flatMap(() => [0, 0, 0]);
  const clusters: number[][] = [];
  const byUnit = new Array<number[]>(Math.max(...strata.flatMap(({ stratum }) => stratum.map(([arm]) => arm.runsBy(unit).length))));
  const clusterOf = (number: number): number[] => {
    if (!byUnit[number]) {
      byUnit[number] = empty.slice();
      clusters.push(byUnit[number]);
    }
    return byUnit[number];
  };
  let column = 0;
  for (const { stratum } of strata) {
    const arms = stratum.map(([arm]) => arm);
    const sizes = arms.map((arm) => arm.runsBy("item"));
    const mayLack = arms[0].isFile && unit === "item" && arms.length > 1;
    const absent = absentRuns(mayLack ? sizes.map((runs) => new Map(runs.entries())) : []);
    for (const [side, { entries, isFile }] of arms.entries()) {
      for (const [item, runs] of absent[side] ?? []) clusterOf(item)[column + 2] += runs / (runs + (sizes[side][item] ?? 0));
      for (const { place, measures, kept: shares } of entries) {
        if (!isFile && !sizes.every((runs) => runs[place.item] > 0)) continue;
        const weight = unit === "item" ? 1 / (sizes[side][place.item] + (absent[side]?.get(place.item) ?? 0)) : 1;
        const value = measures[measure];
        const kept = value === undefined ? 0 : (shares[basis] ?? 0);
        const cluster = clusterOf(place[unit]);
        cluster[column] += weight * kept * (value ?? 0);
        cluster[column + 1] += weight * kept;
        cluster[column + 2] += weight * (1 - kept);
      }
      column += 3;
    }
  }
  // A stratum of one arm is a subgroup's own mean, and its losses are set against those of the other subgroup.
  const numbers = strata.flatMap(({ stratum }, at) => stratum.map(() => (stratum.length > 1 ? at : 0)));
  return boundsForLost(clusters, weights, limits, unit, numbers);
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
    pExact: isPaired ? signFlipP(parts) : undefined,
    firstValue,
    secondValue: 0 - secondValue,
    n: parts.length,
    used: sides[0].length,
    dropped,
  };
}
