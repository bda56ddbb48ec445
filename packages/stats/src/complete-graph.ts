// Where everyone hears everyone, a sum over the edges follows from sums over the agents, in order of their opinions.
import { remembered } from "./group-by.js";
import type { SparseRows } from "./sparse-rows.js";

/** With fewer agents, going through the edges is as fast. */
const LEAST_AGENTS = 16;

const known = new WeakMap<SparseRows, boolean>();

function listsAllOthers({ offsets, sources, weights }: SparseRows): boolean {
  const count = offsets.length - 1;
  const lastListener = new Int32Array(count).fill(-1);
  for (let agent = 0; agent < count; agent++) {
    lastListener[agent] = agent;
    for (let edge = offsets[agent]; edge < offsets[agent + 1]; edge++) {
      if (lastListener[sources[edge]] === agent || weights[edge] !== weights[0]) return false;
      lastListener[sources[edge]] = agent;
    }
  }
  return true;
}

/** Whether each agent hears all the others alike, and the `listeners` are so many that a short cut pays. */
export function isLargeAndComplete(graph: SparseRows, listeners: number): boolean {
  const count = graph.offsets.length - 1;
  if (listeners < LEAST_AGENTS || graph.sources.length !== count * (count - 1)) return false;
  return remembered(known, graph, () => listsAllOthers(graph));
}

/** Past this many moves for each index, sorting afresh is faster. */
const MOST_MOVES = 32;

/** Sorts indices by their values, none of which may be NaN. It is quick where they are nearly in order from last round. */
export function sortByValue(indices: Int32Array, values: Float64Array): Int32Array {
  for (let sorted = 1, moves = 0; sorted < indices.length; sorted++) {
    const index = indices[sorted];
    const value = values[index];
    let at = sorted;
    for (; at > 0 && values[indices[at - 1]] > value; at--) indices[at] = indices[at - 1];
    indices[at] = index;
    moves += sorted - at;
    if (moves > MOST_MOVES * indices.length) return indices.sort((one, other) => values[one] - values[other]);
  }
  return indices;
}
