// The inner loop of the linear rules, in AssemblyScript. It is faster than JavaScript because it checks no index.
// A `usize` is an address or a length in bytes. src/kernels/even-rows.ts lays out the memory.

/** `x + alpha (m - x)` for each row's agent, where `m` is the plain mean of its sources. */
export function moveEven(
  rowCount: usize,
  agents: usize,
  offsets: usize,
  sources: usize,
  next: usize,
  alpha: f64,
): void {
  let edge = sources;
  for (let row: usize = 0; row < 4 * rowCount; row += 4) {
    const end = sources + 4 * load<u32>(offsets + row, 4);
    const degree = <i32>((end - edge) >> 2);
    if (degree === 0) continue;
    let total: f64 = 0;
    for (; edge + 12 < end; edge += 16) total += heard(edge) + heard(edge + 4) + (heard(edge + 8) + heard(edge + 12));
    for (; edge < end; edge += 4) total += heard(edge);
    const slot = 8 * load<u32>(agents + row);
    const own = load<f64>(slot);
    store<f64>(next + slot, own + alpha * (total / <f64>degree - own));
  }
}

/** The previous opinions begin at address 0. */
function heard(edge: usize): f64 {
  return load<f64>(8 * load<u32>(edge));
}
