import { canonicalJson, type Item, type Model, type Protocol, type RunAddress } from "@delibera/core";
import type { Experiment, PlannedCondition } from "@delibera/scenario";
import { type ScoreJob, scoreJobsOf } from "./scoring.js";
import { addressKey, keptSeries } from "./store/kept-series.js";
import type { StudyStore } from "./store/study-store.js";

export interface Job {
  protocol: Protocol;
  item: Item;
  replicate: number;
}

/** Item by item, so that a study stopped part-way is still balanced over its conditions. */
function jobsOf({ items, conditions, sizes }: Experiment): Job[] {
  const mostReplicates = Math.max(...conditions.map(({ replicates }) => replicates));
  return items.flatMap((item, position) =>
    Array.from({ length: mostReplicates }, (_, replicate) =>
      conditions
        .filter(({ name, replicates }) => replicate < replicates && position < (sizes?.get(name) ?? items.length))
        .map(({ protocol }) => ({ protocol, item, replicate })),
    ).flat(),
  );
}

export const addressOf = ({ protocol, item, replicate }: Job): RunAddress => ({
  condition: protocol.condition,
  item: item.id,
  replicate,
});

/** The distinct models of some conditions and scorers. */
export function modelsOf(...parts: (readonly { models: Model[] }[])[]): Model[] {
  return [
    ...new Map(
      parts
        .flat()
        .flatMap(({ models }) => models)
        .map((model) => [canonicalJson(model), model]),
    ).values(),
  ];
}

/**
 * The deliberations that a study lacks or holds without one of their probes, the calls that the others used, and the
 * scoring that is to follow.
 */
export function backlogOf(
  experiment: Experiment,
  store?: StudyStore,
  redone: readonly RunAddress[] = [],
): { planned: number; pending: Job[]; used: number; scoring: ScoreJob[] } {
  const finished = new Map(store?.runs.finished().map((run) => [addressKey(run), run]));
  for (const run of redone) finished.delete(addressKey(run));
  const stored = store?.specs();
  const kept = new Map(
    experiment.conditions.map(({ name, spec }) => [name, keptSeries(stored?.get(name)?.probes, spec.probes)]),
  );
  const jobs = jobsOf(experiment);
  let used = 0;
  const pending = jobs.filter((job) => {
    const { condition, probes = [] } = job.protocol;
    const run = finished.get(addressKey(addressOf(job)));
    if (!run || !probes.every(({ name }) => run.series.includes(name) && kept.get(condition)?.includes(name)))
      return true;
    used += run.calls;
    return false;
  });
  const coming =
    experiment.scorers.length > 0 ? pending.map(addressOf).filter((run) => !finished.has(addressKey(run))) : [];
  const runs = [...finished.values(), ...coming.map((run) => ({ ...run, series: [] }))];
  return { planned: jobs.length, pending, used, scoring: scoreJobsOf(experiment, runs, store, redone) };
}

export type Backlog = ReturnType<typeof backlogOf>;

export function unfinishedConditions({ conditions }: Experiment, { pending }: Backlog): PlannedCondition[] {
  const names = new Set(pending.map(({ protocol }) => protocol.condition));
  return conditions.filter(({ name }) => names.has(name));
}

/** The unfinished conditions, and the scorers that have work left. */
export function askersOf(conditions: readonly PlannedCondition[], { scoring }: Backlog): { models: Model[] }[] {
  return [...conditions, ...new Set(scoring.map(({ scorer }) => scorer))];
}
