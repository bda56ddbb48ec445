import { type KernelStep, type Rows, rowsOf } from "./rows.js";

/** Each agent's gain towards its anchor, and the anchors laid out as opinions are. */
export interface Anchoring {
  betas: Float64Array;
  anchors: Float64Array;
}

/** The usual large case. Four edges a turn share the loop's own checks, which cost as much as an edge does. */
function moveEvenNumbers(rows: Rows, { previous, next }: KernelStep, alpha: number, anchoring?: Anchoring): void {
  const { agents, offsets, sources } = rows;
  const { betas, anchors } = anchoring ?? {};
  for (let row = 0, edge = 0; row < agents.length; row++) {
    const end = offsets[row + 1];
    const degree = end - edge;
    let total = 0;
    for (; edge + 3 < end; edge += 4) {
      const pair = previous[sources[edge]] + previous[sources[edge + 1]];
      total += pair + (previous[sources[edge + 2]] + previous[sources[edge + 3]]);
    }
    for (; edge < end; edge++) total += previous[sources[edge]];
    const agent = agents[row];
    const own = previous[agent];
    let moved = degree === 0 ? own : own + alpha * (total / degree - own);
    if (betas !== undefined && anchors !== undefined) moved += betas[agent] * (anchors[agent] - own);
    next[agent] = moved;
  }
}

function moveVectors(step: KernelStep, alpha: number, anchoring?: Anchoring): void {
  const { members, graph, dimensionCount: size, previous, next } = step;
  const { offsets, sources, weights } = graph;
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    const first = offsets[agent];
    const end = offsets[agent + 1];
    for (let dimension = 0; dimension < size; dimension++) {
      let heard = 0;
      for (let edge = first; edge < end; edge++) heard += weights[edge] * previous[sources[edge] * size + dimension];
      const slot = agent * size + dimension;
      const own = previous[slot];
      next[slot] = first === end ? own : own + alpha * (heard - own);
      if (anchoring) next[slot] += anchoring.betas[agent] * (anchoring.anchors[slot] - own);
    }
  }
}

/**
 * `x + alpha (m - x) + beta (b - x)`, where `m` is the weighted mean of the agents heard, or `x` when there are none.
 * Without `anchoring`, beta is 0.
 */
export function moveTowardsNeighbours(step: KernelStep, alpha: number, anchoring?: Anchoring): void {
  const rows = rowsOf(step);
  if (rows?.isEven) moveEvenNumbers(rows, step, alpha, anchoring);
  else moveVectors(step, alpha, anchoring);
}
