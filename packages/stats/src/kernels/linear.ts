import { isLargeAndComplete } from "../complete-graph.js";
import { moveEvenNumbers } from "./even-rows.js";
import { type KernelStep, rowsOf } from "./rows.js";

/** With fewer, the faster kernel does not make up for its setting up. */
const LEAST_ROWS = 2048;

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
  const rows = isComplete ? undefined : rowsOf(step, LEAST_ROWS);
  if (isComplete) moveTowardsAll(step, alpha);
  else if (rows?.isEven) moveEvenNumbers(rows, step, alpha);
  else moveVectors(step, alpha);
}

/** Adds `beta (b - x)` to the next opinions. `betas` is one for all or one for each agent, and `anchors` is laid out as opinions are. */
export function addAnchorPull(step: KernelStep, betas: number | Float64Array, anchors: Float64Array): void {
  const { members, dimensionCount: size, previous, next } = step;
  // A whole population of single numbers is one straight pass.
  if (size === 1 && members.length === next.length && typeof betas === "number") {
    for (let agent = 0; agent < next.length; agent++) next[agent] += betas * (anchors[agent] - previous[agent]);
    return;
  }
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    const beta = typeof betas === "number" ? betas : betas[agent];
    for (let slot = agent * size, end = slot + size; slot < end; slot++)
      next[slot] += beta * (anchors[slot] - previous[slot]);
  }
}
