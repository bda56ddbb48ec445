import { join, resolve } from "node:path";
import { type PluginReference, StoppedError, StudyEvents } from "@delibera/core";
import { type CallCounts, type Overrides, runStudy } from "@delibera/study";
import { type Concluded, type ConcludeOptions, conclude } from "./conclude.js";
import { loadScenario, type PluginOptions, type ScenarioInput } from "./load.js";

export interface RunOptions extends Overrides, PluginOptions, ConcludeOptions {
  /** The study's folder. The default is `studies/NAME`. */
  out?: string;
  /** The cap on calls in flight. */
  concurrency?: number;
  baseUrl?: string;
  executor?: PluginReference;
  events?: StudyEvents;
  /** Stops the run, resumably. */
  signal?: AbortSignal;
}

export interface RunResult extends Concluded {
  folder: string;
  calls: CallCounts;
}

const DEFAULT_CONCURRENCY = 8;

/** Runs a scenario into a folder, resuming whatever the folder holds, and analyses the study. */
export async function run(scenario: ScenarioInput, options: RunOptions = {}): Promise<RunResult> {
  const { host, experiment } = await loadScenario(scenario, options);
  const { events = new StudyEvents(), concurrency = DEFAULT_CONCURRENCY, baseUrl, executor, signal } = options;
  const folder = resolve(options.out ?? join("studies", experiment.name));
  for (const notice of experiment.notices) events.emit("notice", notice);

  const controller = new AbortController();
  const stop = (): void => controller.abort(new StoppedError("The run was interrupted."));
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    const setup = { folder, events, controller, concurrency, baseUrl, executor, env: process.env };
    const calls = await host.withStudy(setup, (services) => runStudy(experiment, services));
    return { ...(await conclude(folder, host.registry, options)), folder, calls };
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
