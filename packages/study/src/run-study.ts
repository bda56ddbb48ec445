import { setImmediate } from "node:timers/promises";
import {
  type Call,
  deliberate,
  type Executor,
  type Item,
  ParkedError,
  type Protocol,
  type RunAddress,
  StoppedError,
  type StudyEvents,
} from "@delibera/core";
import { Ledger } from "./calls/ledger.js";
import type { Experiment } from "./scenario/experiment.js";
import { register } from "./store/register.js";
import { countCalls } from "./store/run-table.js";
import type { StudyStore } from "./store/study-store.js";

export interface CallCounts {
  /** Answered by a model during this run. */
  made: number;
  /** Answered by a reply that another arm or an earlier run had paid for. */
  reused: number;
  /** Left a turn without a valid answer during this run. */
  failed: number;
}

export interface StudyServices {
  store: StudyStore;
  executor: Executor;
  events: StudyEvents;
  concurrency: number;
  /** Aborting it stops the run. The run aborts it too, on the first error. */
  controller: AbortController;
}

export interface Job {
  protocol: Protocol;
  item: Item;
  replicate: number;
}

/** Deliberations in memory per call in flight. Many wait on one shared call, so a small window would idle the cap. */
const WINDOW_PER_CALL = 16;

/** Item by item, so that a study stopped part-way is still balanced over its conditions. */
export function jobsOf({ items, conditions }: Experiment): Job[] {
  const mostReplicates = Math.max(...conditions.map(({ replicates }) => replicates));
  return items.flatMap((item) =>
    Array.from({ length: mostReplicates }, (_, replicate) =>
      conditions
        .filter(({ replicates }) => replicate < replicates)
        .map(({ protocol }) => ({ protocol, item, replicate })),
    ).flat(),
  );
}

const addressOf = ({ protocol, item, replicate }: Job): RunAddress => ({
  condition: protocol.condition,
  item: item.id,
  replicate,
});
const keyOf = ({ condition, item, replicate }: RunAddress): string => JSON.stringify([condition, item, replicate]);

/** Runs every deliberation that the study does not hold yet. */
export async function runStudy(experiment: Experiment, services: StudyServices): Promise<CallCounts> {
  const { store, executor, events, controller } = services;
  register(store, experiment);
  const ledger = new Ledger(store, executor, events);
  const finished = new Map(store.runs.finished().map((run) => [keyOf(run), run.calls]));
  const jobs = jobsOf(experiment);
  const failedKeys = new Set<string | undefined>();
  let used = jobs.reduce((total, job) => total + (finished.get(keyOf(addressOf(job))) ?? 0), 0);
  let pending = jobs.filter((job) => !finished.has(keyOf(addressOf(job))));
  events.emit("study.started", { planned: jobs.length, finished: jobs.length - pending.length });

  const ask = (call: Call) => ledger.ask(call);
  const work = async (queue: Iterable<Job>, parked: Job[]): Promise<void> => {
    for (const job of queue) {
      // Replies that come at once would otherwise starve signals and the progress bar.
      await setImmediate();
      if (controller.signal.aborted) return;
      try {
        const transcript = await deliberate({ ...job, ask, events });
        store.runs.save(addressOf(job), transcript);
        used += countCalls(transcript);
        for (const { outcome, calls } of transcript.turns) if (outcome !== "valid") failedKeys.add(calls.at(-1));
        events.emit("deliberation.completed", { ...addressOf(job), status: transcript.status });
      } catch (error) {
        if (error instanceof ParkedError) parked.push(job);
        else controller.abort(error);
      }
    }
  };

  const callsModels = experiment.conditions.some(({ models }) => models.length > 0);
  const window = callsModels ? services.concurrency * WINDOW_PER_CALL : 1;
  while (pending.length > 0) {
    const queue = pending.values();
    const parked: Job[] = [];
    await Promise.all(Array.from({ length: Math.min(window, pending.length) }, () => work(queue, parked)));
    controller.signal.throwIfAborted();
    if (parked.length > 0 && !executor.settle) throw new StoppedError("Some replies are still to come.");
    if (parked.length > 0) await executor.settle?.();
    pending = parked;
  }
  return { made: ledger.made, reused: Math.max(0, used - ledger.made), failed: failedKeys.size };
}
