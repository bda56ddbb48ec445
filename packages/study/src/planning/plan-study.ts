import { InputError, type PluginRegistry, splitModelId, type Transcript } from "@delibera/core";
import type { Experiment } from "@delibera/scenario";
import { groupBy, sum } from "@delibera/stats";
import { backlogOf, modelsOf } from "../backlog.js";
import type { Prices } from "../calls/prices.js";
import type { RateLimit } from "../calls/rate-limits.js";
import { checkChanges } from "../resume/check-changes.js";
import { refuseEditedProviders } from "../resume/refusal.js";
import { StoredReplies } from "../resume/stored-replies.js";
import { scoreInputOf } from "../scoring.js";
import type { StudyStore } from "../store/study-store.js";
import { alikeItems, type ItemJobs } from "./alike-items.js";
import { type DecisionPlan, planDecision } from "./decision-cost.js";
import { dryRun, type Use } from "./dry-run.js";
import { dryScore } from "./dry-score.js";
import { Estimate, type Totals } from "./estimate.js";
import { Pilot, type Range } from "./pilot.js";

export type { Range };

export interface ModelPlan {
  model: string;
  calls: Range;
  inputTokens: Range;
  outputTokens: Range;
  /** Null when the price is unknown. */
  dollars: Range | null;
  /** Whether its tokens and time come from a pilot. */
  measured: boolean;
}

/** What a run would still do. Re-asks and retries are not counted among the calls, and follow-ups only at the high end. */
export interface Plan {
  deliberations: { planned: number; finished: number };
  calls: Range;
  /** Calls that need not be made, because arms share them or the folder holds them. */
  saved: Range;
  /** Null when any price is unknown. */
  dollars: Range | null;
  seconds: Range;
  models: ModelPlan[];
  /** With `batch`. `saving` is in dollars, and `seconds` leaves out the wait for the waves. */
  batch?: { waves: Range; saving: Range | null; unbatched: string[] };
  /** Set where only some of the items were played, each of which counts for others that are like it. */
  sample?: { played: number; items: number };
  /** After a pilot: what it would take to decide the declared tests. */
  decision?: DecisionPlan;
}

export interface PlanSettings {
  registry: PluginRegistry;
  prices: Prices;
  concurrency: number;
  limits: RateLimit[];
  /** The study that the run would add to, if there is one. */
  store?: StudyStore;
  /** The studies that it would take replies from. */
  reused: StudyStore[];
  pilot?: StudyStore;
  acceptModelChange?: boolean;
  batch?: boolean;
}

async function modelsWithBatchApi(experiment: Experiment, registry: PluginRegistry): Promise<Set<string>> {
  const ids = new Set<string>();
  for (const { id, settings } of modelsOf(experiment.conditions, experiment.scorers)) {
    try {
      const selection = registry.select("provider", { [splitModelId(id).provider]: settings.options });
      if ((await registry.create(selection, { env: {} })).batch) ids.add(id);
    } catch (error) {
      // A provider that needs an address is no vendor.
      if (!(error instanceof InputError)) throw error;
    }
  }
  return ids;
}

/** Only deliberations of one item and replicate share calls. With nothing stored, an item's replicates are alike. */
function sharingGroups(ofItem: ItemJobs, hasReplies: boolean): { jobs: ItemJobs; times: number }[] {
  const replicates = [...groupBy(ofItem, ({ replicate }) => replicate).values()];
  const alike = groupBy(replicates, (jobs) => (hasReplies ? jobs : jobs.length));
  return Array.from(alike.values(), (same) => ({ jobs: same[0], times: same.length }));
}

const rangeOf = (at: (end: keyof Range) => number): Range => ({ low: at("low"), high: at("high") });
const whole = ({ low, high }: Range): Range => ({ low: Math.round(low), high: Math.round(high) });

/** The slowest of the cap on calls in flight, each rate limit, and a local server that answers one call at a time. */
function duration(
  { models }: Estimate,
  experiment: Experiment,
  { concurrency, limits, registry }: PlanSettings,
  batched: ReadonlySet<string>,
): Range {
  const named = modelsOf(experiment.conditions, experiment.scorers);
  return rangeOf((end) => {
    const total = (read: (totals: Totals, id: string, isMeasured: boolean) => number): number =>
      sum(Array.from(models, ([id, model]) => read(model[end], id, model.isMeasured)));
    const limited = limits.map((limit) => {
      const amount = total(({ calls, inputTokens, outputTokens }, id) => {
        if (batched.has(id) || !named.some((model) => model.id === id && limit.covers(model))) return 0;
        return limit.unit === "requests" ? calls : inputTokens + outputTokens;
      });
      return (60 * amount) / limit.perMinute;
    });
    // A pilot's times include the wait in that server's queue already.
    const serial = total(({ seconds }, id, isMeasured) =>
      registry.traitsOf(id).answersInTurn && !isMeasured ? seconds : 0,
    );
    return Math.max(total(({ seconds }) => seconds) / concurrency, serial, ...limited);
  });
}

/** Counts the calls of a run by their keys, in a dry run of the real engine. It calls no model and writes nothing. */
export async function planStudy(experiment: Experiment, settings: PlanSettings): Promise<Plan> {
  const { registry, prices, store, reused, pilot = store ?? reused[0] } = settings;
  const replies = new StoredReplies(store, reused, experiment, registry);
  for (const source of settings.acceptModelChange ? [] : [store, ...reused])
    if (source) refuseEditedProviders(source, experiment);
  const accepted = store && (await checkChanges(store, experiment, replies));
  const { planned, pending, scoring } = backlogOf(experiment, store, accepted?.redone);
  const [standIn] = registry.ofKind("provider").filter(({ traits }) => traits?.isSimulated);
  const simulated = await registry.create(registry.select("provider", standIn.name), { env: {} });
  const prompted = new Set(experiment.conditions.filter(({ models }) => models.length > 0).map(({ name }) => name));
  const measured = pilot && new Pilot(pilot);
  const estimate = new Estimate(registry, prices, measured);
  const batched = settings.batch ? await modelsWithBatchApi(experiment, registry) : new Set<string>();
  const asking = pending.filter(({ protocol }) => prompted.has(protocol.condition));
  const judging = scoring.filter(({ scorer }) => scorer.models.length > 0);
  const usesOf = async (jobs: ItemJobs): Promise<Use[]> => {
    const uses: Use[][] = [];
    const played = new Map<string, Transcript>();
    for (const job of jobs) {
      if ("protocol" in job) {
        const run = await dryRun(job, simulated, replies, batched, measured);
        uses.push(run.uses);
        played.set(job.protocol.condition, run.transcript);
        continue;
      }
      const input = scoreInputOf(job, (run) => played.get(run.condition) ?? store?.runs.load(run));
      if (input) uses.push(await dryScore(job, input, simulated, replies, batched));
    }
    return uses.flat();
  };
  const sample = { played: 0, items: 0 };
  for (const sets of alikeItems([...asking, ...judging], reused)) {
    // Once one item has stored replies, no other of its kind says which have them, so each is played.
    let hasStored = false;
    for (const [first, ...others] of sets) {
      const groups = [];
      for (const { jobs, times } of sharingGroups(first, store !== undefined || reused.length > 0))
        groups.push({ uses: await usesOf(jobs), times });
      hasStored ||= groups.some(({ uses }) => uses.some(({ standIn }) => standIn === undefined));
      if (hasStored) for (const other of others) sets.push([other]);
      const items = hasStored ? 1 : 1 + others.length;
      sample.played++;
      sample.items += items;
      for (const { uses, times } of groups)
        for (const ofKey of groupBy(uses, ({ call }) => call.key).values()) estimate.add(ofKey, times, items);
    }
  }

  const models = Array.from(estimate.models, ([model, { isMeasured, ...totals }]): ModelPlan => {
    const [low, high] = [totals.low.dollars, totals.high.dollars];
    return {
      model,
      calls: whole(rangeOf((end) => totals[end].calls)),
      inputTokens: whole(rangeOf((end) => totals[end].inputTokens)),
      outputTokens: whole(rangeOf((end) => totals[end].outputTokens)),
      dollars: low === undefined || high === undefined ? null : { low, high },
      measured: isMeasured,
    };
  });
  const calls = rangeOf((end) => sum(models.map((model) => model.calls[end])));
  const costs = models.map(({ dollars }) => dollars);
  const dollars = costs.every((cost) => cost !== null) ? rangeOf((end) => sum(costs.map((cost) => cost[end]))) : null;
  const unbatched = models.map(({ model }) => model).filter((model) => !batched.has(model));
  return {
    deliberations: { planned, finished: planned - pending.length },
    calls,
    saved: whole(rangeOf((end) => Math.max(0, estimate.unshared[end] - calls[end]))),
    dollars,
    seconds: duration(estimate, experiment, settings, batched),
    models,
    ...(sample.played < sample.items && { sample }),
    decision: pilot && (await planDecision(experiment, pilot, registry)),
    ...(settings.batch && { batch: { waves: estimate.waves, saving: dollars && estimate.discount, unbatched } }),
  };
}
