import { kernels, scratch } from "../dynamics/kernels.js";

/** Rows are gathered in blocks, which is several times as fast. */
const BLOCK = 256;

/** Sums of products of the variables over weighted rows. */
export class Products {
  readonly #size: number;
  /** With columns of zeros, since the kernel takes four at a time. */
  readonly #width: number;
  readonly #block: Float64Array;
  readonly #sums: Float64Array;
  #rows = 0;

  constructor(count: number) {
    this.#size = count;
    this.#width = 4 * Math.ceil(count / 4);
    this.#block = new Float64Array(this.#width * BLOCK);
    this.#sums = new Float64Array(this.#width ** 2);
  }

  /** Adds a row, with each value multiplied by `scale`. */
  add(row: Float64Array, scale: number): void {
    const block = this.#block;
    for (let variable = 0, at = this.#rows * this.#width; variable < row.length; variable++, at++)
      block[at] = scale * row[variable];
    if (++this.#rows === BLOCK) this.#flush();
  }

  /** The symmetric matrix of the rows added since the last call. */
  take(): Float64Array {
    this.#flush();
    const [sums, size, width] = [this.#sums, this.#size, this.#width];
    const whole = new Float64Array(size * size);
    for (let i = 0; i < size; i++)
      for (let j = i; j < size; j++) whole[i * size + j] = whole[j * size + i] = sums[i * width + j];
    sums.fill(0);
    return whole;
  }

  #flush(): void {
    const { block, sums } = scratch({ block: this.#block.length, sums: this.#sums.length });
    block.set(this.#block);
    sums.set(this.#sums);
    kernels.addCrossProducts(block.byteOffset, this.#rows, this.#width, sums.byteOffset);
    this.#sums.set(sums);
    this.#rows = 0;
  }
}
