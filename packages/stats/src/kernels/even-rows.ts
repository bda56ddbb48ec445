import instantiate from "../../generated/sparse.js";
import type { KernelStep, Rows } from "./rows.js";

/** What assembly/sparse.ts exports. The lists are given by their addresses in `memory`. */
interface Kernel {
  memory: WebAssembly.Memory;
  moveEven(rowCount: number, agents: number, offsets: number, sources: number, next: number, alpha: number): void;
}

let kernel: Kernel | undefined;
/** The rows that lie in its memory. */
let loaded: Rows | undefined;

/** The usual large case of a linear rule: single numbers, and each agent hears its sources alike. */
export function moveEvenNumbers(rows: Rows, { previous, next }: KernelStep, alpha: number): void {
  const nextAt = previous.byteLength;
  const agentsAt = nextAt + next.byteLength;
  const offsetsAt = agentsAt + rows.agents.byteLength;
  const sourcesAt = offsetsAt + rows.offsets.byteLength;
  const end = sourcesAt + rows.sources.byteLength;
  if (!kernel || kernel.memory.buffer.byteLength < end) {
    // Let go first, since each memory reserves gigabytes of address space, which a cluster may limit.
    [kernel, loaded] = [undefined, undefined];
    kernel = instantiate(end) as unknown as Kernel;
  }
  const { memory } = kernel;
  if (loaded !== rows) {
    const words = new Int32Array(memory.buffer);
    const place = (agents: Int32Array, at: number): void => {
      for (let index = 0; index < agents.length; index++) words[at / 4 + index] = 8 * agents[index];
    };
    place(rows.agents, agentsAt);
    words.set(rows.offsets, offsetsAt / 4);
    place(rows.sources, sourcesAt);
    loaded = rows;
  }
  const opinions = new Float64Array(memory.buffer);
  opinions.set(previous);
  opinions.set(next, previous.length);
  kernel.moveEven(rows.agents.length, agentsAt, offsetsAt, sourcesAt, nextAt, alpha);
  next.set(opinions.subarray(previous.length, 2 * previous.length));
}
