import type { Run } from "@delibera/core";
import { type Estimate, jackknife } from "@delibera/stats";

/** What is taken to be independent. A study of one item has only its replicates, and speaks of that item alone. */
export type Unit = "item" | "replicate";

/** One measure's values in one condition. Every unit weighs the same, however many of its deliberations have a value. */
export class Sample {
  readonly #cells = new Map<string, { total: number; count: number }>();
  /** The last value of each replicate, which is its only one when there is one item. */
  readonly #replicates = new Map<string, number>();

  add({ item, replicate }: Pick<Run, "item" | "replicate">, value: number): void {
    const cell = this.#cells.get(item) ?? { total: 0, count: 0 };
    cell.total += value;
    cell.count++;
    this.#cells.set(item, cell);
    if (this.#cells.size === 1) this.#replicates.set(replicate, value);
  }

  means(unit: Unit): Map<string, number> {
    if (unit === "replicate") return this.#replicates;
    return new Map([...this.#cells].map(([item, { total, count }]) => [item, total / count]));
  }
}

/** Samples by measure. */
export class Samples {
  readonly #samples = new Map<string, Sample>();

  add(run: Pick<Run, "item" | "replicate">, measures: Record<string, number | undefined>): void {
    for (const name in measures) {
      const value = measures[name];
      if (value === undefined) continue;
      if (!this.#samples.has(name)) this.#samples.set(name, new Sample());
      this.#samples.get(name)?.add(run, value);
    }
  }

  /** Each unit's mean. It is empty when the measure is absent, or unknown (NaN) anywhere. */
  means(measure: string, unit: Unit): Map<string, number> {
    const means = this.#samples.get(measure)?.means(unit) ?? new Map<string, number>();
    return [...means.values()].some(Number.isNaN) ? new Map() : means;
  }
}

export function estimateMean(values: Iterable<number>, unit: Unit): Estimate {
  const estimate = jackknife(
    Array.from(values, (value) => [value, 1]),
    ([total, count]) => total / count,
  );
  return { ...estimate, reason: estimate.reason?.replace("items", `${unit}s`) ?? null };
}
