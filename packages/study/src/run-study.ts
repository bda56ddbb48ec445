import type { Experiment } from "@delibera/scenario";
import { askersOf, modelsOf, unfinishedConditions } from "./backlog.js";
import type { CallCache } from "./calls/call-cache.js";
import { refuseUnknownPrices } from "./calls/spending.js";
import type { Refusal } from "./failure-watch.js";
import { admit } from "./resume/admit.js";
import { recordLook } from "./store/looks.js";
import { recordSession } from "./store/register.js";
import { StudyRun, type StudyServices } from "./study-run.js";

export interface CallCounts {
  /** Answered by a model during this run. */
  made: number;
  /** Answered by a reply that another arm or an earlier run had paid for. */
  reused: number;
  /** Left a turn without a valid answer during this run. */
  failed: number;
}

export interface StudyOutcome {
  calls: CallCounts;
  /** The deliberations that are left unfinished, because a server refused one of their prompts. */
  unfinished: Refusal[];
}

async function openCalls(askers: Parameters<typeof modelsOf>[0], services: StudyServices): Promise<CallCache> {
  const { store, events, executor, budget, prices, version } = services;
  const models = modelsOf(askers);
  if (budget !== undefined) refuseUnknownPrices(models, prices);
  await executor.prepare?.(models);
  const cache = await services.openCalls();
  if (askers.length > 0) recordSession(store, version, events);
  return cache;
}

/** Runs every deliberation that the study does not hold yet. With `stages`, it runs only those parts, one by one. */
export async function runStudy(
  experiment: Experiment,
  services: StudyServices,
  stages?: AsyncIterable<Experiment>,
): Promise<StudyOutcome> {
  const failedKeys = new Set<string | undefined>();
  let cache: CallCache | undefined;
  let played = { used: 0, unfinished: [] as Refusal[] };
  for await (const stage of stages ?? [experiment]) {
    const backlog = await admit(stage, services);
    const conditions = unfinishedConditions(stage, backlog);
    played = { used: backlog.used, unfinished: [] };
    const askers = askersOf(conditions, backlog);
    if (stages && askers.length === 0) continue;
    // An executor is prepared once, and a later stage may add to any condition.
    cache ??= await openCalls(stages ? [...experiment.conditions, ...experiment.scorers] : askers, services);
    played = await new StudyRun(backlog, conditions, cache, services, failedKeys).run(stage);
  }
  recordLook(services.store);
  services.events.emit("study.completed");
  const made = cache?.made ?? 0;
  const calls = { made, reused: Math.max(0, played.used - made), failed: failedKeys.size };
  return { calls, unfinished: played.unfinished };
}
