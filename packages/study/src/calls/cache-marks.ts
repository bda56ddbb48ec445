// A vendor's cache costs a quarter more to write and a tenth to read, so a prefix is marked only if it will be read.
import { cacheablePrefixes, type ModelRequest, type Prefix, type Usage } from "@delibera/core";
import { remembered } from "@delibera/stats";

/** A call in a queue. */
export interface Markable {
  number: number;
  request: ModelRequest;
  isContinued?: boolean;
  prefixes?: Prefix[];
}

/** How many prompts of one kind were sent, and how many of them a later prompt began with in time to read them. */
interface Tally {
  sent: number;
  continued: number;
}

interface SentPrompt {
  number: number;
  at: number;
  tally: Tally;
  /** It was written for its continuation alone. */
  isWritten: boolean;
}

/** Anthropic keeps a prefix for five minutes from its last use, and OpenAI for longer. */
const LIFE_MS = 280_000;
/** By then the vendor has read the prompt, however long the reply takes. */
const LONGEST_HOLD_MS = 30_000;
/** Marking ends once so many more writes were wasted than reads came about, as behind a gateway with several accounts. */
const MOST_MISSES = 4;

/** Chooses the marks for one queue's calls. Those that will read a prefix are held until it is written. */
export class CacheMarks<Waiting extends Markable> {
  /** By hash, when each cached prefix was last used, oldest first. */
  readonly #cached = new Map<string, number>();
  /** By hash, the calls that wait for a prefix that is being written. */
  readonly #held = new Map<string, Waiting[]>();
  /** By hash, the recent prompts that none has continued yet, oldest first. */
  readonly #prompts = new Map<string, SentPrompt>();
  readonly #tallies = new Map<string, Tally>();
  #misses = 0;

  constructor(
    private readonly shortest: number,
    private readonly requeue: (call: Waiting) => void,
  ) {}

  /** Says whether the call is held. One that continues a prompt takes its number, so as to go while that is cached. */
  holds(call: Waiting): boolean {
    // A worker sends the marks that its coordinator chose.
    call.prefixes ??= call.request.cache ? [] : cacheablePrefixes(call.request, this.shortest);
    for (const { hash } of call.prefixes.slice(0, -1))
      call.number = Math.min(call.number, this.#prompts.get(hash)?.number ?? call.number);
    const written = call.prefixes.find(({ hash }) => this.#held.has(hash));
    if (written) this.#held.get(written.hash)?.push(call);
    return written !== undefined;
  }

  /** Marks a call as it is sent, and takes its readers out of `waiting`. `end` gets no usage if the call failed. */
  send(call: Waiting, waiting: Waiting[], now: number): { request: ModelRequest; end?(usage?: Usage): void } {
    const { request, prefixes = [] } = call;
    if (prefixes.length === 0) return { request };
    this.#expire(now);
    const tally = this.#noteContinuation(call, prefixes);
    const key = prefixes[0].hash;
    if (this.#misses > MOST_MISSES) return { request: { ...request, cache: { key, marks: [] } } };

    const read = prefixes.findLastIndex(({ hash }) => this.#cached.has(hash));
    const shares = (other: Waiting, at: number): boolean => other.prefixes?.[at]?.hash === prefixes[at].hash;
    const shared: Prefix[] = [];
    for (let at = read + 1; at < prefixes.length && waiting.some((other) => shares(other, at)); at++)
      shared.push(prefixes[at]);
    const whole = prefixes[prefixes.length - 1];
    // A write pays if 28% are read.
    const isLikely = call.isContinued === true || (tally.continued > 1 && tally.continued > tally.sent / 2);
    const isWritten = isLikely && read + shared.length < prefixes.length - 1;
    tally.sent++;
    this.#prompts.delete(whole.hash);
    this.#prompts.set(whole.hash, { number: call.number, at: now, tally, isWritten });

    // With the one that is read, these are the four marks that vendors allow.
    const writes = [shared[0], shared.at(-1), isWritten && whole].filter((one) => typeof one === "object");
    const marked = [...new Set(read < 0 ? writes : [prefixes[read], ...writes])];
    const readers: Waiting[] = [];
    for (let at = shared.length > 0 ? waiting.length - 1 : -1; at >= 0; at--)
      if (shares(waiting[at], read + 1)) readers.push(...waiting.splice(at, 1));
    readers.reverse();
    for (const { hash } of writes) this.#held.set(hash, readers);

    const letGo = (isCached: boolean): void => {
      clearTimeout(timer);
      for (const { hash } of isCached ? marked : []) {
        this.#cached.delete(hash);
        this.#cached.set(hash, now);
      }
      for (const { hash } of writes) if (this.#held.get(hash) === readers) this.#held.delete(hash);
      // They go next, in their order, so that the prefix is still there.
      for (const [at, reader] of readers.entries())
        this.requeue(Object.assign(reader, { number: Math.min(reader.number, call.number + at / readers.length) }));
      readers.length = 0;
    };
    const timer = writes.length > 0 ? setTimeout(letGo, LONGEST_HOLD_MS, true) : undefined;
    return {
      request: { ...request, cache: { key, marks: marked.map(({ message }) => message) } },
      end: (usage) => {
        if (read >= 0 && usage?.cachedTokens) this.#misses = Math.max(-MOST_MISSES, this.#misses - 1);
        else if (read >= 0 && usage?.cacheWriteTokens) this.#misses++;
        letGo(usage !== undefined);
      },
    };
  }

  /** Credits the prompt that the call continues, and returns the tally of the call's own kind. */
  #noteContinuation({ request, isContinued }: Waiting, prefixes: Prefix[]): Tally {
    for (const { hash } of prefixes.slice(0, -1)) {
      const earlier = this.#prompts.get(hash);
      if (earlier) earlier.tally.continued++;
      this.#prompts.delete(hash);
    }
    const kind = `${request.messages.length} ${request.tools?.length} ${isContinued}`;
    return remembered(this.#tallies, kind, () => ({ sent: 0, continued: 0 }));
  }

  #expire(now: number): void {
    for (const [hash, { at, isWritten }] of this.#prompts) {
      if (now - at < LIFE_MS) break;
      if (isWritten) this.#misses++;
      this.#prompts.delete(hash);
    }
    for (const [hash, at] of this.#cached) {
      if (now - at < LIFE_MS) break;
      this.#cached.delete(hash);
    }
  }
}
