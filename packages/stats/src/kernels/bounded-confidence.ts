import { type KernelStep, rowsOf } from "./rows.js";

/** Opinions that lie exactly on a bound, as 0.7 and 0.9 do on 0.2, stay within it despite rounding error. */
export function squaredReach(epsilon: number): number {
  return (epsilon * (1 + 1e-12)) ** 2;
}

export function squaredDistance(opinions: Float64Array, size: number, first: number, second: number): number {
  let total = 0;
  for (let dimension = 0; dimension < size; dimension++) {
    const gap = opinions[first * size + dimension] - opinions[second * size + dimension];
    total += gap * gap;
  }
  return total;
}

/** One dimension needs no inner loop, and then no branch: whether a neighbour is near cannot be predicted. */
function averageNearNumbers(step: KernelStep, reach: number): void {
  const { previous, next } = step;
  const { agents, offsets, sources } = rowsOf(step);
  for (let row = 0, edge = 0; row < agents.length; row++) {
    const agent = agents[row];
    const own = previous[agent];
    let total = 0;
    let count = 1;
    for (const end = offsets[row + 1]; edge < end; edge++) {
      const source = sources[edge];
      const gap = previous[source] - own;
      const isNear = +(gap * gap <= reach) & +(source !== agent);
      total += isNear * gap;
      count += isNear;
    }
    next[agent] = own + total / count;
  }
}

function averageNearVectors({ members, graph, dimensionCount: size, previous, next }: KernelStep, reach: number): void {
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    let count = 1;
    for (let edge = graph.offsets[agent]; edge < graph.offsets[agent + 1]; edge++) {
      const source = graph.sources[edge];
      if (source === agent || squaredDistance(previous, size, agent, source) > reach) continue;
      for (let dimension = 0; dimension < size; dimension++)
        next[agent * size + dimension] += previous[source * size + dimension];
      count++;
    }
    for (let dimension = 0; dimension < size; dimension++) next[agent * size + dimension] /= count;
  }
}

/** Hegselmann–Krause: the plain mean of an agent and those it hears within Euclidean distance `epsilon`. */
export function averageWithinBound(step: KernelStep, epsilon: number): void {
  (step.dimensionCount === 1 ? averageNearNumbers : averageNearVectors)(step, squaredReach(epsilon));
}
