import { isLargeAndComplete } from "../complete-graph.js";
import { type KernelStep, type Rows, rowsOf } from "./rows.js";

/** The usual large case. Four edges a turn share the loop's own checks, which cost as much as an edge does. */
function moveEvenNumbers({ agents, offsets, sources }: Rows, { previous, next }: KernelStep, alpha: number): void {
  for (let row = 0, edge = 0; row < agents.length; row++) {
    const end = offsets[row + 1];
    const degree = end - edge;
    if (degree === 0) continue;
    let total = 0;
    for (; edge + 3 < end; edge += 4) {
      const pair = previous[sources[edge]] + previous[sources[edge + 1]];
      total += pair + (previous[sources[edge + 2]] + previous[sources[edge + 3]]);
    }
    for (; edge < end; edge++) total += previous[sources[edge]];
    const agent = agents[row];
    const own = previous[agent];
    next[agent] = own + alpha * (total / degree - own);
  }
}

function moveTowardsAll({ members, dimensionCount: size, previous, next }: KernelStep, alpha: number): void {
  const others = previous.length / size - 1;
  for (let dimension = 0; dimension < size; dimension++) {
    let total = 0;
    for (let slot = dimension; slot < previous.length; slot += size) total += previous[slot];
    for (let member = 0; member < members.length; member++) {
      const own = previous[members[member] * size + dimension];
      next[members[member] * size + dimension] = own + alpha * ((total - own) / others - own);
    }
  }
}

function moveVectors({ members, graph, dimensionCount: size, previous, next }: KernelStep, alpha: number): void {
  const { offsets, sources, weights } = graph;
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    const first = offsets[agent];
    const end = offsets[agent + 1];
    for (let dimension = 0; first < end && dimension < size; dimension++) {
      let heard = 0;
      for (let edge = first; edge < end; edge++) heard += weights[edge] * previous[sources[edge] * size + dimension];
      const slot = agent * size + dimension;
      next[slot] = previous[slot] + alpha * (heard - previous[slot]);
    }
  }
}

/** `x + alpha (m - x)`, where `m` is the weighted mean of the agents heard. An agent that hears nobody stays. */
export function moveTowardsNeighbours(step: KernelStep, alpha: number): void {
  const isComplete = isLargeAndComplete(step.graph, step.members.length);
  const rows = isComplete ? undefined : rowsOf(step);
  if (isComplete) moveTowardsAll(step, alpha);
  else if (rows?.isEven) moveEvenNumbers(rows, step, alpha);
  else moveVectors(step, alpha);
}

/** Adds `beta (b - x)` to the next opinions. `betas` has an entry for each agent, and `anchors` is laid out as opinions are. */
export function addAnchorPull(step: KernelStep, betas: Float64Array, anchors: Float64Array): void {
  const { members, dimensionCount: size, previous, next } = step;
  // A whole population of single numbers is one straight pass.
  if (size === 1 && members.length === next.length) {
    for (let agent = 0; agent < next.length; agent++) next[agent] += betas[agent] * (anchors[agent] - previous[agent]);
    return;
  }
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    for (let slot = agent * size, end = slot + size; slot < end; slot++)
      next[slot] += betas[agent] * (anchors[slot] - previous[slot]);
  }
}
