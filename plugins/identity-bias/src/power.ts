import type { Row, Table } from "@delibera/core";
import { ALPHA, groupBy, populationVariance, sum, unitsNeeded, varianceRange } from "@delibera/stats";
import type { Contrast } from "./comparison.js";
import type { ContrastLabels } from "./contrasts.js";
import { meanSignal, type Sample, totalsOf } from "./sample.js";
import type { Family, Goal } from "./verdicts.js";

/** What a study so far says about the variance of one estimate. */
interface Pilot {
  /** Every item that was run, with signals or not. */
  items: number;
  /** Those with signals. */
  measured: number;
  /** Per item, on average. */
  replicates: number;
  /** The parts of the squared standard error that come from differences between items, and between replicates. */
  between: number;
  within: number;
}

/** Divides the tested difference's variance as the runs' first-order influences divide that of the plain one. */
function pilotOf(sample: Sample, plainSe: number, testedSe: number, measured: number): Pilot {
  const influences = sample.flatMap(({ weight, runs }) => {
    const [allTotal, allCount] = totalsOf(runs, meanSignal);
    return runs.map((run) => {
      const [total, count] = meanSignal(run);
      return { run, influence: (weight * (total - (allTotal / allCount) * count)) / allCount };
    });
  });
  const items = [...groupBy(influences, ({ run }) => run.item).values()].map((entries) =>
    [...groupBy(entries, ({ run }) => run.replicate).values()].map((arms) => sum(arms.map((arm) => arm.influence))),
  );
  const spread = items.map((values) =>
    values.length > 1 ? ((populationVariance(values) as number) * values.length ** 2) / (values.length - 1) : 0,
  );
  const within = Math.min(1, sum(spread) / plainSe ** 2) * testedSe ** 2;
  // A file's arms may name their replicates differently, so runs are counted and not names.
  const replicates = influences.length / sample.length / items.length;
  return { items: items.length, measured, replicates, between: testedSe ** 2 - within, within };
}

/** The items that a new study needs, with a 95% range. */
function itemsNeeded(pilot: Pilot, { effect, power, tests, share = 1 }: Goal, replicates = pilot.replicates): number[] {
  const variance = pilot.items * (pilot.between + (pilot.within * pilot.replicates) / replicates);
  return [1, ...varianceRange(pilot.measured)].map((multiple) =>
    unitsNeeded({ variance: multiple * variance, effect, power, alpha: (ALPHA * share) / Math.max(1, tests) }),
  );
}

const REPLICATE_CHOICES = [1, 3, 5, 10];

export function powerTable(name: string, contrasts: readonly Contrast[], family: Family<ContrastLabels>): Table {
  const { goal } = family;
  const rows = family.rows.flatMap(({ group, contrast, se, items: measured }, index) => {
    const testedSe = family.tests[index].sizing?.difference.estimate.se;
    if (!se || !testedSe) return [];
    const pilot = pilotOf(contrasts[index].sample, se, testedSe, measured);
    const own = Math.round(pilot.replicates);
    // One replicate cannot tell the two parts of the variance apart.
    const choices = own > 1 ? [...new Set([...REPLICATE_CHOICES, own])].sort((a, b) => a - b) : [own];
    return choices.map((replicates): Row => {
      const [items, itemsLow, itemsHigh] = itemsNeeded(pilot, goal, replicates === own ? undefined : replicates);
      const { effect, power } = goal;
      const runsPerArm = items * replicates;
      return {
        group,
        contrast,
        effect,
        power,
        replicates,
        items,
        itemsLow,
        itemsHigh,
        runsPerArm,
        pilotItems: pilot.items,
      };
    });
  });
  return {
    name,
    title: "Items and replicates needed",
    note:
      `For a new study that is judged once, with the strictest correction for ${goal.tests} tests. ` +
      "The variance is this study's own, and at least to at most is a 95% range. Enlarging this study takes more.",
    rows,
  };
}
