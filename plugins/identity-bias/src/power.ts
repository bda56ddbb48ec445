import type { Row, Table } from "@delibera/core";
import { ALPHA, groupBy, populationVariance, sum, unitsNeeded } from "@delibera/stats";
import type { SharedOptions } from "./options.js";
import { type Measure, type Sample, totalsOf } from "./sample.js";

/** What a study so far says about the variance of one estimate. */
export interface Pilot {
  /** Every item that was run, with signals or not. */
  items: number;
  /** Per item, on average. */
  replicates: number;
  /** The parts of the squared standard error that come from differences between items, and between replicates. */
  between: number;
  within: number;
}

/** Divides the variance by each run's first-order influence on the estimate. */
export function pilotOf(sample: Sample, measure: Measure, se: number): Pilot {
  const influences = sample.flatMap(({ weight, runs }) => {
    const [allTotal, allCount] = totalsOf(runs, measure);
    return runs.map((run) => {
      const [total, count] = measure(run);
      return { run, influence: (weight * (total - (allTotal / allCount) * count)) / allCount };
    });
  });
  const items = [...groupBy(influences, ({ run }) => run.item).values()].map((entries) =>
    [...groupBy(entries, ({ run }) => run.replicate).values()].map((arms) => sum(arms.map((arm) => arm.influence))),
  );
  const spread = items.map((values) =>
    values.length > 1 ? ((populationVariance(values) as number) * values.length ** 2) / (values.length - 1) : 0,
  );
  const within = Math.min(sum(spread), se ** 2);
  // A file's arms may name their replicates differently, so runs are counted and not names.
  const replicates = influences.length / sample.length / items.length;
  return { items: items.length, replicates, between: se ** 2 - within, within };
}

export interface Goal extends Pick<SharedOptions, "effect" | "power"> {
  /** The size of the Holm family. Its strictest step is planned for. */
  tests: number;
}

export function itemsNeeded(pilot: Pilot, { effect, power, tests }: Goal, replicates = pilot.replicates): number {
  const variance = pilot.items * (pilot.between + (pilot.within * pilot.replicates) / replicates);
  return unitsNeeded({ variance, effect, power, alpha: ALPHA / tests });
}

const REPLICATE_CHOICES = [1, 3, 5, 10];

export function powerTable(name: string, pilots: { labels: Row; pilot: Pilot }[], goal: Goal): Table {
  const rows = pilots.flatMap(({ labels, pilot }) => {
    const own = Math.round(pilot.replicates);
    // One replicate cannot tell the two parts of the variance apart.
    const choices = own > 1 ? [...new Set([...REPLICATE_CHOICES, own])].sort((a, b) => a - b) : [own];
    return choices.map((replicates): Row => {
      const items = itemsNeeded(pilot, goal, replicates === own ? undefined : replicates);
      const { effect, power } = goal;
      return { ...labels, effect, power, replicates, items, runsPerArm: items * replicates, pilotItems: pilot.items };
    });
  });
  return {
    name,
    title: "Items and replicates needed",
    note:
      `For a test at level ${ALPHA} / ${goal.tests}, the strictest step of Holm's adjustment. ` +
      "The variance is this study's own, so the figures from a small pilot are rough.",
    rows,
  };
}
