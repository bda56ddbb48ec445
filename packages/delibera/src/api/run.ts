import { type PluginReference, StoppedError, StudyEvents } from "@delibera/core";
import { type CallCounts, runStudy } from "@delibera/study";
import { type Concluded, type ConcludeOptions, conclude } from "./conclude.js";
import { loadScenario, type ScenarioInput } from "./load.js";
import { type StudyOptions, setUp } from "./run-setup.js";

export interface RunOptions extends StudyOptions, ConcludeOptions {
  /** Goes on when another model, or another version of it, answers for a model id. */
  acceptModelChange?: boolean;
  executor?: PluginReference;
  events?: StudyEvents;
  /** Stops the run, resumably. */
  signal?: AbortSignal;
}

export interface RunResult extends Concluded {
  folder: string;
  calls: CallCounts;
}

/** Runs a scenario into a folder, resuming whatever the folder holds, and analyses the study. */
export async function run(scenario: ScenarioInput, options: RunOptions = {}): Promise<RunResult> {
  const { host, experiment } = await loadScenario(scenario, options);
  const { events = new StudyEvents(), executor, acceptModelChange, signal } = options;
  const controller = new AbortController();
  const setup = { ...setUp(experiment, options), events, controller, executor, acceptModelChange };
  for (const notice of experiment.notices) events.emit("notice", notice);

  const stop = (): void => controller.abort(new StoppedError("The run was interrupted."));
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    const { folder } = setup;
    const calls = await host.withStudy(setup, (services) => runStudy(experiment, services));
    return { ...(await conclude(folder, host.registry, options)), folder, calls };
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
