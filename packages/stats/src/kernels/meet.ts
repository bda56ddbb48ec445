import type { Random } from "../random.js";
import type { SparseRows } from "../sparse-rows.js";
import { reachOf, squaredDistance } from "./bounded-confidence.js";
import type { KernelStep } from "./rows.js";

function pickSource({ offsets, sources, weights }: SparseRows, agent: number, share: number): number {
  let edge = offsets[agent];
  let passed = weights[edge];
  while (passed < share && edge + 1 < offsets[agent + 1]) passed += weights[++edge];
  return sources[edge];
}

/** With no branch on the bound: whether a partner is near cannot be predicted, and a wrong guess stalls the reads. */
function meetNumbers({ members, graph, previous, next }: KernelStep, mu: number, reach: number, random: Random): void {
  const { offsets, sources } = graph;
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    const degree = offsets[agent + 1] - offsets[agent];
    if (degree === 0) continue;
    const share = random.uniform();
    const own = previous[agent];
    const other = previous[degree === 1 ? sources[offsets[agent]] : pickSource(graph, agent, share)];
    const near = +((own - other) * (own - other) <= reach);
    next[agent] = near * ((1 - mu) * own + mu * other) + (1 - near) * next[agent];
  }
}

function meetVectors(step: KernelStep, mu: number, reach: number, random: Random): void {
  const { members, graph, dimensionCount: size, previous, next } = step;
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    if (graph.offsets[agent] === graph.offsets[agent + 1]) continue;
    const partner = pickSource(graph, agent, random.uniform());
    if (squaredDistance(previous, size, agent, partner) > reach) continue;
    for (let dimension = 0; dimension < size; dimension++) {
      const slot = agent * size + dimension;
      next[slot] = (1 - mu) * previous[slot] + mu * previous[partner * size + dimension];
    }
  }
}

/** Each member picks one agent that it hears, by weight, and moves the share `mu` towards it if it is within `epsilon`. */
export function meetOneNeighbour(step: KernelStep, mu: number, epsilon: number, random: Random): void {
  (step.dimensionCount === 1 ? meetNumbers : meetVectors)(step, mu, reachOf(epsilon) ** 2, random);
}
