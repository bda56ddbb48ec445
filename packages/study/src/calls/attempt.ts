import { AttemptError, type Reply, type Trial } from "@delibera/core";
import type { Destination } from "./destination.js";

const DEFAULT_TIMEOUT_MS = 600_000;
/** A request counts as stuck after so many times the slowest reply, and never before the shortest time. */
const STUCK = { times: 10, shortestMs: 30_000, repliesNeeded: 20 };

function timeoutError(milliseconds: number): AttemptError {
  const message = `no reply came within ${Math.round(milliseconds / 100) / 10} s. --timeout sets the wait`;
  return new AttemptError({ fault: "transient", message, timedOut: true });
}

interface WaitLimits extends Pick<Trial, "timeouts"> {
  /** The cap on calls in flight, which bounds a server's queue. */
  concurrency: number;
}

/**
 * When to give up on a request, by what its server has done since it was sent.
 * A server that answers others may hold it in a queue, so the clock runs from the latest reply.
 * Once later requests have overtaken it, it is in no queue, and the model's usual speed says what is too long.
 */
function deadline(
  { server, throttle }: Destination,
  sentAt: number,
  answeredBefore: number,
  limits: WaitLimits,
): number {
  const mayBeQueued = server.answered - answeredBefore <= 2 * limits.concurrency;
  const latest = (mayBeQueued ? Math.max(sentAt, server.lastAnswerAt) : sentAt) + DEFAULT_TIMEOUT_MS;
  if (throttle.lastAnsweredSentAt <= sentAt || throttle.answered < STUCK.repliesNeeded) return latest;
  return Math.min(latest, sentAt + Math.max(STUCK.shortestMs, STUCK.times * throttle.slowestMs) * 2 ** limits.timeouts);
}

/** One request, under a signal and a time-out of its own. It ends on time even if the provider ignores the signal. */
export class Attempt {
  readonly sentAt: number = performance.now();
  /** How many replies the server had given when it was sent. */
  readonly answeredBefore: number;
  readonly reply: Promise<Reply>;
  readonly #controller = new AbortController();
  #reject?: (reason: unknown) => void;
  #timer?: NodeJS.Timeout;

  constructor(destination: Destination, trial: Trial, concurrency: number) {
    const { sentAt } = this;
    const { provider } = destination;
    const { request, timeoutMs, timeouts } = trial;
    const limits = { concurrency, timeouts };
    this.answeredBefore = destination.server.answered;
    const watch = (): void => {
      const now = performance.now();
      const left = timeoutMs === undefined ? deadline(destination, sentAt, this.answeredBefore, limits) - now : 0;
      if (left > 0) this.#timer = setTimeout(watch, Math.min(left, STUCK.shortestMs));
      else this.abandon(timeoutError(timeoutMs ?? now - sentAt));
    };
    this.reply = new Promise<Reply>((resolve, reject) => {
      this.#reject = reject;
      if (!("complete" in provider)) return void provider.send(trial, this.#controller.signal).then(resolve, reject);
      this.#timer = setTimeout(watch, timeoutMs ?? STUCK.shortestMs);
      Promise.resolve(provider.complete(request, this.#controller.signal))
        .then((reply) => ({ ...reply, milliseconds: Math.round(performance.now() - sentAt) }))
        .then(resolve, reject);
    }).finally(() => clearTimeout(this.#timer));
  }

  get isAbandoned(): boolean {
    return this.#controller.signal.aborted;
  }

  abandon(reason: unknown): void {
    this.#reject?.(reason);
    this.#controller.abort(reason);
  }
}
