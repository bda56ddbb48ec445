import type { Provider, Relay } from "@delibera/core";

/** Requests on separate connections may also arrive out of order now and then. */
const PARALLEL = { leastOvertaken: 3, leastShare: 0.1 };

/** What all the models at one address have in common. */
export class ServerState {
  inFlight = 0;
  answered = 0;
  lastAnswerAt = 0;
  /** It has said that it works on several requests at once. */
  isParallel = false;
  /** What a server that swaps models was last asked to hold. */
  loaded?: string;
}

/** How fast one model on one server may be asked. Vendors throttle by model, so one model's limit leaves the others free. */
export class Throttle {
  inFlight = 0;
  pausedUntil = 0;
  answered = 0;
  failuresInARow = 0;
  slowestMs = 0;
  /** When the latest of the answered requests was sent. */
  lastAnsweredSentAt = 0;
  #window: number;
  #lastCutAt = 0;
  #overtaken = 0;
  #mostAnsweredBefore = 0;

  /** `slots` is a further bound, which may change at any time. */
  constructor(
    private readonly most: number,
    private readonly slots: () => number = () => most,
  ) {
    this.#window = most;
  }

  get hasRoom(): boolean {
    return this.inFlight + 1 <= Math.min(this.#window, this.slots());
  }

  /** Whether the server works on several requests at once. One that queues them answers them in order. */
  get isParallel(): boolean {
    return this.#overtaken >= Math.max(PARALLEL.leastOvertaken, PARALLEL.leastShare * this.answered);
  }

  /** The window grows by one for each window's worth of replies. `answeredBefore` counts the server's replies at `sentAt`. */
  noteAnswer({ sentAt, answeredBefore }: { sentAt: number; answeredBefore: number }, now: number): void {
    this.answered++;
    // Requests that were sent with no reply between them have no certain order.
    if (answeredBefore < this.#mostAnsweredBefore) this.#overtaken++;
    else this.#mostAnsweredBefore = answeredBefore;
    this.failuresInARow = 0;
    this.slowestMs = Math.max(this.slowestMs, now - sentAt);
    this.lastAnsweredSentAt = Math.max(this.lastAnsweredSentAt, sentAt);
    this.#window = Math.min(this.most, this.#window + 1 / this.#window);
  }

  /** Halves the window, once for all the requests that were in flight together. */
  noteThrottle(sentAt: number, now: number): void {
    if (sentAt < this.#lastCutAt) return;
    this.#lastCutAt = now;
    this.#window = Math.max(1, Math.min(this.#window, this.slots()) / 2);
  }

  pause(milliseconds: number, now: number): void {
    this.pausedUntil = Math.max(this.pausedUntil, now + milliseconds);
  }
}

/** One place to send one model's calls. */
export interface Destination {
  provider: Provider | Relay;
  swapsModels: boolean;
  server: ServerState;
  throttle: Throttle;
}
