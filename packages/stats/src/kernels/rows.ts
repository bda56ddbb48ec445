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
  /** Absent when each row's weights are all the same. */
  weights?: Float64Array;
}

/** Rows are sorted within blocks this long, so that neighbouring rows still write to neighbouring memory. */
const BLOCK = 2048;

function isEven({ offsets, weights }: SparseRows, agents: Int32Array): boolean {
  for (const agent of agents) {
    for (let edge = offsets[agent] + 1; edge < offsets[agent + 1]; edge++) {
      if (weights[edge] !== weights[edge - 1]) return false;
    }
  }
  return true;
}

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
  const weights = isEven(graph, agents) ? undefined : new Float64Array(sources.length);
  for (let row = 0; row < agents.length; row++) {
    for (let slot = offsets[row], edge = graph.offsets[agents[row]]; slot < offsets[row + 1]; slot++, edge++) {
      sources[slot] = graph.sources[edge];
      if (weights) weights[slot] = graph.weights[edge];
    }
  }
  return { agents, offsets, sources, weights };
}

const arranged = new WeakMap<ArrayLike<number>, { graph: SparseRows; rows: Rows }>();

/**
 * The members' rows in order of length. In a sparse graph most of the time goes to mispredicted loop exits, and rows of
 * one length in a run have none. The arrangement is kept for as long as the members' graph stays the same.
 */
export function rowsOf({ graph, members }: KernelStep): Rows {
  const known = arranged.get(members);
  if (known?.graph === graph) return known.rows;
  const rows = arrange(graph, members);
  if (members.length > 1) arranged.set(members, { graph, rows });
  return rows;
}
