import instantiate from "../../generated/kernels.js";

/** The `byteOffset` of an array from `scratch`. */
type Address = number;

/**
 * What assembly/kernels.ts exports. A row is twelve numbers: opinion, pull and change, each of four cells. `count` is
 * that of the distinct resamples, unless it says otherwise. `shares` has four numbers, and `shareStride` bytes lie
 * between those of two resamples.
 */
interface Kernels {
  memory: WebAssembly.Memory;
  /** From a row for each transition to one for each of the `count` patterns of a plan. */
  sumPatterns(parents: Address, steps: Address, count: number, series: Address, table: Address): void;
  /** From those to a row for each resample. */
  sumResamples(rows: Address, blockCount: number, count: number, table: Address, sums: Address): void;
  /** Adds the five products of each of `count` rows, times the shares. Each product is held as two parts. */
  addRowProducts(sums: Address, shares: Address, shareStride: number, count: number, into: Address): void;
  /** Each anchor less its cell's mean opinion, by cell and then resample. `reaches` are one over β. */
  solveOffsets(
    sums: Address,
    shares: Address,
    shareStride: number,
    count: number,
    alphas: Address,
    reaches: Address,
    offsets: Address,
  ): void;
  /** The repeats of the values that are not NaN. */
  countDetermined(values: Address, repeats: Address, count: number): number;
  /** The value of 0-based `rank` from the least, or with a `sign` of -1 from the greatest. `tail` has room for twice `rank + 2`. */
  fromEnd(values: Address, repeats: Address, count: number, rank: number, sign: number, tail: Address): number;
  /**
   * Adds the products of `size` columns, over their first `count` numbers, to the upper half of a square. The columns
   * lie `height` numbers apart. `count` is even, and `size` a multiple of 4.
   */
  addCrossProducts(columns: Address, height: number, count: number, size: number, sums: Address): void;
}

const CACHE_LINE = 8;

/** `scratch` makes it, and replaces it when its memory is too small. */
export let kernels: Kernels;

/** Arrays of these lengths in the kernels' memory. They hold anything at first, and last only until the next call. */
export function scratch<Name extends string>(lengths: Record<Name, number>): Record<Name, Float64Array> {
  const padded = (length: number): number => 8 * CACHE_LINE * Math.ceil(length / CACHE_LINE);
  let end = 0;
  for (const name in lengths) end += padded(lengths[name]);
  if (!kernels || kernels.memory.buffer.byteLength < end) {
    // Let go first, since each memory reserves gigabytes of address space, which a cluster may limit.
    kernels = undefined as never;
    kernels = instantiate(end) as unknown as Kernels;
  }
  const arrays = {} as Record<Name, Float64Array>;
  for (const name in lengths) {
    end -= padded(lengths[name]);
    arrays[name] = new Float64Array(kernels.memory.buffer, end, lengths[name]);
  }
  return arrays;
}
