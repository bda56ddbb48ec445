/** A function that any thread can find again, by its module and its name. */
export interface PoolJob<Input = never, Output = unknown, Shared = never> {
  module: string;
  name: string;
  run(input: Input, shared: Shared): Output | Promise<Output>;
}

export interface MapOptions<Shared> {
  /** The job's second argument. It is sent to each thread once, and is the same object for all its inputs there. */
  shared?: Shared;
  /** The inputs are known to take long, so threads start at once and not only after the first few have. */
  isLarge?: boolean;
}

/** Spreads a job over threads, where that pays. */
export interface Pool {
  /** Gives the outputs in the inputs' order, and reads the inputs only a little ahead. */
  map<Input, Output, Shared = undefined>(
    job: PoolJob<Input, Output, Shared>,
    inputs: Iterable<Input>,
    options?: MapOptions<Shared>,
  ): AsyncIterable<Output>;
}

/** Global, since a plugin's package may bring its own copy of Delibera. */
function definedJobs(): Map<string, PoolJob> {
  const holder = globalThis as Record<symbol, Map<string, PoolJob>>;
  const key = Symbol.for("delibera.jobs");
  holder[key] ??= new Map();
  return holder[key];
}

/**
 * Call it at the top level of a module, with `import.meta.url`: a thread imports that module to find the job. `run` may
 * depend on its arguments alone, and must not change them. They and its result must be plain data.
 */
export function defineJob<Input, Output, Shared = undefined>(
  module: string,
  name: string,
  run: (input: Input, shared: Shared) => Output | Promise<Output>,
): PoolJob<Input, Output, Shared> {
  const job = { module, name, run };
  definedJobs().set(`${module}#${name}`, job);
  return job;
}

export function findJob(module: string, name: string): PoolJob | undefined {
  return definedJobs().get(`${module}#${name}`);
}

/** A pool with no thread but the caller's. */
export const inProcess: Pool = {
  async *map(job, inputs, options) {
    for (const input of inputs) yield job.run(input, options?.shared as never);
  },
};
