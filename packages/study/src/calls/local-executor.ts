import {
  type Call,
  InputError,
  type LocalCarrier,
  type Meter,
  type Model,
  type ModelRequest,
  type PluginRegistry,
  type Provider,
  ProviderError,
  type Reply,
  type StudyEvents,
} from "@delibera/core";
import { Attempt, TimeoutError } from "./attempt.js";
import type { Endpoint } from "./endpoint.js";
import { Lanes, type Target } from "./lanes.js";
import { chainOf } from "./named-values.js";
import { type PerMinute, rateLimits } from "./rate-limits.js";
import { backOff, finalError, RetriesSpentError, retriesFor, withoutSecrets } from "./retry-policy.js";
import { Routes } from "./routes.js";
import { type Lane, Scheduler } from "./scheduler.js";

/** How calls are carried. None of it is part of the experiment, so it may change between runs. */
export interface CallOptions {
  /** The cap on calls in flight. */
  concurrency?: number;
  /** `URL`, or `NAME=URL` for a model or a provider. Several for one model share its calls. */
  baseUrl?: string | readonly string[];
  /** Requests per minute. */
  rpm?: PerMinute;
  /** Tokens per minute. */
  tpm?: PerMinute;
  /** Seconds to wait for each reply. The default adapts to the server. */
  timeout?: number;
  /** Further tries after a request fails. */
  retries?: number;
}

export interface ExecutionSettings extends CallOptions {
  concurrency: number;
  /** Every model that may be asked. */
  models: readonly Model[];
  env: Record<string, string | undefined>;
  events: StudyEvents;
  signal: AbortSignal;
}

/** After a stop, replies in flight get twice the time of the slowest so far, and at least this. */
const SHORTEST_GRACE_MS = 10_000;

/** Carries calls in this process: the one retry and rate policy, for every provider. */
export class LocalExecutor implements LocalCarrier {
  readonly #scheduler: Scheduler;
  readonly #lanes: Lanes;
  readonly #attempts = new Set<Attempt>();
  readonly #sleepers = new Set<() => void>();
  #grace?: NodeJS.Timeout;
  #asked = 0;

  constructor(
    registry: PluginRegistry,
    private readonly settings: ExecutionSettings,
  ) {
    const { concurrency, env, signal } = settings;
    const models = settings.models.flatMap(chainOf);
    const routes = new Routes(settings.baseUrl, models);
    this.#scheduler = new Scheduler(concurrency, signal);
    this.#lanes = new Lanes(this.#scheduler, {
      registry,
      routes,
      limits: rateLimits(settings, models),
      concurrency,
      env,
    });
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
    return (await this.#lanes.of(target)).endpoints.map(({ provider }) => provider);
  }

  async ask({ key, request, alias, fallback }: Call, meter?: Meter): Promise<Reply> {
    const [own, ...others] = chainOf({ id: request.model, settings: request.settings, alias, fallback });
    let reason: string | undefined;
    for (let { id, settings, alias } = own; ; { id, settings, alias } = others.shift() as Model) {
      try {
        const lane = await this.#lanes.of({ id, settings, alias });
        const reply = await this.#persist(key, { ...request, model: id, settings }, lane, meter);
        return reason === undefined ? reply : { ...reply, fallback: { model: id, reason } };
      } catch (error) {
        if (!(error instanceof RetriesSpentError) || others.length === 0) throw error;
        reason ??= error.message;
      }
    }
  }

  async close(): Promise<void> {
    this.settings.signal.removeEventListener("abort", this.#stop);
    clearTimeout(this.#grace);
  }

  /** Asks one model until it answers or its retries are spent. */
  async #persist(key: string, request: ModelRequest, lane: Lane, meter?: Meter): Promise<Reply> {
    const { concurrency, timeout, env, events, signal } = this.settings;
    const { model } = request;
    const number = this.#asked++;
    const patience = { concurrency, timeouts: 0, timeoutMs: timeout && timeout * 1000 };
    let failedAt: Endpoint | undefined;
    let answeredBefore = 0;

    for (let failures = 0, tries = 1; ; tries++) {
      const { endpoint, release } = await this.#scheduler.acquire(lane, request, number, failedAt);
      let attempt: Attempt | undefined;
      let tokens: number | undefined;
      let waitMs: number;
      try {
        signal.throwIfAborted();
        meter?.sent();
        attempt = new Attempt(endpoint, request, patience);
        this.#attempts.add(attempt);
        const reply = await attempt.reply;
        const now = performance.now();
        endpoint.pace.noteAnswer(attempt.sentAt, now);
        endpoint.server.answered++;
        endpoint.server.lastAnswerAt = now;
        tokens = reply.usage && reply.usage.inputTokens + reply.usage.outputTokens;
        return { ...reply, milliseconds: Math.round(now - attempt.sentAt) };
      } catch (thrown) {
        if (attempt) meter?.[attempt.isAbandoned ? "abandoned" : "declined"]();
        if (!attempt || !(thrown instanceof ProviderError)) throw thrown;
        const error = withoutSecrets(thrown, env);
        const final = finalError(model, error);
        if (final) throw final;
        if (thrown instanceof TimeoutError) patience.timeouts++;
        else tokens = 0;
        const answered = lane.endpoints.reduce((total, { pace }) => total + pace.answered, 0);
        // Being slowed down is no failure while the model keeps answering others.
        if (error.fault !== "throttled" || answered === answeredBefore) failures++;
        answeredBefore = answered;
        failedAt = endpoint;
        this.#slowDown(lane, endpoint, error, attempt.sentAt);
        if (failures > (this.settings.retries ?? retriesFor(error, answered > 0)))
          throw new RetriesSpentError(
            `${model} gave no reply in ${tries} ${tries > 1 ? "tries" : "try"}: ${error.message}`,
          );
        waitMs = backOff(Math.max(1, failures), key);
        events.emit("call.retried", {
          key,
          model,
          problem: error.message,
          waitMs: Math.max(waitMs, error.retryAfterMs ?? 0),
        });
      } finally {
        if (attempt) this.#attempts.delete(attempt);
        // A turn later, so that a reply is stored, or an error has stopped the run, before the next request leaves.
        process.nextTick(release, tokens);
      }
      await this.#sleep(waitMs);
    }
  }

  #slowDown({ endpoints, load }: Lane, { pace }: Endpoint, error: ProviderError, sentAt: number): void {
    const now = performance.now();
    pace.failuresInARow++;
    if (error.fault === "throttled") pace.noteThrottle(sentAt, now);
    if (error.retryAfterMs) pace.rest(error.retryAfterMs, now);
    // A dead server fails fastest, so it would look the least busy and draw every call.
    else if (endpoints.length > 1 && now >= pace.restsUntil) pace.rest(backOff(pace.failuresInARow, load), now);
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
    const graceMs = Math.max(SHORTEST_GRACE_MS, 2 * this.#lanes.slowestReplyMs);
    const wait = `up to ${Math.round(graceMs / 1000)} s`;
    events.emit("notice", `Stopping. Waiting ${wait} to store the replies in flight (${this.#attempts.size}).`);
    this.#grace = setTimeout(() => {
      for (const attempt of this.#attempts) attempt.abandon(signal.reason);
    }, graceMs);
  };
}
