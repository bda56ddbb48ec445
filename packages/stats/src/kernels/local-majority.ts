import type { Random } from "../random.js";
import { PULL_TOLERANCE } from "../sparse-rows.js";
import { moveTowardsNeighbours } from "./linear.js";
import type { KernelStep } from "./rows.js";

/**
 * Each member takes the label with the most weight among those it hears. In a tie it keeps its own label if that is
 * one of the tied, and otherwise draws one of them.
 */
export function adoptMajority(step: KernelStep, random: Random): void {
  const { members, graph, dimensionCount: size, previous, next } = step;
  moveTowardsNeighbours(step, 1);
  const tied = new Int32Array(size);
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    if (graph.offsets[agent] === graph.offsets[agent + 1]) continue;
    const first = agent * size;
    let most = 0;
    for (let slot = first; slot < first + size; slot++) most = Math.max(most, next[slot]);
    let tiedCount = 0;
    let own = -1;
    for (let slot = first; slot < first + size; slot++) {
      if (next[slot] >= most - PULL_TOLERANCE) {
        tied[tiedCount++] = slot;
        if (previous[slot] === 1) own = slot;
      }
      next[slot] = 0;
    }
    next[own >= 0 ? own : tied[random.integer(tiedCount)]] = 1;
  }
}
