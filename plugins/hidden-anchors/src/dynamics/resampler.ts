import { sum } from "@delibera/stats";
import { kernels, scratch } from "./kernels.js";
import { COUNT, MEAN_X, MEANS, type Moments, PRODUCTS } from "./moments.js";
import type { ResamplingPlan } from "./resampling-plan.js";
import type { Steps } from "./steps.js";

/** The kernels take this many cells at once, with three series for each. */
const CELLS = 4;
const ROW = 3 * CELLS;

function scratchFor({ stepCount, repeats, rows, parents }: ResamplingPlan) {
  const { length } = repeats;
  return scratch({
    parents: parents.length,
    steps: parents.length,
    rows: Math.ceil(rows.length / 2),
    repeats: length,
    series: ROW * stepCount,
    table: ROW * (parents.length + 1),
    sums: ROW * length,
    shares: CELLS * length,
    ones: CELLS,
    byStep: 2 * PRODUCTS * stepCount,
    ofMeans: 2 * PRODUCTS * length,
    alphas: length,
    betas: length,
    reaches: length,
    offsets: CELLS * length,
    tail: 2 * Math.ceil(0.025 * sum(repeats)) + 4,
  });
}

/** One run's sums over every distinct resample, in the kernels' memory. Only the latest instance may be used. */
export class Resampler {
  readonly arrays: ReturnType<typeof scratchFor>;
  readonly #steps: Steps;
  readonly #means: Float64Array;
  readonly #plan: ResamplingPlan;
  readonly #count: number;
  #shareStride = 0;

  constructor(steps: Steps, { means }: Moments, plan: ResamplingPlan) {
    this.#steps = steps;
    this.#means = means;
    this.#plan = plan;
    this.#count = plan.repeats.length;
    this.arrays = scratchFor(plan);
    for (const name of ["parents", "steps", "rows", "repeats"] as const)
      new Int32Array(kernels.memory.buffer, this.arrays[name].byteOffset).set(plan[name]);
  }

  /** Each resample's products of these cells' series, raw and then as far as their means explain them. */
  productsOf(cells: readonly number[], raw: Float64Array, ofMeans: Float64Array): void {
    const { series, sums, shares, ones, byStep, ofMeans: parts } = this.arrays;
    const { stepCount } = this.#plan;
    ones.fill(1);
    byStep.fill(0);
    parts.fill(0);
    for (let first = 0; first < cells.length; first += CELLS) {
      this.#sumCells(cells, first);
      kernels.addRowProducts(sums.byteOffset, shares.byteOffset, this.#shareStride, this.#count, parts.byteOffset);
      kernels.addRowProducts(series.byteOffset, ones.byteOffset, 0, stepCount, byStep.byteOffset);
    }
    for (let step = 0, at = 0; step < stepCount; step++)
      for (let k = 0; k < PRODUCTS; k++, at += 2) series[ROW * step + k] = byStep[at] + byStep[at + 1];
    this.#sumSeries();
    for (let resample = 0, at = 0; resample < this.#count; resample++) {
      for (let k = 0; k < PRODUCTS; k++, at++) {
        raw[at] = sums[ROW * resample + k];
        ofMeans[at] = parts[2 * at] + parts[2 * at + 1];
      }
    }
  }

  /** Writes the intervals of the anchors of one agent's cells, from `alphas` and that agent's `reaches`. */
  anchorIntervals(cells: readonly number[], into: Float64Array): void {
    const { sums, shares, alphas, reaches, offsets } = this.arrays;
    const count = this.#count;
    for (let first = 0; first < cells.length; first += CELLS) {
      this.#sumCells(cells, first);
      const [from, to] = [sums.byteOffset, offsets.byteOffset];
      kernels.solveOffsets(
        from,
        shares.byteOffset,
        this.#shareStride,
        count,
        alphas.byteOffset,
        reaches.byteOffset,
        to,
      );
      for (const [lane, cell] of cells.slice(first, first + CELLS).entries())
        this.interval(offsets.subarray(lane * count), into, cell, this.#means[cell * MEANS + MEAN_X]);
    }
  }

  /** How many resamples have a value that is not NaN. `values` must lie in `arrays`. */
  countDetermined(values: Float64Array): number {
    return kernels.countDetermined(values.byteOffset, this.arrays.repeats.byteOffset, this.#count);
  }

  /** Writes the 95% percentile interval of `centre` plus those values as the pair `index`, and returns their count. */
  interval(values: Float64Array, into: Float64Array, index: number, centre = 0): number {
    const { repeats, tail } = this.arrays;
    const count = this.countDetermined(values);
    const fromEnd = (rank: number, sign: number): number =>
      centre + kernels.fromEnd(values.byteOffset, repeats.byteOffset, this.#count, rank, sign, tail.byteOffset);
    into[2 * index] = count > 0 ? fromEnd(Math.floor(0.025 * count), 1) : Number.NaN;
    into[2 * index + 1] = count > 0 ? fromEnd(count - 1 - Math.floor(0.975 * count), -1) : Number.NaN;
    return count;
  }

  #sumSeries(): void {
    const { parents, steps, rows, series, table, sums } = this.arrays;
    const patterns = this.#plan.parents.length;
    kernels.sumPatterns(parents.byteOffset, steps.byteOffset, patterns, series.byteOffset, table.byteOffset);
    kernels.sumResamples(rows.byteOffset, this.#plan.blockCount, this.#count, table.byteOffset, sums.byteOffset);
  }

  /** Sums the four cells from `first` on. Opinions are taken about their mean, which keeps the cancellation small. */
  #sumCells(cells: readonly number[], first: number): void {
    const { before, pull, change } = this.#steps;
    const { series } = this.arrays;
    const means = this.#means;
    const lanes = Math.min(CELLS, cells.length - first);
    this.#findShares(cells, first, lanes);
    series.fill(0);
    for (let step = 0; step < change.length; step++) {
      const x = before[step];
      const u = pull[step];
      const y = change[step];
      for (let lane = 0, at = ROW * step; lane < lanes; lane++, at++) {
        const cell = cells[first + lane];
        if (Number.isNaN(y[cell])) continue;
        series[at] = means[cell * MEANS + MEAN_X] - x[cell];
        series[at + CELLS] = u[cell];
        series[at + 2 * CELLS] = y[cell];
      }
    }
    this.#sumSeries();
  }

  /** A share is one over the number of a cell's transitions in a resample, or 0 where it has none. */
  #findShares(cells: readonly number[], first: number, lanes: number): void {
    const { change } = this.#steps;
    const { series, sums, shares } = this.arrays;
    let hasGaps = false;
    for (let lane = 0; lane < lanes; lane++)
      hasGaps ||= this.#means[cells[first + lane] * MEANS + COUNT] < change.length;
    this.#shareStride = hasGaps ? 8 * CELLS : 0;
    if (!hasGaps) {
      for (let lane = 0; lane < CELLS; lane++) shares[lane] = 1 / change.length;
      return;
    }
    series.fill(0);
    for (let step = 0; step < change.length; step++) {
      for (let lane = 0; lane < lanes; lane++)
        series[ROW * step + lane] = Number(!Number.isNaN(change[step][cells[first + lane]]));
    }
    this.#sumSeries();
    for (let resample = 0; resample < this.#count; resample++) {
      for (let lane = 0; lane < CELLS; lane++)
        shares[CELLS * resample + lane] = sums[ROW * resample + lane] && 1 / sums[ROW * resample + lane];
    }
  }
}
