import type { ModelRequest } from "@delibera/core";
import type { Endpoint } from "./endpoint.js";
import type { RateLimit } from "./rate-limits.js";

/** The right to send one request. */
export interface Slot {
  endpoint: Endpoint;
  /** `tokens` are those that the request really used. */
  release(tokens?: number): void;
}

interface Ticket {
  /** Lower goes first. A retry keeps its number. */
  number: number;
  request: ModelRequest;
  /** Where the last attempt failed. */
  avoid?: Endpoint;
  resolve(slot: Slot): void;
  reject(reason: unknown): void;
}

/** The calls of one model that wait for a slot. */
export interface Lane {
  /** What a server must load to answer: the model, at its context size. */
  load: string;
  endpoints: Endpoint[];
  limits: RateLimit[];
  waiting: Ticket[];
}

/** Hands out slots in the order asked for, within the cap, the rate limits and each server's pace. */
export class Scheduler {
  readonly #lanes: Lane[] = [];
  #inFlight = 0;
  #wakeAt = Number.POSITIVE_INFINITY;
  #timer?: NodeJS.Timeout;
  #swapCheck?: NodeJS.Immediate;

  constructor(
    private readonly concurrency: number,
    private readonly signal: AbortSignal,
  ) {}

  addLane(lane: Omit<Lane, "waiting">): Lane {
    this.#lanes.push({ ...lane, waiting: [] });
    return this.#lanes[this.#lanes.length - 1];
  }

  acquire(lane: Lane, request: ModelRequest, number: number, avoid?: Endpoint): Promise<Slot> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const place = lane.waiting.findLastIndex((other) => other.number < number) + 1;
      lane.waiting.splice(place, 0, { number, request, avoid, resolve, reject });
      this.#dispatch(false);
    });
  }

  /** For when an endpoint has gained room without a request having ended. */
  wake(): void {
    this.#dispatch(false);
  }

  rejectWaiting(reason: unknown): void {
    clearTimeout(this.#timer);
    for (const { waiting } of this.#lanes) for (const { reject } of waiting.splice(0)) reject(reason);
  }

  #dispatch(maySwap: boolean): void {
    while (this.#inFlight < this.concurrency) {
      const now = performance.now();
      let next: { lane: Lane; endpoint: Endpoint } | undefined;
      this.#wakeAt = Number.POSITIVE_INFINITY;
      for (const lane of this.#lanes) {
        if (lane.waiting.length === 0 || (next && next.lane.waiting[0].number < lane.waiting[0].number)) continue;
        const endpoint = this.#freeEndpoint(lane, now, maySwap);
        if (endpoint) next = { lane, endpoint };
      }
      if (next) this.#grant(next.lane, next.endpoint, now);
      else {
        clearTimeout(this.#timer);
        if (Number.isFinite(this.#wakeAt)) this.#timer = setTimeout(() => this.#dispatch(false), this.#wakeAt - now);
        return;
      }
    }
  }

  #freeEndpoint(lane: Lane, now: number, maySwap: boolean): Endpoint | undefined {
    const { request, avoid } = lane.waiting[0];
    if (!lane.limits.every((limit) => this.#isDue(limit.readyAt(request, now), now))) return undefined;
    const burden = (endpoint: Endpoint): number =>
      endpoint.server.inFlight + (endpoint === avoid ? this.concurrency : 0);
    let best: Endpoint | undefined;
    for (const endpoint of lane.endpoints) {
      if (!endpoint.pace.hasRoom || !this.#isDue(endpoint.pace.restsUntil, now)) continue;
      if (endpoint.swapsModels && !this.#mayLoad(endpoint, lane.load, maySwap)) continue;
      if (!best || burden(endpoint) < burden(best)) best = endpoint;
    }
    return best;
  }

  #isDue(time: number, now: number): boolean {
    if (time > now) this.#wakeAt = Math.min(this.#wakeAt, time);
    return time <= now;
  }

  /** A server keeps its model until no call for that model is left. */
  #mayLoad({ server }: Endpoint, load: string, maySwap: boolean): boolean {
    if (server.loaded === undefined || server.loaded === load) return true;
    const isWanted = (lane: Lane): boolean =>
      lane.load === server.loaded && lane.waiting.length > 0 && lane.endpoints.some((other) => other.server === server);
    if (server.inFlight > 0 || this.#lanes.some(isWanted)) return false;
    // The reply that has just come may lead to more calls for the same model, so they get time to arrive.
    this.#swapCheck ??= maySwap
      ? undefined
      : setImmediate(() => {
          this.#swapCheck = undefined;
          this.#dispatch(true);
        });
    return maySwap;
  }

  #grant(lane: Lane, endpoint: Endpoint, now: number): void {
    const { request, resolve } = lane.waiting.shift() as Ticket;
    const corrections = lane.limits.map((limit) => limit.take(request, now));
    const count = (change: number): void => {
      this.#inFlight += change;
      endpoint.server.inFlight += change;
      endpoint.pace.inFlight += change;
    };
    count(1);
    endpoint.server.loaded = lane.load;
    resolve({
      endpoint,
      release: (tokens) => {
        if (tokens !== undefined) for (const correct of corrections) correct(tokens);
        count(-1);
        this.#dispatch(false);
      },
    });
  }
}
