import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { populationVariance, sum } from "../descriptive.js";

/** An estimate with its 95% interval and its two-sided p-value against 0. What is null has a `reason`. */
export type Estimate = {
  estimate: number | null;
  se: number | null;
  low: number | null;
  high: number | null;
  p: number | null;
  /** The independent units behind it. */
  items: number;
  reason: string | null;
};

/** What is taken to be independent. Within one item it is the replicate. */
export type Unit = "item" | "replicate";

/** The level of every test, to match the 95% intervals. */
export const ALPHA = 0.05;

/** Standard errors below this share of the estimates' size are rounding error. */
const ZERO_ERROR = 1e-12;
const NO_DIFFERENCE = 1e-9;
const SAME_VALUE = "gives the same value";

/** Each cluster's sums, as lists or one after another. The second spares the collector where clusters are many. */
export type Clusters = readonly (readonly number[])[] | FlatClusters;

interface FlatClusters {
  /** The number of sums in a cluster. */
  width: number;
  sums: Float64Array;
}

function flat(clusters: Clusters): FlatClusters {
  if ("width" in clusters) return clusters;
  const width = clusters[0]?.length ?? 1;
  const sums = new Float64Array(width * clusters.length);
  for (let at = 0; at < clusters.length; at++)
    for (let column = 0; column < width; column++) sums[at * width + column] = clusters[at][column];
  return { width, sums };
}

export function totalsOf(clusters: Clusters): number[] {
  const { width, sums } = flat(clusters);
  return Array.from({ length: width }, (_, column) => {
    let total = 0;
    for (let slot = column; slot < sums.length; slot += width) total += sums[slot];
    return total;
  });
}

/**
 * The delete-one jackknife, with Student's t on one degree of freedom fewer than there are clusters.
 *
 * Each cluster is one item's sums, such as [total of signals, their count], and `statistic` works on the sums over
 * clusters. Pass only items that have data. Where the statistic is undefined, let it be NaN, as 0 / 0 is. Where a few
 * clusters carry most of it, `items` is the smaller number that they are all worth, and sets the degrees of freedom.
 */
export function jackknife(
  clusters: Clusters,
  statistic: (totals: number[]) => number,
  unit: Unit = "item",
  items: number = "width" in clusters ? clusters.sums.length / clusters.width : clusters.length,
): Estimate {
  const without = (estimate: number | null, reason: string): Estimate => ({
    estimate,
    se: null,
    low: null,
    high: null,
    p: null,
    items,
    reason,
  });
  if (items === 0) return without(null, "no data");
  const { width, sums } = flat(clusters);
  const totals = totalsOf({ width, sums });
  const estimate = statistic(totals);
  if (!Number.isFinite(estimate)) return without(null, "no data");
  const rest = totals.slice();
  const leftOut = new Float64Array(sums.length / width);
  for (let at = 0; at < leftOut.length; at++) {
    for (let column = 0; column < width; column++) rest[column] = totals[column] - sums[at * width + column];
    leftOut[at] = statistic(rest);
  }
  if (items < 2 || !Number.isFinite(sum(leftOut)))
    return without(estimate, `an interval needs data from at least two ${unit}s`);
  const se = Math.sqrt((leftOut.length - 1) * (populationVariance(leftOut) ?? 0));
  if (se <= ZERO_ERROR * Math.max(1, Math.abs(estimate)))
    return without(estimate, `every ${unit} ${SAME_VALUE}, so the standard error is 0`);
  return withError(estimate, se, items);
}

/** An estimate with a known standard error, by Student's t on one degree of freedom fewer than `items`. */
export function withError(estimate: number, se: number, items: number): Estimate {
  const margin = se * tQuantile(1 - ALPHA / 2, items - 1);
  return {
    estimate,
    se,
    low: estimate - margin,
    high: estimate + margin,
    p: 2 * tCdf(-Math.abs(estimate) / se, items - 1),
    items,
    reason: null,
  };
}

/** Whether several units were measured and all gave one value, so that the standard error is 0 rather than unknown. */
export function isConstant({ se, reason }: Estimate): boolean {
  return se === null && (reason?.includes(SAME_VALUE) ?? false);
}

/** Where all pairs differ by one amount, there is no standard error. Their signs still make an exact test. */
export function withSignTest(paired: Estimate): Estimate {
  if (!isConstant(paired) || Math.abs(paired.estimate ?? 0) < NO_DIFFERENCE) return paired;
  return { ...paired, p: 2 ** (1 - paired.items), reason: `${paired.reason}, and p is the sign test's` };
}
