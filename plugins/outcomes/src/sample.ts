import type { Run, StudyData } from "@delibera/core";
import { remembered, type Unit, type UnitValues } from "@delibera/stats";

/** The numbers of a deliberation's item, its replicate and the two together. They are the same in every condition. */
export type Place = Record<Unit | "run", number>;

const numberings = new WeakMap<StudyData, Record<keyof Place, Map<string, number>>>();

const numberIn = (numbers: Map<string, number>, name: string): number => remembered(numbers, name, () => numbers.size);

/** Tests pair and group by these numbers, since each subgroup's test goes through every deliberation. */
export function placeOf(run: Pick<Run, "item" | "replicate">, data: StudyData): Place {
  const numbers = remembered(numberings, data, () => ({ item: new Map(), replicate: new Map(), run: new Map() }));
  const [item, replicate] = [numberIn(numbers.item, run.item), numberIn(numbers.replicate, run.replicate)];
  return { item, replicate, run: numberIn(numbers.run, `${item} ${replicate}`) };
}

/** One deliberation's values, by measure. */
export interface Measured {
  place: Place;
  measures: Record<string, number | undefined>;
}

/** One more than the highest of some numbers. */
export function endOf(numbers: ArrayLike<number>): number {
  let end = 0;
  for (let at = 0; at < numbers.length; at++) if (numbers[at] >= end) end = numbers[at] + 1;
  return end;
}

/** The least and the greatest of some values, however many they are. */
export function extentOf(values: Iterable<number>): [lowest: number, highest: number] {
  let [lowest, highest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) [lowest, highest] = [Math.min(lowest, value), Math.max(highest, value)];
  return [lowest, highest];
}

/** How often each number comes. Past the end, none does. */
export function histogramOf(numbers: ArrayLike<number>): Int32Array {
  const counts = new Int32Array(endOf(numbers));
  for (let at = 0; at < numbers.length; at++) counts[numbers[at]]++;
  return counts;
}

/** Then no number comes twice, as is usual with one replicate. */
function rises(numbers: ArrayLike<number>): boolean {
  for (let at = 1; at < numbers.length; at++) if (numbers[at] <= numbers[at - 1]) return false;
  return true;
}

/** Each unit's mean, in the order in which the units first come. */
export function meansBy(units: ArrayLike<number>, values: ArrayLike<number>): UnitValues {
  if (rises(units)) return { units, values };
  const counts = histogramOf(units);
  const totals = new Float64Array(counts.length);
  for (let at = 0; at < units.length; at++) totals[units[at]] += values[at];
  const most = Math.min(units.length, counts.length);
  const [distinct, means] = [new Int32Array(most), new Float64Array(most)];
  let size = 0;
  for (let at = 0; at < units.length; at++) {
    const unit = units[at];
    if (counts[unit] === 0) continue;
    distinct[size] = unit;
    means[size++] = totals[unit] / counts[unit];
    counts[unit] = 0;
  }
  return { units: distinct.subarray(0, size), values: means.subarray(0, size) };
}

/** Each unit's value at its number. It is NaN, or past the end, for a unit that has none. */
export function byNumber({ units, values }: UnitValues): Float64Array {
  const spread = new Float64Array(endOf(units)).fill(Number.NaN);
  for (let at = 0; at < units.length; at++) spread[units[at]] = values[at];
  return spread;
}

/**
 * Some deliberations, read column by column. A subset takes its columns from the whole, which is many times faster than
 * going to each deliberation again. Columns are kept, so all entries must be in before one is read.
 */
export class Samples<Entry extends Measured = Measured> {
  readonly #columns = new Map<string, Int32Array | Float64Array>();
  readonly #samples = new Map<string, Sample>();

  constructor(private readonly source: Entry[] | Subset<Entry> = []) {}

  get entries(): Entry[] {
    const { source } = this;
    if (Array.isArray(source)) return source;
    const { entries } = source.whole;
    return source.rows.map((row) => entries[row]);
  }

  /** The rows that pass a test. */
  subsetWhere(keeps: (row: number) => boolean): Subset<Entry> {
    const { length } = Array.isArray(this.source) ? this.source : this.source.rows;
    const rows: number[] = [];
    for (let row = 0; row < length; row++) if (keeps(row)) rows.push(row);
    return { whole: this, rows };
  }

  numbers(key: keyof Place): Int32Array {
    return this.column(key, Int32Array, ({ place }) => place[key]);
  }

  /** A value is NaN where it is absent, and infinite where it is unknown. */
  values(measure: string): Float64Array {
    return this.column(`measure ${measure}`, Float64Array, ({ measures: { [measure]: value } }) =>
      Number.isNaN(value) ? Number.POSITIVE_INFINITY : (value ?? Number.NaN),
    );
  }

  /** It is empty when the measure is absent, or unknown anywhere. */
  of(measure: string): Sample {
    return remembered(this.#samples, measure, () => {
      const values = this.values(measure);
      const isKnown = !values.includes(Number.POSITIVE_INFINITY);
      const hasAll = isKnown && !values.includes(Number.NaN);
      const having = hasAll ? this : new Samples(this.subsetWhere((row) => isKnown && !Number.isNaN(values[row])));
      return new Sample(having, measure);
    });
  }

  protected column<Column extends Int32Array | Float64Array>(
    name: string,
    Type: new (length: number) => Column,
    read: (entry: Entry) => number,
  ): Column {
    const { source } = this;
    if (this.#columns.has(name)) return this.#columns.get(name) as Column;
    const column = new Type(Array.isArray(source) ? source.length : source.rows.length);
    if (Array.isArray(source)) for (let row = 0; row < column.length; row++) column[row] = read(source[row]);
    else {
      const [all, { rows }] = [source.whole.column(name, Type, read), source];
      for (let row = 0; row < column.length; row++) column[row] = all[rows[row]];
    }
    this.#columns.set(name, column);
    return column;
  }
}

export interface Subset<Entry extends Measured> {
  whole: Samples<Entry>;
  rows: number[];
}

/** One measure's values in the deliberations that have it. */
export class Sample {
  readonly values: Float64Array;
  readonly #means: Partial<Record<Unit, UnitValues>> = {};

  constructor(
    readonly runs: Samples,
    private readonly measure: string,
  ) {
    this.values = runs.values(measure);
  }

  /** In deliberations. */
  get size(): number {
    return this.values.length;
  }

  /** Those whose item, replicate or run has a number that passes a test. */
  where(key: keyof Place, keeps: (number: number) => boolean): Sample {
    const numbers = this.runs.numbers(key);
    const subset = this.runs.subsetWhere((row) => keeps(numbers[row]));
    return subset.rows.length === this.size ? this : new Sample(new Samples(subset), this.measure);
  }

  /** Each unit's mean, so that all weigh the same. Replicates are the units only where there is one item. */
  meansBy(unit: Unit): UnitValues {
    this.#means[unit] ??= meansBy(this.runs.numbers(unit), this.values);
    return this.#means[unit];
  }
}
