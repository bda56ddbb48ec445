import { InputError, locatedAt, type Model, StudyEvents } from "@delibera/core";
import { serveQueue } from "@delibera/executors";
import { checkModel } from "@delibera/scenario";
import { type CallOptions, LocalExecutor, providerCodeOf } from "@delibera/study";
import { createHost, type PluginOptions } from "./load.js";
import { checkOptions, WORKER_OPTIONS } from "./option-names.js";
import { callSetup, queueUrl, type StudyOptions } from "./run-setup.js";

export interface WorkerOptions
  extends PluginOptions,
    Pick<CallOptions, "baseUrl" | "concurrency" | "timeout">,
    Pick<StudyOptions, "env"> {
  /** A Redis URL. The default is that in `DELIBERA_QUEUE`. */
  queue?: string;
  /** The ids of the models to serve. */
  model: string | readonly string[];
  events?: StudyEvents;
  /** Ends the worker, once its calls in flight are answered. */
  signal?: AbortSignal;
}

export interface WorkerResult {
  answered: number;
}

/** Makes the calls of any study on the queue, for the models given, until `signal` is aborted. */
export async function worker({ model, ...options }: WorkerOptions): Promise<WorkerResult> {
  checkOptions(WORKER_OPTIONS, options);
  const url = queueUrl(options);
  const { events = new StudyEvents(), signal = new AbortController().signal } = options;
  const ids = [...new Set([model ?? []].flat())];
  if (ids.length === 0) throw new InputError("--model: name a model to serve.");
  const { registry } = await createHost(options);
  const models = ids.map((id): Model => ({ id, settings: {}, fallback: [] }));
  try {
    for (const served of models) checkModel(served, registry);
  } catch (error) {
    throw locatedAt(["--model"], error);
  }
  const setup = callSetup(options);
  // A call that the worker has taken is seen through, so the signal is not passed on.
  const local = new LocalExecutor(registry, { ...setup, models, events, signal: new AbortController().signal });
  try {
    await local.prepare(models);
    return await serveQueue({
      url,
      models: ids,
      providerCodeOf: (id) => providerCodeOf(registry, id),
      concurrency: setup.concurrency,
      local,
      events,
      signal,
    });
  } finally {
    await local.close();
  }
}
