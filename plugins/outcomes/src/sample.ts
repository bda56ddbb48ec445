import type { Run, StudyData } from "@delibera/core";
import type { Unit, UnitValues } from "@delibera/stats";

/** The numbers of a deliberation's item, its replicate and the two together. They are the same in every condition. */
export type Place = Record<Unit | "run", number>;

const numberings = new WeakMap<StudyData, Record<keyof Place, Map<string, number>>>();

function numberIn(numbers: Map<string, number>, name: string): number {
  if (!numbers.has(name)) numbers.set(name, numbers.size);
  return numbers.get(name) as number;
}

/** Tests pair and group by these numbers, since each subgroup's test goes through every deliberation. */
export function placeOf(run: Pick<Run, "item" | "replicate">, data: StudyData): Place {
  const numbers = numberings.get(data) ?? { item: new Map(), replicate: new Map(), run: new Map() };
  numberings.set(data, numbers);
  const [item, replicate] = [numberIn(numbers.item, run.item), numberIn(numbers.replicate, run.replicate)];
  return { item, replicate, run: numberIn(numbers.run, `${item} ${replicate}`) };
}

/** One deliberation's values, by measure. */
export interface Measured {
  place: Place;
  measures: Record<string, number | undefined>;
}

/** How many of the entries have each number. Past the end, none has. */
export function countBy(entries: readonly Measured[], key: keyof Place): Int32Array {
  let end = 0;
  for (const { place } of entries) end = Math.max(end, place[key] + 1);
  const counts = new Int32Array(end);
  for (const { place } of entries) counts[place[key]]++;
  return counts;
}

/** Each unit's mean, in the order in which the units first come. */
export function meansBy(units: readonly number[], values: readonly number[]): UnitValues {
  const slotAfter = new Int32Array(units.reduce((end, unit) => Math.max(end, unit + 1), 0));
  const [distinct, totals, counts]: number[][] = [[], [], []];
  for (let at = 0; at < units.length; at++) {
    const slot = slotAfter[units[at]] - 1;
    if (slot >= 0) {
      totals[slot] += values[at];
      counts[slot]++;
    } else {
      slotAfter[units[at]] = distinct.push(units[at]);
      totals.push(values[at]);
      counts.push(1);
    }
  }
  const isGrouped = distinct.length < units.length;
  return { units: distinct, values: isGrouped ? totals.map((total, slot) => total / counts[slot]) : totals };
}

/** Each unit's value at its number. It is NaN, or past the end, for a unit that has none. */
export function byNumber({ units, values }: UnitValues): Float64Array {
  const spread = new Float64Array(units.reduce((end, unit) => Math.max(end, unit + 1), 0)).fill(Number.NaN);
  for (let at = 0; at < units.length; at++) spread[units[at]] = values[at];
  return spread;
}

/** One measure's values in the deliberations that have it. */
export class Sample {
  readonly entries: Measured[] = [];
  readonly values: number[] = [];
  readonly #means: Partial<Record<Unit, UnitValues>> = {};

  constructor(all: readonly Measured[], measure: string | number) {
    for (const entry of all) {
      const value = entry.measures[measure];
      if (value === undefined) continue;
      this.entries.push(entry);
      this.values.push(value);
    }
  }

  /** In deliberations. */
  get size(): number {
    return this.entries.length;
  }

  /** Each unit's mean, so that all weigh the same. Replicates are the units only where there is one item. */
  meansBy(unit: Unit): UnitValues {
    this.#means[unit] ??= meansBy(
      this.entries.map(({ place }) => place[unit]),
      this.values,
    );
    return this.#means[unit];
  }
}

/** Samples by measure. Each is made when it is first read, so all entries must be in by then. */
export class Samples<Entry extends Measured = Measured> {
  readonly #samples = new Map<string, Sample>();

  constructor(readonly entries: Entry[] = []) {}

  /** It is empty when the measure is absent, or unknown (NaN) anywhere. */
  of(measure: string): Sample {
    if (!this.#samples.has(measure)) {
      const sample = new Sample(this.entries, measure);
      this.#samples.set(measure, sample.values.includes(Number.NaN) ? new Sample([], measure) : sample);
    }
    return this.#samples.get(measure) as Sample;
  }
}
