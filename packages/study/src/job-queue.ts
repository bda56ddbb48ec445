// The order in which jobs start, and how many run at once.
import type { PlannedCondition } from "@delibera/scenario";
import { groupBy } from "@delibera/stats";

/**
 * How many deliberations to hold in memory. Conditions wait on shared calls, so too few would idle the cap, and would
 * leave a local server little to group by model. Too many only keep prompts alive, which slows garbage collection.
 */
export function windowFor(concurrency: number, conditionCount: number): number {
  return Math.max(128, concurrency * Math.min(16, conditionCount + 1));
}

/** Simulated models answer at once, so more deliberations than fill the slots would only crowd memory and the caches. */
export function simulatedWindowFor(concurrency: number, conditions: readonly PlannedCondition[]): number {
  return Math.ceil(concurrency / Math.max(1, ...conditions.map(({ protocol }) => protocol.agents.length)));
}

/** Its multiples, modulo 1, spread evenly however many of them are taken. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Hands out each job once, with its place in the list. */
export class JobQueue<Entry> {
  readonly #taken = new Set<number>();
  #next = 0;
  #spreadCount = 0;
  /** The places of the jobs of each condition, from the last. */
  #byCondition?: number[][];

  constructor(
    private readonly jobs: readonly Entry[],
    private readonly conditionOf: (job: Entry) => string,
  ) {}

  take(): [order: number, job: Entry] | undefined {
    while (this.#taken.has(this.#next)) this.#next++;
    return this.#next < this.jobs.length ? [this.#next, this.jobs[this.#next++]] : undefined;
  }

  /** Takes the given conditions in turn, and items from all over the list. */
  takeSpread(conditions: Pick<ReadonlySet<string>, "has">): [order: number, job: Entry] | undefined {
    const conditionOf = (order: number): string => this.conditionOf(this.jobs[order]);
    this.#byCondition ??= [
      ...groupBy(
        [...this.jobs.keys()].filter((order) => conditions.has(conditionOf(order))).reverse(),
        conditionOf,
      ).values(),
    ];
    while (this.#byCondition.length > 0) {
      const orders = this.#byCondition.shift() as number[];
      while (orders.length > 0) {
        const [order] = orders.splice(Math.floor(((this.#spreadCount++ * GOLDEN_RATIO) % 1) * orders.length), 1);
        if (order < this.#next) continue;
        this.#byCondition.push(orders);
        this.#taken.add(order);
        return [order, this.jobs[order]];
      }
    }
    return this.take();
  }
}
