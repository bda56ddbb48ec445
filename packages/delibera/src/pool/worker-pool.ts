import { availableParallelism } from "node:os";
import { join } from "node:path";
import { InputError, type MapOptions, type Pool, type PoolJob } from "@delibera/core";
import type { Piscina } from "piscina";
import { PACKAGE_ROOT } from "../package-root.js";
import { Mapping, ORDERS_PER_WORKER, type Workers } from "./mapping.js";

/** Idle workers hold memory, and the next job may be about to begin. */
const IDLE_MS = 1000;

export function threadsFrom(given: number | undefined, variable = process.env.DELIBERA_THREADS): number {
  const threads = given ?? (variable ? Number(variable) : availableParallelism());
  if (Number.isInteger(threads) && threads >= 1) return threads;
  const what = given === undefined ? `DELIBERA_THREADS is "${variable}"` : `threads is ${JSON.stringify(given)}`;
  throw new InputError(`${what}. Expected a whole number, 1 or more.`);
}

/** Starts its workers when a job needs them, and ends them when none does. `threads` counts the caller's own. */
export class WorkerPool implements Pool {
  readonly #workers: Workers;
  #piscina?: Promise<Piscina>;
  #mappings = 0;
  #idle?: NodeJS.Timeout;

  constructor(threads?: number) {
    this.#workers = {
      paces: new Map(),
      most: threadsFrom(threads) - 1,
      start: (count) => (this.#piscina ??= this.#start(count)),
    };
  }

  async *map<Input, Output, Shared>(
    job: PoolJob<Input, Output, Shared>,
    inputs: Iterable<Input>,
    options: MapOptions<Shared> = {},
  ): AsyncIterable<Output> {
    const mapping = new Mapping(job, inputs, options, this.#workers);
    clearTimeout(this.#idle);
    this.#mappings++;
    try {
      yield* mapping.outputs();
    } finally {
      if (--this.#mappings === 0 && this.#piscina)
        this.#idle = setTimeout(() => this.#stop(), mapping.isCutShort ? 0 : IDLE_MS).unref();
    }
  }

  async #start(count: number): Promise<Piscina> {
    const { Piscina } = await import("piscina");
    const piscina = new Piscina({
      filename: join(PACKAGE_ROOT, "dist/pool.worker.js"),
      minThreads: count,
      maxThreads: this.#workers.most,
      idleTimeout: IDLE_MS,
      concurrentTasksPerWorker: ORDERS_PER_WORKER,
      recordTiming: false,
      // Flags such as --input-type and --require are meant for the user's program alone.
      execArgv: [],
    });
    // A worker that fails while it is idle has lost no work.
    return piscina.on("error", () => {});
  }

  #stop(): void {
    this.#piscina?.then((piscina) => piscina.destroy()).catch(() => {});
    this.#piscina = undefined;
    this.#workers.paces.clear();
  }
}
