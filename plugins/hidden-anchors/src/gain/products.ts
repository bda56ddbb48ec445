import { kernels, scratch } from "../dynamics/kernels.js";

/** The kernel passes over its rows many times, so it is given as many as stay in the processor's cache. */
const BLOCK = 256;

/** Sums of products of the variables over rows. */
export class Products {
  readonly #size: number;
  /** With columns of zeros, since the kernel takes four at a time. */
  readonly #width: number;
  readonly #sums: Float64Array;

  constructor(count: number) {
    this.#size = count;
    this.#width = 4 * Math.ceil(count / 4);
    this.#sums = new Float64Array(this.#width ** 2);
  }

  /** Adds `count` rows. `write` sets every variable of each, at `variable * height + row`. */
  add(count: number, write: (columns: Float64Array, height: number) => void): void {
    const width = this.#width;
    const height = count + (count % 2);
    const { columns, sums } = scratch({ columns: height * width, sums: this.#sums.length });
    for (let last = height - 1; height > count && last < columns.length; last += height) columns[last] = 0;
    write(columns.fill(0, this.#size * height), height);
    sums.set(this.#sums);
    for (let row = 0; row < height; row += BLOCK)
      kernels.addCrossProducts(
        columns.byteOffset + 8 * row,
        height,
        Math.min(BLOCK, height - row),
        width,
        sums.byteOffset,
      );
    this.#sums.set(sums);
  }

  /** The symmetric matrix of the rows added so far. */
  matrix(): Float64Array {
    const [sums, size, width] = [this.#sums, this.#size, this.#width];
    const whole = new Float64Array(size * size);
    for (let i = 0; i < size; i++)
      for (let j = i; j < size; j++) whole[i * size + j] = whole[j * size + i] = sums[i * width + j];
    return whole;
  }
}
