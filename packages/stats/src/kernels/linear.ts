import { type KernelStep, rowsOf } from "./rows.js";

/** `x + alpha (m - x)`, where `m` is the weighted mean of the agents heard. An agent that hears nobody stays. */
export function moveTowardsNeighbours(step: KernelStep, alpha: number): void {
  const { dimensionCount: size, previous, next } = step;
  const { agents, offsets, sources, weights } = rowsOf(step);
  for (let dimension = 0; dimension < size; dimension++) {
    for (let row = 0, edge = 0; row < agents.length; row++) {
      const end = offsets[row + 1];
      const degree = end - edge;
      if (degree === 0) continue;
      let heard = 0;
      if (weights) for (; edge < end; edge++) heard += weights[edge] * previous[sources[edge] * size + dimension];
      else {
        for (; edge < end; edge++) heard += previous[sources[edge] * size + dimension];
        heard /= degree;
      }
      const slot = agents[row] * size + dimension;
      next[slot] = previous[slot] + alpha * (heard - previous[slot]);
    }
  }
}

/** Adds `beta (b - x)` to the next opinions. `betas` has an entry for each agent, and `anchors` is laid out as opinions are. */
export function addAnchorPull(step: KernelStep, betas: Float64Array, anchors: Float64Array): void {
  const { members, dimensionCount: size, previous, next } = step;
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    for (let slot = agent * size, end = slot + size; slot < end; slot++)
      next[slot] += betas[agent] * (anchors[slot] - previous[slot]);
  }
}
