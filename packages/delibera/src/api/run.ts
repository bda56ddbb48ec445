import { InputError, type PluginReference, StoppedError, StudyEvents } from "@delibera/core";
import {
  type CallCounts,
  describeRefusals,
  noteEnding,
  type Refusal,
  runStudy,
  stagesUntilDecided,
} from "@delibera/study";
import { ruleRunner } from "../pool/play-rules.js";
import { threadsFrom } from "../pool/worker-pool.js";
import { type Concluded, type ConcludeOptions, conclude } from "./conclude.js";
import { loadScenario, type ScenarioInput } from "./load.js";
import { checkOptions, STUDY_OPTIONS } from "./option-names.js";
import { queueUrl, type StudyOptions, setUp } from "./run-setup.js";

export interface RunOptions extends StudyOptions, ConcludeOptions {
  /** Runs the whole study even if every deliberation fails. */
  keepGoing?: boolean;
  /** Adds items in a seeded order, and stops each group of conditions once its declared tests are decided. */
  untilDecided?: boolean;
  executor?: PluginReference;
  /** With `batch`: false stops the run, resumably, while batches are out. */
  wait?: boolean;
  /** Forgets the batches that earlier runs left out, and asks their calls again. */
  dropBatches?: boolean;
  events?: StudyEvents;
  /** Stops the run, resumably. */
  signal?: AbortSignal;
}

export interface RunResult extends Concluded {
  folder: string;
  calls: CallCounts;
  /** The deliberations that are left unfinished, because a server refused one of their prompts. */
  unfinished: Refusal[];
}

/** On a queue, the workers' own caps decide. */
const QUEUE_CONCURRENCY = 100_000;

function chooseExecutor({
  executor,
  queue,
  batch,
  wait,
  dropBatches: drop,
  env,
}: RunOptions): PluginReference | undefined {
  if ([executor, queue !== undefined, batch || drop].filter(Boolean).length > 1)
    throw new InputError("Calls are carried in one way at a time: choose --queue, --batch or an executor.");
  if (wait === false && !batch) throw new InputError("--no-wait goes with --batch.");
  if (queue !== undefined) return { queue: { url: queueUrl({ queue, env }) } };
  return batch || drop ? { batch: { submit: batch === true, wait, drop } } : executor;
}

/** Runs a scenario into a folder, resuming whatever the folder holds, and analyses the study. */
export async function run(scenario: ScenarioInput, options: RunOptions = {}): Promise<RunResult> {
  checkOptions(STUDY_OPTIONS, options);
  const threads = threadsFrom(options.threads);
  const { host, experiment } = await loadScenario(scenario, options);
  const { events = new StudyEvents(), queue, acceptModelChange, keepGoing, signal } = options;
  const executor = chooseExecutor(options);
  const concurrency = options.concurrency ?? (queue === undefined ? undefined : QUEUE_CONCURRENCY);
  const controller = new AbortController();
  const setup = {
    ...setUp(experiment, { ...options, concurrency }),
    events,
    controller,
    executor,
    acceptModelChange,
    keepGoing,
    playRules: ruleRunner(scenario, options, experiment, threads),
  };
  for (const notice of experiment.notices) events.emit("notice", notice);
  if (queue !== undefined && options.baseUrl)
    events.emit("notice", "--base-url is not used, since each worker has its own.");

  const stop = (): void => controller.abort(new StoppedError("The run was interrupted."));
  if (signal?.aborted) stop();
  signal?.addEventListener("abort", stop);
  try {
    const { folder } = setup;
    const { calls, unfinished } = await host.withStudy(experiment, setup, (services) =>
      noteEnding(folder, () =>
        runStudy(
          experiment,
          services,
          options.untilDecided ? stagesUntilDecided(experiment, host.registry, services) : undefined,
        ),
      ),
    );
    const concluded = await conclude(folder, host.registry, { ...options, threads });
    if (unfinished.length > 0)
      concluded.results.findings.unshift({ level: "warning", text: describeRefusals(unfinished) });
    return { ...concluded, folder, calls, unfinished };
  } finally {
    signal?.removeEventListener("abort", stop);
  }
}
