import type { SparseRows } from "../sparse-rows.js";

/** Opinions are laid out agent by agent. A kernel reads `previous`, and writes its members' part of `next`. */
export interface KernelStep {
  members: ArrayLike<number>;
  dimensionCount: number;
  graph: SparseRows;
  previous: Float64Array;
  next: Float64Array;
}

/** The rows of a step's members. Row `r` is that of `agents[r]`. */
export interface Rows {
  agents: Int32Array;
  offsets: Int32Array;
  sources: Int32Array;
  /** How many of each row's edges come from its own agent. */
  loops: Int32Array;
  /** Whether each row's weights are all the same. */
  isEven: boolean;
}

/** Rows are sorted within blocks this long, so that neighbouring rows still write to neighbouring memory. */
const BLOCK = 2048;

function sortedByDegree({ offsets }: SparseRows, members: ArrayLike<number>): Int32Array {
  const keys = new Uint32Array(members.length);
  for (let index = 0; index < keys.length; index++) {
    const degree = offsets[members[index] + 1] - offsets[members[index]];
    keys[index] = Math.min(degree, BLOCK) * BLOCK + (index % BLOCK);
  }
  const agents = new Int32Array(keys.length);
  for (let start = 0; start < keys.length; start += BLOCK) {
    const block = keys.subarray(start, start + BLOCK).sort();
    for (let index = 0; index < block.length; index++) agents[start + index] = members[start + (block[index] % BLOCK)];
  }
  return agents;
}

function arrange(graph: SparseRows, members: ArrayLike<number>): Rows {
  const agents = sortedByDegree(graph, members);
  const offsets = new Int32Array(agents.length + 1);
  for (let row = 0; row < agents.length; row++)
    offsets[row + 1] = offsets[row] + graph.offsets[agents[row] + 1] - graph.offsets[agents[row]];
  const sources = new Int32Array(offsets[agents.length]);
  const loops = new Int32Array(agents.length);
  let isEven = true;
  for (let row = 0; row < agents.length; row++) {
    const first = graph.offsets[agents[row]];
    for (let slot = offsets[row], edge = first; slot < offsets[row + 1]; slot++, edge++) {
      sources[slot] = graph.sources[edge];
      if (sources[slot] === agents[row]) loops[row]++;
      if (graph.weights[edge] !== graph.weights[first]) isEven = false;
    }
  }
  return { agents, offsets, sources, loops, isEven };
}

const arranged = new WeakMap<ArrayLike<number>, { graph: SparseRows; rows: Rows }>();

/**
 * The members' rows in order of length. In a sparse graph most of the time goes to mispredicted loop exits, and rows of
 * one length in a run have none. It is undefined where arranging would not pay: for fewer than `least` members, several
 * dimensions, or pairs.
 */
export function rowsOf({ graph, members, dimensionCount }: KernelStep, least: number): Rows | undefined {
  if (dimensionCount !== 1 || members.length < least || graph.sources.length <= members.length) return undefined;
  if (arranged.get(members)?.graph !== graph) arranged.set(members, { graph, rows: arrange(graph, members) });
  return arranged.get(members)?.rows;
}
