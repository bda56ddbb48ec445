import {
  type AttemptError,
  backOff,
  type Call,
  chainOf,
  type Fallback,
  finalError,
  InputError,
  type LocalCarrier,
  linkOf,
  type Meter,
  type Model,
  nextFallback,
  type PluginRegistry,
  type Provider,
  ProviderError,
  type Relay,
  type Reply,
  type Trial,
  type Usage,
  withoutSecrets,
  withRetries,
} from "@delibera/core";
import { Attempt } from "./attempt.js";
import type { ExecutionSettings } from "./call-options.js";
import { CallQueues, type Target } from "./call-queues.js";
import type { Destination } from "./destination.js";
import { providerCodeOf, refuseOtherCode } from "./provider-code.js";
import { rateLimits } from "./rate-limits.js";
import { Routes } from "./routes.js";
import { type CallQueue, Scheduler } from "./scheduler.js";

/** A call that one model has yet to answer. */
interface PendingCall {
  queue: CallQueue;
  /** Its place in the queue, which a retry keeps. */
  number: number;
  trial: Trial;
  meter?: Meter;
  isContinued?: boolean;
  failedAt?: Destination;
}

/** After a stop, replies in flight get twice the time of the slowest so far, and at least this. */
const SHORTEST_GRACE_MS = 10_000;

/** Makes calls in this process: the one rate policy, for every provider. */
export class LocalExecutor implements LocalCarrier {
  readonly #scheduler: Scheduler;
  readonly #queues: CallQueues;
  readonly #attempts = new Set<Attempt>();
  readonly #sleepers = new Set<() => void>();
  #grace?: NodeJS.Timeout;
  #asked = 0;

  constructor(
    private readonly registry: PluginRegistry,
    private readonly settings: ExecutionSettings,
    relay?: Relay,
  ) {
    const { concurrency, env, signal } = settings;
    const models = settings.models.flatMap(chainOf);
    const routes = new Routes(registry, settings.baseUrl, models);
    this.#scheduler = new Scheduler(concurrency, signal);
    this.#queues = new CallQueues(this.#scheduler, {
      registry,
      routes,
      limits: rateLimits(settings, models),
      concurrency,
      env,
      relay,
    });
    relay?.watchSlots(() => this.#scheduler.wake());
    signal.addEventListener("abort", this.#stop);
  }

  async prepare(models: readonly Model[]): Promise<void> {
    const problems = new Set<string>();
    for (const model of models.flatMap(chainOf)) {
      for (const provider of await this.providersOf(model)) {
        try {
          provider.validate?.(model);
        } catch (error) {
          if (!(error instanceof ProviderError)) throw error;
          problems.add(`${model.id}: ${error.message}`);
        }
      }
    }
    if (problems.size > 0) throw new InputError([...problems].join("\n"));
  }

  async providersOf(target: Target): Promise<Provider[]> {
    return (await this.#queues.of(target)).destinations.flatMap(({ provider }) =>
      "complete" in provider ? [provider] : [],
    );
  }

  via(relay: Relay): LocalExecutor {
    return new LocalExecutor(this.registry, this.settings, relay);
  }

  async ask(call: Call, meter?: Meter, from?: Fallback): Promise<Reply> {
    const { timeout } = this.settings;
    const { isContinued } = call;
    for (let fallback = from; ; ) {
      const link = linkOf(call, fallback);
      const trial = {
        key: call.key,
        request: link.request,
        timeouts: 0,
        timeoutMs: timeout && timeout * 1000,
        fallbackReason: fallback?.reason,
        providerCode: providerCodeOf(this.registry, link.id),
      };
      try {
        const queue = await this.#queues.of(link);
        const reply = await this.#askWithRetries({ queue, number: this.#asked++, trial, meter, isContinued });
        return fallback ? { ...reply, fallback } : reply;
      } catch (error) {
        fallback = nextFallback(call, error, fallback);
        if (!fallback) throw error;
        await meter?.reserve();
      }
    }
  }

  async attempt(trial: Trial): Promise<Reply> {
    refuseOtherCode(this.registry, trial);
    const { timeout } = this.settings;
    const queue = await this.#queues.of({ id: trial.request.model, settings: trial.request.settings });
    const timeoutMs = trial.timeoutMs ?? (timeout && timeout * 1000);
    return this.#try({ queue, number: this.#asked++, trial: { ...trial, timeoutMs } });
  }

  async close(): Promise<void> {
    this.settings.signal.removeEventListener("abort", this.#stop);
    clearTimeout(this.#grace);
  }

  /** Asks one model until it answers or its retries are spent. */
  #askWithRetries(pending: PendingCall): Promise<Reply> {
    const { retries, events } = this.settings;
    const { queue, trial, meter } = pending;
    let answered = 0;
    return withRetries(() => this.#try(pending), {
      model: trial.request.model,
      key: trial.key,
      retries,
      events,
      isExcused(error) {
        const answeredBefore = answered;
        answered = queue.destinations.reduce((total, { throttle }) => total + throttle.answered, 0);
        // Being slowed down is no failure while the model keeps answering others.
        return (error as AttemptError).isExcused || (error.fault === "throttled" && answered > answeredBefore);
      },
      hasEverAnswered: () => answered > 0,
      // The server's own wait holds back the whole queue, so it is not slept here.
      wait: async (milliseconds) => {
        await meter?.reserve();
        await this.#sleep(milliseconds);
      },
    });
  }

  /** Waits for a slot and sends one request. */
  async #try(pending: PendingCall): Promise<Reply> {
    const { concurrency, env, signal } = this.settings;
    const { queue, number, trial, meter, isContinued, failedAt } = pending;
    const asked = { number, request: trial.request, isContinued };
    const { destination, request, release } = await this.#scheduler.acquire(queue, asked, failedAt);
    let attempt: Attempt | undefined;
    let tokens: number | undefined;
    let usage: Usage | undefined;
    try {
      signal.throwIfAborted();
      meter?.sent();
      attempt = new Attempt(destination, { ...trial, request }, concurrency);
      this.#attempts.add(attempt);
      const reply = await attempt.reply;
      const now = performance.now();
      const { provider, server, throttle } = destination;
      throttle.noteAnswer(attempt, now);
      server.answered++;
      server.lastAnswerAt = now;
      server.isParallel ||= "complete" in provider && provider.isParallel?.() === true;
      usage = reply.usage;
      tokens = usage && usage.inputTokens + usage.outputTokens;
      return reply;
    } catch (error) {
      if (!attempt) throw error;
      const failure = error instanceof ProviderError ? withoutSecrets(error, env) : undefined;
      const wasNeverSent = error === signal.reason || error instanceof InputError;
      const mayBeBilled = attempt.isAbandoned || (failure?.mayBeBilled ?? !wasNeverSent);
      if (mayBeBilled) meter?.abandoned(failure?.usage);
      else meter?.declined();
      if (!failure) throw error;
      if (!mayBeBilled) tokens = 0;
      if (failure.timedOut) trial.timeouts++;
      pending.failedAt = destination;
      if (!finalError(trial.request.model, failure)) this.#slowDown(queue, destination, failure, attempt.sentAt);
      throw failure;
    } finally {
      if (attempt) this.#attempts.delete(attempt);
      // The reply's commit is queued before the next tick, and so comes first: a reply is stored, or an error has
      // stopped the run, before the next request leaves.
      process.nextTick(setImmediate, release, tokens, usage);
    }
  }

  #slowDown({ destinations, load }: CallQueue, { throttle }: Destination, error: AttemptError, sentAt: number): void {
    // One worker's trouble is no reason to hold back the others.
    if (error.isExcused) return;
    const now = performance.now();
    throttle.failuresInARow++;
    if (error.fault === "throttled") throttle.noteThrottle(sentAt, now);
    if (error.retryAfterMs) throttle.pause(error.retryAfterMs, now);
    // A dead server fails fastest, so it would look the least busy and draw every call.
    else if (destinations.length > 1 && now >= throttle.pausedUntil)
      throttle.pause(backOff(throttle.failuresInARow, load), now);
  }

  /** Ends early when the run stops. */
  #sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        clearTimeout(timer);
        this.#sleepers.delete(wake);
        resolve();
      };
      const timer = setTimeout(wake, this.settings.signal.aborted ? 0 : milliseconds);
      this.#sleepers.add(wake);
    });
  }

  readonly #stop = (): void => {
    const { signal, events } = this.settings;
    this.#scheduler.rejectWaiting(signal.reason);
    for (const wake of this.#sleepers) wake();
    if (this.#attempts.size === 0) return;
    const graceMs = Math.max(SHORTEST_GRACE_MS, 2 * this.#queues.slowestReplyMs);
    const wait = `up to ${Math.round(graceMs / 1000)} s`;
    events.emit("notice", `Stopping. Waiting ${wait} to store the replies in flight (${this.#attempts.size}).`);
    this.#grace = setTimeout(() => {
      for (const attempt of this.#attempts) attempt.abandon(signal.reason);
    }, graceMs);
  };
}
