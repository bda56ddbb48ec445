import { sum } from "../descriptive.js";
import { type Estimate, jackknife, type Unit, withError, withSignTest } from "./jackknife.js";

/** A value for each of some units, which are numbered from 0. */
export interface UnitValues {
  units: ArrayLike<number>;
  values: ArrayLike<number>;
}
type WeightedMeans = readonly (readonly [values: UnitValues, weight: number])[];

/** The units of all the means, each with its part in their weighted sum. `slots` gives each mean's places among them. */
export function partsOf(means: WeightedMeans): { parts: Float64Array; slots: Int32Array[] } {
  let end = 0;
  for (const [{ units }] of means) for (let at = 0; at < units.length; at++) if (units[at] >= end) end = units[at] + 1;
  const [slotAfter, parts] = [new Int32Array(end), new Float64Array(end)];
  let count = 0;
  const slots = means.map(([{ units, values }, weight]) => {
    const own = new Int32Array(units.length);
    for (let at = 0; at < units.length; at++) {
      if (slotAfter[units[at]] === 0) slotAfter[units[at]] = ++count;
      own[at] = slotAfter[units[at]] - 1;
      parts[own[at]] += (weight * values[at]) / units.length;
    }
    return own;
  });
  return { parts: parts.subarray(0, count), slots };
}

/**
 * A weighted sum of means, each over units of its own. A unit that is in several is left out of all at once, so this is
 * the paired t-test where they share all units, and near Welch's test where they share none.
 *
 * A mean of few units is unsure however many the others have. So `items` is the number of equal units that are worth as
 * much, (Σ a²)² / Σ a⁴ for a unit's total weight a, which is Satterthwaite's rule for equal variances.
 */
export function sumOfMeans(means: WeightedMeans, unit: Unit): Estimate {
  const { parts, slots } = partsOf(means);
  const width = 2 * means.length;
  const sums = new Float64Array(width * parts.length);
  const shares = new Float64Array(parts.length);
  for (const [mean, [{ values }, weight]] of means.entries()) {
    for (let at = 0; at < values.length; at++) {
      const slot = slots[mean][at];
      sums[slot * width + 2 * mean] = values[at];
      sums[slot * width + 2 * mean + 1] = 1;
      shares[slot] += Math.abs(weight) / values.length;
    }
  }
  let [squares, fourths] = [0, 0];
  for (let slot = 0; slot < shares.length; slot++) {
    const share = shares[slot];
    squares += share * share;
    fourths += share * share * share * share;
  }
  const worth = Math.round(squares ** 2 / fourths) || parts.length;
  const weights = means.map(([, weight]) => weight);
  const statistic = (totals: number[]): number => {
    let total = 0;
    for (let at = 0; at < weights.length; at++) total += (weights[at] * totals[2 * at]) / totals[2 * at + 1];
    return total;
  };
  const estimate = jackknife({ width, sums }, statistic, unit, worth);
  return means.every(([{ units }]) => units.length === parts.length) ? withSignTest(estimate) : estimate;
}

/**
 * The total of two sums of means, such as one subgroup's less another's. A small subgroup often shows no variation by
 * chance, so where the two share no unit, the standard error is at least that from their pooled variance.
 */
export function sumOfGroups(first: WeightedMeans, second: WeightedMeans, unit: Unit): Estimate {
  const whole = sumOfMeans([...first, ...second], unit);
  const sizes = [first, second].map((means) => partsOf(means).parts.length);
  if (whole.se === null || partsOf([...first, ...second]).parts.length < sum(sizes)) return whole;
  const squares = [first, second].map(
    (means, at) => (sumOfMeans(means, unit).se ?? 0) ** 2 * sizes[at] * (sizes[at] - 1),
  );
  const pooled = Math.sqrt((sum(squares) / (sum(sizes) - 2)) * (1 / sizes[0] + 1 / sizes[1]));
  return withError(Number(whole.estimate), Math.max(whole.se, pooled), whole.items);
}
