import type { ModelRequest, PromptCacheRules, Usage } from "@delibera/core";
import { CacheMarks, type Markable } from "./cache-marks.js";
import type { Destination } from "./destination.js";
import { continues, nextFor, type Placed, sortByPrompt, unsort } from "./prompt-order.js";
import type { RateLimit } from "./rate-limits.js";

/** The right to send one request. */
export interface Slot {
  destination: Destination;
  /** As it is to be sent, with any marks for the vendor's cache. */
  request: ModelRequest;
  /** `tokens` are those that the request really used, and `usage` is its reply's. */
  release(tokens?: number, usage?: Usage): void;
}

interface WaitingRequest extends Placed, Markable {
  /** Where the last attempt failed. */
  avoid?: Destination;
  resolve(slot: Slot): void;
  reject(reason: unknown): void;
}

/** The calls of one model that wait for a slot. */
export interface CallQueue {
  /** What a server must load to answer: the model, at its context size. */
  load: string;
  /** Whether calls that begin alike are sent together. */
  isSorted: boolean;
  destinations: Destination[];
  limits: RateLimit[];
  waiting: WaitingRequest[];
  marks?: CacheMarks<WaitingRequest>;
}

/** Hands out slots in the order asked for or by prompt, within the cap, the rate limits and each server's throttle. */
export class Scheduler {
  readonly #queues: CallQueue[] = [];
  readonly #sent = new Set<WaitingRequest>();
  #isBackwards = false;
  #wakeAt = Number.POSITIVE_INFINITY;
  #timer?: NodeJS.Timeout;
  #swapCheck?: NodeJS.Immediate;
  #soon?: NodeJS.Immediate;

  constructor(
    private readonly concurrency: number,
    private readonly signal: AbortSignal,
  ) {}

  addQueue({ cache, ...settings }: Omit<CallQueue, "waiting" | "marks"> & { cache?: PromptCacheRules }): CallQueue {
    const queue: CallQueue = { ...settings, waiting: [] };
    if (cache?.needsMarks)
      queue.marks = new CacheMarks(cache.shortest, (call) => {
        this.#enqueue(queue, call);
        this.#dispatchSoon();
      });
    this.#queues.push(queue);
    return queue;
  }

  acquire(queue: CallQueue, asked: Markable, avoid?: Destination): Promise<Slot> {
    return new Promise((resolve, reject) => {
      this.signal.throwIfAborted();
      const call: WaitingRequest = {
        ...asked,
        askedAs: asked.number,
        avoid,
        isPlaced: avoid !== undefined,
        resolve,
        reject,
      };
      // A slot is released only after the calls that its reply leads to have been asked.
      for (const sent of this.#sorts(queue) ? this.#sent : []) {
        if (continues(call.request, sent.request))
          Object.assign(call, { number: sent.number, position: sent.position, isPlaced: true });
      }
      this.#enqueue(queue, call);
      if (call.prefixes?.length) this.#dispatchSoon();
      else this.#dispatch(false);
    });
  }

  /** For when a destination has gained room without a request having ended. */
  wake(): void {
    this.#dispatch(false);
  }

  rejectWaiting(reason: unknown): void {
    clearTimeout(this.#timer);
    for (const { waiting } of this.#queues) for (const { reject } of waiting.splice(0)) reject(reason);
  }

  #enqueue({ waiting, marks }: CallQueue, call: WaitingRequest): void {
    if (this.signal.aborted) call.reject(this.signal.reason);
    else if (!marks?.holds(call))
      waiting.splice(waiting.findLastIndex((other) => other.number <= call.number) + 1, 0, call);
  }

  /** Lets the calls that are asked together arrive, since a prefix is marked only if another call has it too. */
  #dispatchSoon(): void {
    this.#soon ??= setImmediate(() => {
      this.#soon = undefined;
      this.#dispatch(false);
    });
  }

  #dispatch(maySwap: boolean): void {
    while (this.#sent.size < this.concurrency) {
      const now = performance.now();
      let next: { queue: CallQueue; destination: Destination } | undefined;
      this.#wakeAt = Number.POSITIVE_INFINITY;
      for (const queue of this.#queues) {
        if (queue.waiting.length === 0 || (next && next.queue.waiting[0].number < queue.waiting[0].number)) continue;
        const destination = this.#freeDestination(queue, now, maySwap);
        if (destination) next = { queue, destination };
      }
      if (!next) {
        clearTimeout(this.#timer);
        if (Number.isFinite(this.#wakeAt)) this.#timer = setTimeout(() => this.#dispatch(false), this.#wakeAt - now);
        return;
      }
      const { queue, destination } = next;
      const [first] = queue.waiting;
      const sorts = this.#sorts(queue);
      if (sorts && !first.isPlaced) this.#sort(queue.load);
      else if (!sorts && first.position !== undefined) unsort(queue.waiting);
      else this.#grant(queue, destination, now);
    }
  }

  /** On a server with several slots, calls that begin alike would run side by side, and each compute that beginning. */
  #sorts({ isSorted, destinations }: CallQueue): boolean {
    if (!isSorted || this.concurrency <= destinations.length) return isSorted;
    return !destinations.some(({ server, throttle }) => server.isParallel || throttle.isParallel);
  }

  /** A model has a queue for each of its aliases. The direction alternates, so that a pass begins where the last ended. */
  #sort(load: string): void {
    const lists = this.#queues.filter((queue) => queue.load === load).map(({ waiting }) => waiting);
    sortByPrompt(lists, this.#isBackwards);
    this.#isBackwards = !this.#isBackwards;
  }

  #freeDestination(queue: CallQueue, now: number, maySwap: boolean): Destination | undefined {
    const { request, avoid } = queue.waiting[0];
    if (!queue.limits.every((limit) => this.#isDue(limit.readyAt(request, now), now))) return undefined;
    const busyness = (destination: Destination): number =>
      destination.server.inFlight + (destination === avoid ? this.concurrency : 0);
    let best: Destination | undefined;
    for (const destination of queue.destinations) {
      if (!destination.throttle.hasRoom || !this.#isDue(destination.throttle.pausedUntil, now)) continue;
      if (destination.swapsModels && !this.#mayLoad(destination, queue.load, maySwap)) continue;
      if (!best || busyness(destination) < busyness(best)) best = destination;
    }
    return best;
  }

  #isDue(time: number, now: number): boolean {
    if (time > now) this.#wakeAt = Math.min(this.#wakeAt, time);
    return time <= now;
  }

  /** A server keeps its model until no call for that model is left. */
  #mayLoad({ server }: Destination, load: string, maySwap: boolean): boolean {
    if (server.loaded === undefined || server.loaded === load) return true;
    const isWanted = (queue: CallQueue): boolean =>
      queue.load === server.loaded &&
      queue.waiting.length > 0 &&
      queue.destinations.some((other) => other.server === server);
    if (server.inFlight > 0 || this.#queues.some(isWanted)) return false;
    // The reply that has just come may lead to more calls for the same model, so they get time to arrive.
    this.#swapCheck ??= maySwap
      ? undefined
      : setImmediate(() => {
          this.#swapCheck = undefined;
          this.#dispatch(true);
        });
    return maySwap;
  }

  #grant(queue: CallQueue, destination: Destination, now: number): void {
    const { waiting, destinations, limits } = queue;
    // Rate limits were checked for the first call only.
    const index = limits.length > 0 ? 0 : nextFor(waiting, destinations.indexOf(destination), destinations.length);
    const [call] = waiting.splice(index, 1);
    const { request, end } = queue.marks?.send(call, waiting, now) ?? { request: call.request };
    this.#sent.add(call);
    const corrections = limits.map((limit) => limit.take(request, now));
    const count = (change: number): void => {
      destination.server.inFlight += change;
      destination.throttle.inFlight += change;
    };
    count(1);
    destination.server.loaded = queue.load;
    call.resolve({
      destination,
      request,
      release: (tokens, usage) => {
        end?.(usage);
        if (tokens !== undefined) for (const correct of corrections) correct(tokens);
        this.#sent.delete(call);
        count(-1);
        this.#dispatch(false);
      },
    });
  }
}
