import type { Run } from "@delibera/core";
import { mean, sum, type Unit } from "@delibera/stats";

/** One measure's values in one condition, by item and then by replicate. */
export type Sample = ReadonlyMap<string, ReadonlyMap<string, number>>;

export const sizeOf = (sample: Sample): number => sum([...sample.values()].map(({ size }) => size));

/** Samples by measure. */
export class Samples {
  readonly #samples = new Map<string, Map<string, Map<string, number>>>();
  readonly #unknown = new Set<string>();

  add({ item, replicate }: Pick<Run, "item" | "replicate">, measures: Record<string, number | undefined>): void {
    for (const name in measures) {
      const value = measures[name];
      if (value === undefined) continue;
      if (Number.isNaN(value)) this.#unknown.add(name);
      const sample = this.#samples.get(name) ?? new Map<string, Map<string, number>>();
      sample.set(item, (sample.get(item) ?? new Map<string, number>()).set(replicate, value));
      this.#samples.set(name, sample);
    }
  }

  /** It is empty when the measure is absent, or unknown (NaN) anywhere. */
  of(measure: string): Sample {
    return (!this.#unknown.has(measure) && this.#samples.get(measure)) || new Map();
  }
}

/** Each unit's mean, so that all weigh the same. Replicates are the units only where there is one item. */
export function unitMeans(sample: Sample, unit: Unit): Map<string, number> {
  if (unit === "replicate") return new Map([...sample.values()].flatMap((values) => [...values]));
  return new Map([...sample].map(([item, values]) => [item, mean([...values.values()]) as number]));
}
