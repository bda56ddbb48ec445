import tQuantile from "@stdlib/stats-base-dists-t-quantile";

export interface PowerQuestion {
  /** The variance of the estimate, times the number of units behind it. */
  variance: number;
  /** The size of effect to detect. */
  effect: number;
  /** The level of the two-sided test. */
  alpha: number;
  power: number;
}

/**
 * The fewest units with which a t-test has the wanted power, by the shifted central t approximation. An effect of half
 * a standard deviation, at level 0.05 and power 0.8, needs 34.
 */
export function unitsNeeded({ variance, effect, alpha, power }: PowerQuestion): number {
  const demandAt = (units: number): number =>
    (variance * (tQuantile(1 - alpha / 2, units - 1) + tQuantile(power, units - 1)) ** 2) / effect ** 2;
  // The demand falls as units are added, so its value at a vast number of them is a floor to count up from.
  let units = Math.max(2, Math.ceil(demandAt(1e6)));
  while (units < 1e6 && units < demandAt(units)) units++;
  return units;
}
