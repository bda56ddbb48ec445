import { zeros } from "../dynamics/zeros.js";
import type { Variables } from "./variables.js";

/** One run's values at one revision, by variable and then cell. */
export interface Revision {
  /** `next`, `seen` and `remembered`. */
  answers: Float64Array[];
  rule: Float64Array[];
  /** What `elsewhere` is the mean of. */
  shared: Float64Array[];
  /** `earlier` and `start`, before their means are taken off. */
  instruments: Float64Array[];
}

/** The rows of one revision of an item, run after run. A group is one agent's rows of one dimension. */
export interface StepRows {
  revisions: Revision[];
  /** Where the rows of each revision end. */
  ends: number[];
  /** By row. A scale is the factor that evens out the row's noise. */
  cells: number[];
  groups: number[];
  scales: Float64Array;
  /** The rows in each group. */
  counts: Float64Array;
}

/** Writes the rows a variable at a time, since short loops over the variables of each row take several times as long. */
export class RowWriter {
  readonly #rows: StepRows;
  readonly #into: Float64Array;
  readonly #height: number;
  /** The variable at hand, by row, and its totals by group. */
  readonly #values: Float64Array;
  readonly #totals: Float64Array;

  constructor(rows: StepRows, into: Float64Array, height: number) {
    this.#rows = rows;
    this.#into = into;
    this.#height = height;
    this.#values = zeros(rows.cells.length);
    this.#totals = zeros(rows.counts.length);
  }

  /** Answers are taken from their centre, so that the sums keep their precision on a scale far from 0. */
  write(
    { next, constant, seen, remembered, rule, shared, elsewhere, earlier, start }: Variables,
    centre: number,
  ): void {
    this.#values.fill(1);
    this.#put(constant, 0);
    for (const [k, variable] of [next, ...seen, ...remembered].entries())
      this.#take("answers", k).#put(variable, centre);
    for (const [k, variable] of rule.entries()) this.#take("rule", k).#put(variable, 0);
    for (const [k, variable] of elsewhere.entries()) {
      this.#take("shared", k).#total();
      if (k < shared.length) this.#putMean(shared[k], 0, centre);
      this.#putMean(variable, 1, k < shared.length ? centre : 0);
    }
    for (const [k, variable] of [...earlier, ...start].entries())
      this.#take("instruments", k).#total().#putDeviation(variable);
  }

  #take(part: keyof Revision, k: number): this {
    const { revisions, ends, cells } = this.#rows;
    const values = this.#values;
    for (let run = 0, row = 0; run < revisions.length; run++) {
      const byCell = revisions[run][part][k];
      for (const end = ends[run]; row < end; row++) values[row] = byCell[cells[row]];
    }
    return this;
  }

  #total(): this {
    const { groups } = this.#rows;
    const values = this.#values;
    const totals = this.#totals.fill(0);
    for (let row = 0; row < groups.length; row++) totals[groups[row]] += values[row];
    return this;
  }

  #put(variable: number, centre: number): void {
    const { scales } = this.#rows;
    const values = this.#values;
    const into = this.#into;
    for (let row = 0, first = variable * this.#height; row < scales.length; row++)
      into[first + row] = scales[row] * (values[row] - centre);
  }

  /** The group's mean or, where `leftOut` is 1, that of its other rows. */
  #putMean(variable: number, leftOut: 0 | 1, centre: number): void {
    const { groups, scales, counts } = this.#rows;
    const values = this.#values;
    const totals = this.#totals;
    const into = this.#into;
    for (let row = 0, first = variable * this.#height; row < scales.length; row++) {
      const mean = (totals[groups[row]] - leftOut * values[row]) / (counts[groups[row]] - leftOut);
      into[first + row] = scales[row] * (mean - centre);
    }
  }

  #putDeviation(variable: number): void {
    const { groups, counts } = this.#rows;
    const values = this.#values;
    const totals = this.#totals;
    for (let row = 0; row < groups.length; row++) values[row] -= totals[groups[row]] / counts[groups[row]];
    this.#put(variable, 0);
  }
}
