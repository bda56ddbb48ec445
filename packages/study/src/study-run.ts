import { setImmediate } from "node:timers/promises";
import {
  type Call,
  type Caller,
  deliberate,
  everyTurn,
  ParkedError,
  type Reply,
  type RunAddress,
  StoppedError,
  type StudyEvents,
  scoreSeries,
  type ToolCaller,
  type Transcript,
} from "@delibera/core";
import type { Experiment, PlannedCondition } from "@delibera/scenario";
import { groupBy } from "@delibera/stats";
import { addressOf, askersOf, type Backlog, backlogOf, type Job, modelsOf } from "./backlog.js";
import type { CallCache, CallCacheSettings } from "./calls/call-cache.js";
import { RefusedPromptError } from "./calls/refused-prompt.js";
import { NoToolResultError } from "./calls/tool-runner.js";
import { FailureWatch, type Refusal, RepliesSoFar, verdictOn } from "./failure-watch.js";
import { JobQueue, simulatedWindowFor, windowFor } from "./job-queue.js";
import { type ScoreJob, scoreInputOf } from "./scoring.js";
import { countCalls } from "./store/run-table.js";
import type { StudyStore } from "./store/study-store.js";

export interface StudyServices extends Omit<CallCacheSettings, "budget"> {
  /** The cap on all that the folder spends, in US dollars. */
  budget?: number;
  /** Call it once the executor is prepared, since the budget holds room for what that owes. */
  openCalls(): Promise<CallCache>;
  tools: ToolCaller;
  concurrency: number;
  /** Delibera's own, for the record. */
  version: string;
  /** Runs the whole study even if every deliberation fails. */
  keepGoing?: boolean;
  /** Plays deliberations that ask no model on several threads, and gives their transcripts in order. */
  playRules?(jobs: readonly Job[], events: StudyEvents): AsyncIterable<Transcript>;
}

const CAPACITY_CHECK_MS = 100;

/** Those of the conditions of which the study holds a deliberation that succeeded. */
function withSuccess({ runs }: StudyStore, conditions: readonly PlannedCondition[]): PlannedCondition[] {
  const finished = groupBy(runs.finished(), ({ condition }) => condition);
  return conditions.filter(({ name }) =>
    finished.get(name)?.some((run) => verdictOn(runs.load(run) as Transcript) === "succeeded"),
  );
}

/** A rule that speaks may wait on a service of its own, which more threads would only crowd. */
const onlyComputes = ({ models, protocol }: PlannedCondition): boolean =>
  models.length === 0 && protocol.groups.every(({ rule }) => "begin" in rule);

/** Does one job, and resolves to its replies so far if it was parked. */
type Work<Entry> = (job: Entry, order: number) => Promise<RepliesSoFar | undefined>;

/** Plays the pending deliberations of one experiment or stage, then scores them, and stores each result as it comes. */
export class StudyRun {
  readonly #watch: FailureWatch;
  /** The unfinished conditions that ask a model. */
  readonly #prompted: Map<string, PlannedCondition>;
  /** Not stored until one succeeds, since a stored deliberation fixes its condition's settings. */
  readonly #heldBack: [Job, Transcript][] = [];
  /** Until a model has given a valid answer, no more deliberations start than keep the servers busy. */
  #isCautious: boolean;
  /** Set where every model is simulated in this process. */
  readonly #simulatedWindow?: number;
  #asksJudges = false;
  #unscored = 0;
  #finished: number;
  #used: number;
  #wake?: () => void;

  constructor(
    private readonly backlog: Backlog,
    private readonly conditions: readonly PlannedCondition[],
    private readonly cache: CallCache,
    private readonly services: StudyServices,
    private readonly failedKeys: Set<string | undefined>,
  ) {
    const { store, events, registry, executor, concurrency, keepGoing = false } = services;
    this.#prompted = new Map(conditions.filter(({ models }) => models.length > 0).map((one) => [one.name, one]));
    const models = modelsOf(askersOf(conditions, backlog));
    if (!executor.capacity && models.every(({ id }) => registry.traitsOf(id).isSimulated))
      this.#simulatedWindow = simulatedWindowFor(concurrency, conditions);
    const proven = withSuccess(store, [...this.#prompted.values()]);
    cache.noteAnswered(proven.flatMap(({ models }) => models));
    const hasSuccess = keepGoing || this.#prompted.size === 0 || proven.length > 0;
    const itemCount = new Set(backlog.pending.map(({ item }) => item.id)).size;
    const scope = { conditions: [...this.#prompted.keys()], itemCount };
    this.#watch = new FailureWatch(scope, hasSuccess, (text) => events.emit("notice", text));
    this.#isCautious = this.#mayStopEarly;
    this.#finished = backlog.planned - backlog.pending.length;
    this.#used = backlog.used;
  }

  /** `used` counts the calls of all the experiment's finished deliberations. */
  async run(experiment: Experiment): Promise<{ used: number; unfinished: Refusal[] }> {
    const { store, events } = this.services;
    const { planned, pending } = this.backlog;
    const mostRounds = new Map(experiment.conditions.map(({ name, protocol }) => [name, protocol.rounds + 1]));
    events.emit("study.started", { planned, finished: this.#finished, mostRounds });
    events.on("call.completed", this.#onProgress).on("round.completed", this.#onRound);
    // Workers may join a queue at any time, and make room while no reply comes.
    const timer = this.services.executor.capacity && setInterval(this.#onProgress, CAPACITY_CHECK_MS);
    try {
      await this.#playAll(pending);
      this.#watch.conclude();
      this.#storeHeldBack();
      await this.#scoreAll();
      store.deferred.flush();
    } catch (error) {
      events.emit("study.stopped", { planned, finished: this.#countStored(experiment), ...store.calls.totals() });
      throw error;
    } finally {
      clearInterval(timer);
      events.off("call.completed", this.#onProgress).off("round.completed", this.#onRound);
    }
    return { used: this.#used, unfinished: this.#watch.refusals };
  }

  /** A full disk may have undone the latest deliberations. */
  #countStored(experiment: Experiment): number {
    const { store } = this.services;
    try {
      store.deferred.flush();
      return this.#finished;
    } catch {
      return this.backlog.planned - backlogOf(experiment, store).pending.length;
    }
  }

  /** A wave of batches is paid for as a whole, so stopping within it would save nothing. */
  get #mayStopEarly(): boolean {
    return !this.#watch.hasSuccess && !this.services.executor.settle;
  }

  async #playAll(jobs: Job[]): Promise<void> {
    const { playRules, events, controller } = this.services;
    if (!playRules || jobs.length < 2 || !this.conditions.every(onlyComputes))
      return this.#playWaves(jobs, (job) => job.protocol.condition, this.#play);
    controller.signal.throwIfAborted();
    let done = 0;
    for await (const transcript of playRules(jobs, events)) {
      this.#store(jobs[done++], transcript);
      if (done < jobs.length) controller.signal.throwIfAborted();
    }
  }

  async #scoreAll(): Promise<void> {
    const { scoring } = this.backlog;
    this.#unscored = scoring.length;
    this.#isCautious = false;
    this.#watch.hasSuccess = true;
    this.#asksJudges = scoring.some(({ scorer }) => scorer.models.length > 0);
    if (this.#asksJudges) this.services.events.emit("scoring.started", { planned: scoring.length });
    await this.#playWaves(scoring, (job) => job.arm.name, this.#score);
  }

  async #playWaves<Entry>(jobs: Entry[], conditionOf: (job: Entry) => string, work: Work<Entry>): Promise<void> {
    const { executor, controller } = this.services;
    for (let pending = jobs; pending.length > 0; ) {
      const parked = await this.#playWave(new JobQueue(pending, conditionOf), work);
      pending = pending.filter((job) => parked.has(job));
      await this.cache.drain();
      if (this.#finished < this.backlog.planned || this.#unscored > 0) controller.signal.throwIfAborted();
      if (pending.length === 0) return;
      this.#watch.checkWave([...parked.values()]);
      this.cache.endWave();
      if (!executor.settle) throw new StoppedError("Some replies are still to come.");
      await executor.settle();
    }
  }

  /** Returns the jobs that were parked. */
  async #playWave<Entry>(queue: JobQueue<Entry>, work: Work<Entry>): Promise<Map<Entry, RepliesSoFar>> {
    const parked = new Map<Entry, RepliesSoFar>();
    let running = 0;
    for (;;) {
      // Lets the deliberations under way ask their next calls, which are counted below.
      if (this.#isCautious) await setImmediate();
      // Failures at the start may be those of a few items or conditions only, so the next are taken from all over.
      const isProbing = this.#mayStopEarly && this.#watch.hasOnlyFailures;
      const next = this.#hasRoom(running) && (isProbing ? queue.takeSpread(this.#prompted) : queue.take());
      if (next) {
        const [order, job] = next;
        running++;
        void work(job, order).then((soFar) => {
          if (soFar) parked.set(job, soFar);
          running--;
          this.#wake?.();
        });
      } else if (running === 0) return parked;
      else await new Promise<void>((resolve) => (this.#wake = resolve));
    }
  }

  #hasRoom(running: number): boolean {
    const { executor, controller, concurrency } = this.services;
    if (controller.signal.aborted || (this.#mayStopEarly && this.#watch.shouldStop)) return false;
    if (running === 0 || (this.#prompted.size === 0 && !this.#asksJudges)) return running === 0;
    const slots = Math.min(concurrency, executor.capacity?.() ?? concurrency);
    if (this.#isCautious && this.cache.outstanding >= slots) return false;
    return running < (this.#simulatedWindow ?? windowFor(slots, this.conditions.length));
  }

  /** Runs `action` on the study's calls. A refused prompt is noted, and any other error stops the run. */
  async #attempt(
    address: RunAddress,
    asker: { order: number; isJudge?: boolean },
    action: (caller: Caller, soFar: RepliesSoFar) => Promise<void>,
  ): Promise<RepliesSoFar | undefined> {
    const { store, controller, replies } = this.services;
    const { condition, item } = address;
    const soFar = new RepliesSoFar(address);
    const ask = async (call: Call): Promise<Reply> => {
      const isNew = this.#watch.hasSuccess || !store.calls.reply(call.key);
      const reply = await this.cache.ask(call, { ...asker, item }).catch((error) => {
        if (error instanceof ParkedError) soFar.noteParked(call.request);
        throw error;
      });
      soFar.isNew ||= isNew;
      return reply;
    };
    // Replies that come at once would otherwise starve signals and the progress bar.
    await setImmediate();
    if (controller.signal.aborted) return undefined;
    try {
      await action({ ask, onReply: soFar.noteReply, keyOf: replies.keyOf }, soFar);
    } catch (error) {
      if (error instanceof ParkedError) return soFar;
      const byTool = error instanceof NoToolResultError;
      if (byTool || error instanceof RefusedPromptError)
        this.#watch.noteRefusal({ item, condition, message: error.message, ...(byTool && { byTool }) });
      else controller.abort(error);
    }
    return undefined;
  }

  readonly #play: Work<Job> = (job, order) =>
    this.#attempt(addressOf(job), { order }, async (caller, soFar) => {
      const { tools, events } = this.services;
      const transcript = await deliberate({ ...job, ...caller, tools, events });
      this.#watch.noteTranscript(soFar.address, transcript, soFar.isNew);
      if (this.#watch.hasSuccess) {
        this.#isCautious = false;
        this.#storeHeldBack();
      }
      if (this.#watch.hasSuccess || verdictOn(transcript) !== "failed") this.#store(job, transcript);
      else this.#heldBack.push([job, transcript]);
    });

  readonly #score: Work<ScoreJob> = (job, order) => {
    const { store, events, executor, keepGoing } = this.services;
    const address = { condition: job.arm.name, item: job.item.id, replicate: job.replicate };
    return this.#attempt(address, { order, isJudge: true }, async (caller) => {
      const input = scoreInputOf(job, (run) => store.runs.load(run));
      if (input) {
        const series = await scoreSeries(job.scorer, input, caller);
        store.deferred.write(() => store.runs.saveScores(address, job.scorer.name, series));
        this.#countTurns({ turns: series.turns ?? [] });
        if (!keepGoing && !executor.settle) this.#watch.checkJudge(job.scorer.name, series.turns ?? []);
      }
      this.#unscored--;
      events.emit("scoring.completed", address);
    });
  };

  #countTurns(transcript: Pick<Transcript, "turns" | "series">): void {
    this.#used += countCalls(transcript);
    for (const { outcome, calls } of everyTurn(transcript)) if (outcome !== "valid") this.failedKeys.add(calls.at(-1));
  }

  #storeHeldBack(): void {
    for (const [job, transcript] of this.#heldBack.splice(0)) this.#store(job, transcript);
  }

  #store(job: Job, transcript: Transcript): void {
    const { store, events } = this.services;
    store.deferred.write(() => store.runs.save(addressOf(job), transcript));
    this.#finished++;
    this.#countTurns(transcript);
    events.emit("deliberation.completed", { ...addressOf(job), status: transcript.status });
  }

  readonly #onProgress = (): void => this.#wake?.();

  readonly #onRound = ({ condition, opinions }: RunAddress & { opinions: Float64Array }): void => {
    const agents = (this.#isCautious && this.#prompted.get(condition)?.protocol.agents) || [];
    const size = opinions.length / agents.length;
    if (agents.some(({ voice }, index) => voice && Number.isFinite(opinions[index * size]))) this.#isCautious = false;
  };
}
