import { availableParallelism } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { deserialize, serialize } from "node:v8";
import { type MapOptions, messageOf, PluginError, type PoolJob } from "@delibera/core";
import type { Piscina } from "piscina";
import { type PluginOrigin, pluginOrigins } from "../authoring/plugin-origins.js";
import { PACKAGE_ROOT } from "../package-root.js";
import type { Order } from "./pool.worker.js";

/** The main thread's work on a job so far, and its latest rate. */
export interface Pace {
  spentMs: number;
  msPerInput: number;
}

export interface Workers {
  /** Kept from one `map` to the next, since a job may be called once for each of many small conditions. */
  paces: Map<PoolJob, Pace>;
  most: number;
  /** `count` is how many to begin with, if none runs yet. */
  start(count: number): Promise<Piscina>;
}

/** With a second order at hand, a worker need not wait for the main thread. */
export const ORDERS_PER_WORKER = 2;
/** Inputs are sent in batches of about this much work. */
const BATCH_MS = 20;
const MOST_IN_BATCH = 4096;
/**
 * A worker takes about this long to load a job and compile it. No worker starts until the job has taken as long, and
 * each must have as much to do. Of two cores the second is busy at first, with V8's compiler for the main thread.
 */
const START_MS = availableParallelism() > 2 ? 200 : 500;
/** The main thread works this far ahead of a worker, whose first batches are slow. */
const AHEAD_MS = 400;

const BUILT_IN = pathToFileURL(join(PACKAGE_ROOT, "dist/")).href;

interface Batch<Input, Output> {
  inputs: Input[];
  /** Set once it is done. After an error, those of the inputs before it. */
  outputs?: Output[];
  failure?: { error: unknown };
  /** Set if it was sent to a worker. It never rejects. */
  delivery?: Promise<void>;
  /** Why the worker did not do it. */
  refusal?: string;
}

let mappingCount = 0;

/** One call of `map`. The main thread takes each batch for which no worker is free. */
export class Mapping<Input, Output, Shared> {
  readonly #id = mappingCount++;
  readonly #job: PoolJob<Input, Output, Shared>;
  /** Set for a job of a user's plugin file. */
  readonly #origin?: PluginOrigin;
  readonly #inputs: Iterator<Input>;
  readonly #shared: Shared;
  readonly #isLarge: boolean;
  readonly #workers: Workers;
  /** Those whose outputs are yet to be given, in order. */
  readonly #batches: Batch<Input, Output>[] = [];
  /** The inputs not yet read, or infinity until that is known. */
  #left: number;
  #mostWorkers: number;
  #workerCount = 0;
  #ordersOut = 0;
  #sharedBytes?: Uint8Array;
  #isChecked: boolean;
  readonly #pace: Pace;

  constructor(
    job: PoolJob<Input, Output, Shared>,
    inputs: Iterable<Input>,
    options: MapOptions<Shared>,
    workers: Workers,
  ) {
    if (typeof job?.run !== "function") throw new TypeError("pool.map takes a job. Make one with defineJob.");
    this.#job = job;
    this.#origin = pluginOrigins.get(job.module);
    this.#isChecked = !this.#origin;
    this.#inputs = inputs[Symbol.iterator]();
    this.#left = Array.isArray(inputs) ? inputs.length : Number.POSITIVE_INFINITY;
    this.#shared = this.#copy(options.shared as Shared);
    this.#isLarge = options.isLarge ?? false;
    this.#workers = workers;
    this.#pace = workers.paces.get(job) ?? { spentMs: 0, msPerInput: BATCH_MS };
    workers.paces.set(job, this.#pace);
    this.#mostWorkers = this.#origin || job.module.startsWith(BUILT_IN) ? workers.most : 0;
  }

  async *outputs(): AsyncIterable<Output> {
    try {
      while (this.#left > 0 || this.#batches.length > 0) {
        await this.#sendOrders();
        const [first] = this.#batches;
        if (first?.outputs || first?.refusal !== undefined) {
          if (first.delivery) await this.#review(first);
          this.#batches.shift();
          yield* first.outputs as Output[];
          if (first.failure) throw first.failure.error;
        } else if (this.#mayRead) {
          await this.#doHere(this.#nextBatch());
          // Lets deliveries and signals in.
          if (this.#pace.spentMs > BATCH_MS) await setImmediate();
        } else await first?.delivery;
      }
    } finally {
      this.#inputs.return?.();
    }
  }

  /** Whether it was left with batches that nobody will read. */
  get isCutShort(): boolean {
    return this.#batches.length > 0;
  }

  get #mayRead(): boolean {
    const ahead = AHEAD_MS / Math.max(BATCH_MS, this.#pace.msPerInput);
    return this.#left > 0 && this.#batches.length < ahead + (ORDERS_PER_WORKER + 1) * (this.#workerCount + 1);
  }

  #nextBatch(): Batch<Input, Output> {
    const size = Math.min(MOST_IN_BATCH, BATCH_MS / this.#pace.msPerInput);
    const batch: Batch<Input, Output> = { inputs: [] };
    while (this.#left > 0 && batch.inputs.length < size) {
      const { done, value } = this.#inputs.next();
      this.#left = done ? 0 : this.#left - 1;
      if (!done) batch.inputs.push(this.#copy(value));
    }
    this.#batches.push(batch);
    return batch;
  }

  /**
   * A user's job gets and gives copies on the main thread too, so that it acts on small data as it will on large.
   * Unlike `structuredClone`, this takes a subarray without the rest of its buffer.
   */
  #copy<Value>(value: Value): Value {
    return this.#origin ? deserialize(serialize(value)) : value;
  }

  async #doHere(batch: Batch<Input, Output>): Promise<void> {
    const start = performance.now();
    batch.outputs = [];
    try {
      for (const input of batch.inputs) batch.outputs.push(this.#copy(await this.#job.run(input, this.#shared)));
    } catch (error) {
      batch.failure = { error };
      this.#left = 0;
    }
    const milliseconds = performance.now() - start;
    this.#pace.spentMs += milliseconds;
    // Batches grow gradually, so that a few quick inputs do not put many slow ones in one.
    if (batch.inputs.length > 0)
      this.#pace.msPerInput = Math.max(milliseconds / batch.inputs.length, this.#pace.msPerInput / 4);
  }

  /** A job of unknown length is taken to have twice as much ahead as behind it. */
  #workersWanted(): number {
    if (this.#isLarge) return this.#left - 1;
    if (this.#pace.spentMs < START_MS) return 0;
    const leftMs = Number.isFinite(this.#left) ? this.#left * this.#pace.msPerInput : 2 * this.#pace.spentMs;
    return Math.min(this.#left - 1, Math.floor(leftMs / START_MS));
  }

  async #sendOrders(): Promise<void> {
    const count = Math.min(this.#mostWorkers, Math.max(this.#workerCount, this.#workersWanted()));
    if (count === 0) return;
    const piscina = await this.#workers.start(count);
    // Empty orders hold a new worker's places until it has loaded the job, so that no short batch waits for that.
    const isShort = !this.#isLarge && this.#pace.msPerInput < START_MS;
    for (let held = isShort ? ORDERS_PER_WORKER * (count - this.#workerCount) : 0; held > 0; held--)
      void this.#order(piscina, { inputs: [] });
    this.#workerCount = count;
    // Near the end a second order would wait for its worker while the main thread had nothing to do.
    const mostOut = (): number => (this.#left > count + 1 ? ORDERS_PER_WORKER * count : count);
    while (this.#mayRead && this.#ordersOut < mostOut()) {
      const batch = this.#nextBatch();
      batch.delivery = this.#order(piscina, batch);
    }
  }

  async #order(piscina: Piscina, batch: Batch<Input, Output>): Promise<void> {
    this.#ordersOut++;
    try {
      if (!this.#sharedBytes) {
        const bytes = serialize(this.#shared);
        this.#sharedBytes = new Uint8Array(new SharedArrayBuffer(bytes.length));
        this.#sharedBytes.set(bytes);
      }
      const { module, name } = this.#job;
      const [shared, inputs] = [this.#sharedBytes, serialize(batch.inputs)];
      const order: Order = { id: this.#id, module, name, origin: this.#origin, shared, inputs };
      batch.outputs = deserialize(await piscina.run(order));
    } catch (error) {
      batch.refusal = messageOf(error);
    }
    this.#ordersOut--;
  }

  /**
   * What failed on a worker is done again here, so that an error has the class and the stack that it has on one thread.
   * So is the first input of a user's job, since module state that `create` sets is not on the workers.
   */
  async #review(batch: Batch<Input, Output>): Promise<void> {
    const { name } = this.#job;
    if (batch.refusal !== undefined) {
      await this.#doHere(batch);
      if (batch.failure || this.#mostWorkers === 0) return;
      process.emitWarning(`The job "${name}" goes on in one thread, since it failed in another: ${batch.refusal}`);
      this.#mostWorkers = 0;
    } else if (!this.#isChecked) {
      this.#isChecked = true;
      const again: Batch<Input, Output> = { inputs: batch.inputs.slice(0, 1) };
      await this.#doHere(again);
      if (again.failure) throw again.failure.error;
      if (isDeepStrictEqual(again.outputs, batch.outputs?.slice(0, 1))) return;
      throw new PluginError(
        `The job "${name}" gave two results for one input. It may depend on its input and \`shared\` alone.`,
      );
    }
  }
}
