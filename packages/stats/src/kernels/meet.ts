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

/** Each member picks one agent that it hears, by weight, and moves the share `mu` towards it if it is within `epsilon`. */
export function meetOneNeighbour(step: KernelStep, mu: number, epsilon: number, random: Random): void {
  const { members, graph, dimensionCount: size, previous, next } = step;
  const reach = reachOf(epsilon) ** 2;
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
