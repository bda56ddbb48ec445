// The inner loops of the bootstrap and of the anchor test, in AssemblyScript, for its vector instructions.
// A `usize` is an address or a length in bytes, and a `v128` holds two numbers. src/dynamics/kernels.ts describes each.

/** Twelve numbers: opinion, pull and change, each of four cells. */
const ROW: usize = 96;

function plus(total: v128, first: v128, second: v128): v128 {
  return f64x2.add(total, f64x2.mul(first, second));
}

function addAt(address: usize, value: v128): void {
  v128.store(address, f64x2.add(v128.load(address), value));
}

export function sumPatterns(parents: usize, steps: usize, count: usize, series: usize, table: usize): void {
  memory.fill(table, 0, ROW);
  for (let row: usize = 0; row < count; row++) {
    const parent = table + ROW * load<u32>(parents + 4 * row);
    const step = series + ROW * load<u32>(steps + 4 * row);
    const to = table + ROW * (row + 1);
    v128.store(to, f64x2.add(v128.load(parent), v128.load(step)));
    v128.store(to, f64x2.add(v128.load(parent, 16), v128.load(step, 16)), 16);
    v128.store(to, f64x2.add(v128.load(parent, 32), v128.load(step, 32)), 32);
    v128.store(to, f64x2.add(v128.load(parent, 48), v128.load(step, 48)), 48);
    v128.store(to, f64x2.add(v128.load(parent, 64), v128.load(step, 64)), 64);
    v128.store(to, f64x2.add(v128.load(parent, 80), v128.load(step, 80)), 80);
  }
}

export function sumResamples(rows: usize, blockCount: usize, count: usize, table: usize, sums: usize): void {
  for (let to = sums, last = sums + ROW * count; to < last; to += ROW) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    for (const end = rows + 4 * blockCount; rows < end; rows += 4) {
      const row = table + ROW * load<u32>(rows);
      a = f64x2.add(a, v128.load(row));
      b = f64x2.add(b, v128.load(row, 16));
      c = f64x2.add(c, v128.load(row, 32));
      d = f64x2.add(d, v128.load(row, 48));
      e = f64x2.add(e, v128.load(row, 64));
      f = f64x2.add(f, v128.load(row, 80));
    }
    v128.store(to, a);
    v128.store(to, b, 16);
    v128.store(to, c, 32);
    v128.store(to, d, 48);
    v128.store(to, e, 64);
    v128.store(to, f, 80);
  }
}

export function addRowProducts(sums: usize, shares: usize, shareStride: usize, count: usize, into: usize): void {
  for (const last = sums + ROW * count; sums < last; sums += ROW, shares += shareStride, into += 80) {
    const z = v128.load(sums);
    const z2 = v128.load(sums, 16);
    const u = v128.load(sums, 32);
    const u2 = v128.load(sums, 48);
    const y = v128.load(sums, 64);
    const y2 = v128.load(sums, 80);
    const meanZ = f64x2.mul(v128.load(shares), z);
    const meanZ2 = f64x2.mul(v128.load(shares, 16), z2);
    const meanU = f64x2.mul(v128.load(shares), u);
    const meanU2 = f64x2.mul(v128.load(shares, 16), u2);
    addAt(into, plus(f64x2.mul(meanZ, z), meanZ2, z2));
    addAt(into + 16, plus(f64x2.mul(meanZ, u), meanZ2, u2));
    addAt(into + 32, plus(f64x2.mul(meanZ, y), meanZ2, y2));
    addAt(into + 48, plus(f64x2.mul(meanU, u), meanU2, u2));
    addAt(into + 64, plus(f64x2.mul(meanU, y), meanU2, y2));
  }
}

export function solveOffsets(
  sums: usize,
  shares: usize,
  shareStride: usize,
  count: usize,
  alphas: usize,
  reaches: usize,
  offsets: usize,
): void {
  const zero = f64x2.splat(0);
  const undetermined = f64x2.splat(f64.NaN);
  const width: usize = 8 * count;
  for (let at: usize = 0; at < width; at += 8, sums += ROW, shares += shareStride) {
    const alpha = v128.load64_splat(alphas + at);
    const reach = v128.load64_splat(reaches + at);
    for (let pair: usize = 0, to = offsets + at; pair < 32; pair += 16, to += 2 * width) {
      const pull = v128.load(sums + pair, 32);
      const share = v128.load(shares + pair);
      // With no pull, an undetermined α does not matter.
      const pulled = v128.and(f64x2.mul(alpha, pull), f64x2.ne(pull, zero));
      const way = f64x2.sub(f64x2.mul(f64x2.sub(v128.load(sums + pair, 64), pulled), reach), v128.load(sums + pair));
      const offset = v128.bitselect(f64x2.mul(share, way), undetermined, f64x2.gt(share, zero));
      v128.store64_lane(to, offset, 0);
      v128.store64_lane(to + width, offset, 1);
    }
  }
}

export function countDetermined(values: usize, repeats: usize, count: usize): i32 {
  let total = 0;
  for (let index: usize = 0; index < count; index++)
    total += select(0, load<i32>(repeats + 4 * index), Number.isNaN(load<f64>(values + 8 * index)));
  return total;
}

export function fromEnd(values: usize, repeats: usize, count: usize, rank: usize, sign: f64, room: usize): f64 {
  // The tail holds the least values so far, in order and with their repeats. As many of -∞ lie before it.
  const width: usize = 16 * (rank / 2 + 1);
  const tail = room + width;
  for (let at: usize = 0; at < width; at += 16) {
    v128.store(room + at, f64x2.splat(f64.NEGATIVE_INFINITY));
    v128.store(tail + at, f64x2.splat(f64.POSITIVE_INFINITY));
  }
  let limit = f64.POSITIVE_INFINITY;
  for (let index: usize = 0; index < count; index++) {
    const value = sign * load<f64>(values + 8 * index);
    if (!(value < limit)) continue;
    // An insertion with no branch on its place, which could not be predicted.
    const shift = min<usize>(width, 8 * load<u32>(repeats + 4 * index));
    const both = f64x2.splat(value);
    for (let at = tail + width - 16; at >= tail; at -= 16)
      v128.store(at, f64x2.pmin(v128.load(at), f64x2.pmax(v128.load(at - shift), both)));
    limit = load<f64>(tail + 8 * rank);
  }
  return sign * limit;
}

function addBoth(address: usize, value: v128): void {
  store<f64>(address, load<f64>(address) + f64x2.extract_lane(value, 0) + f64x2.extract_lane(value, 1));
}

export function addCrossProducts(columns: usize, height: usize, count: usize, size: usize, sums: usize): void {
  const stride: usize = 8 * height;
  for (let i: usize = 0; i < size; i += 2) {
    for (let j = i & ~3; j < size; j += 4) {
      let a = f64x2.splat(0);
      let a2 = a;
      let b = a;
      let b2 = a;
      let c = a;
      let c2 = a;
      let d = a;
      let d2 = a;
      let right = columns + stride * j;
      for (let left = columns + stride * i, end = left + 8 * count; left < end; left += 16, right += 16) {
        const first = v128.load(left);
        const second = v128.load(left + stride);
        let value = v128.load(right);
        a = plus(a, value, first);
        a2 = plus(a2, value, second);
        value = v128.load(right + stride);
        b = plus(b, value, first);
        b2 = plus(b2, value, second);
        value = v128.load(right + 2 * stride);
        c = plus(c, value, first);
        c2 = plus(c2, value, second);
        value = v128.load(right + 3 * stride);
        d = plus(d, value, first);
        d2 = plus(d2, value, second);
      }
      const to = sums + 8 * (i * size + j);
      const below = to + 8 * size;
      addBoth(to, a);
      addBoth(to + 8, b);
      addBoth(to + 16, c);
      addBoth(to + 24, d);
      addBoth(below, a2);
      addBoth(below + 8, b2);
      addBoth(below + 16, c2);
      addBoth(below + 24, d2);
    }
  }
}
