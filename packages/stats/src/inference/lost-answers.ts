import { type Clusters, type Estimate, jackknife, totalsOf, type Unit } from "./jackknife.js";

/** Shares of lost answers that differ by less than this are equal. */
const SAME_SHARE = 1e-12;

/**
 * For each arm, the share of its answers that it lost beyond the arm of its stratum that lost fewest. The function
 * reuses its result, since a jackknife calls it for every unit.
 */
function excessLoss(strata: readonly number[]): (totals: readonly number[]) => Float64Array {
  const shares = new Float64Array(strata.length);
  const most = new Float64Array(Math.max(...strata) + 1);
  return (totals) => {
    for (let stratum = 0; stratum < most.length; stratum++) most[stratum] = 0;
    for (let arm = 0; arm < strata.length; arm++) {
      shares[arm] = totals[3 * arm + 1] / (totals[3 * arm + 1] + totals[3 * arm + 2]);
      most[strata[arm]] = Math.max(most[strata[arm]], shares[arm]);
    }
    for (let arm = 0; arm < strata.length; arm++) shares[arm] = 1 - shares[arm] / most[strata[arm]];
    return shares;
  };
}

/**
 * The lowest and the highest that a weighted sum of the arms' means could be, had the answers that an arm lost beyond
 * the others all lain at one of the `limits`. The share that every arm lost is taken to be alike in all. It is empty
 * where the arms lost the same share.
 *
 * A cluster is one unit's sums, three for each arm in turn: the total of its answers, their count, and the count lost.
 * Where the sum adds up differences within strata, `strata` numbers each arm's from 0, and losses are compared within them.
 */
export function boundsForLost(
  clusters: Clusters,
  weights: readonly number[],
  limits: readonly [lowest: number, highest: number],
  unit: Unit = "item",
  strata: readonly number[] = weights.map(() => 0),
): Estimate[] {
  const excessIn = excessLoss(strata);
  if (!excessIn(totalsOf(clusters)).some((share) => share > SAME_SHARE)) return [];
  const boundOf = (totals: number[], direction: number): number => {
    const excess = excessIn(totals);
    let bound = 0;
    for (let arm = 0; arm < excess.length; arm++) {
      const limit = limits[direction * weights[arm] > 0 ? 1 : 0];
      bound += weights[arm] * (((1 - excess[arm]) * totals[3 * arm]) / totals[3 * arm + 1] + excess[arm] * limit);
    }
    return bound;
  };
  return [-1, 1].map((direction) => jackknife(clusters, (totals) => boundOf(totals, direction), unit));
}

/**
 * A file has no record of a failed run, which is simply absent. From each arm's runs by item, this counts those that it
 * lacks: as many as another arm has of the item, up to the most that it has of any, since it may have planned fewer.
 */
export function absentRuns<Item>(arms: readonly ReadonlyMap<Item, number>[]): Map<Item, number>[] {
  const wanted = new Map<Item, number>();
  for (const arm of arms) arm.forEach((runs, item) => void wanted.set(item, Math.max(runs, wanted.get(item) ?? 0)));
  return arms.map((arm) => {
    let planned = 0;
    for (const runs of arm.values()) planned = Math.max(planned, runs);
    const absent = new Map<Item, number>();
    wanted.forEach((most, item) => {
      const runs = Math.min(planned, most) - (arm.get(item) ?? 0);
      if (runs > 0) absent.set(item, runs);
    });
    return absent;
  });
}
