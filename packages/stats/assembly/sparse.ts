// The inner loop of the linear rules, in AssemblyScript. It is faster than JavaScript because it checks no index.
// A `usize` is an address or a length in bytes. src/kernels/even-rows.ts lays out the memory.

/** The previous opinions begin at address 0, and the lists of sources and of agents hold their addresses. */
function opinionAt(entry: usize): f64 {
  return load<f64>(load<u32>(entry));
}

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
    for (; edge + 12 < end; edge += 16) {
      const pair = opinionAt(edge) + load<f64>(load<u32>(edge, 4));
      total += pair + (load<f64>(load<u32>(edge, 8)) + load<f64>(load<u32>(edge, 12)));
    }
    if (degree & 2) {
      total = total + opinionAt(edge) + load<f64>(load<u32>(edge, 4));
      edge += 8;
    }
    if (degree & 1) total += opinionAt(edge);
    edge = end;
    const own = opinionAt(agents + row);
    store<f64>(next + load<u32>(agents + row), own + alpha * (total / <f64>degree - own));
  }
}
