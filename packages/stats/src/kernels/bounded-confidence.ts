import { isLargeAndComplete, sortByValue } from "../complete-graph.js";
import { remembered } from "../group-by.js";
import type { SparseRows } from "../sparse-rows.js";
import { type KernelStep, type Rows, rowsOf } from "./rows.js";

const LEAST_ROWS = 64;

/** Opinions that lie exactly on a bound, as 0.7 and 0.9 do on 0.2, stay within it despite rounding error. */
export function reachOf(epsilon: number): number {
  return epsilon * (1 + 1e-12);
}

export function squaredDistance(opinions: Float64Array, size: number, first: number, second: number): number {
  let total = 0;
  for (let dimension = 0; dimension < size; dimension++) {
    const gap = opinions[first * size + dimension] - opinions[second * size + dimension];
    total += gap * gap;
  }
  return total;
}

/** The usual large case, four edges a turn and with no branch: whether a neighbour is near cannot be predicted. */
function averageNearNumbers(
  { agents, offsets, sources, loops }: Rows,
  { previous, next }: KernelStep,
  reach: number,
): void {
  for (let row = 0, edge = 0; row < agents.length; row++) {
    const end = offsets[row + 1];
    const own = previous[agents[row]];
    let total = 0;
    let count = 1 - loops[row];
    for (; edge + 3 < end; edge += 4) {
      const a = previous[sources[edge]] - own;
      const b = previous[sources[edge + 1]] - own;
      const c = previous[sources[edge + 2]] - own;
      const d = previous[sources[edge + 3]] - own;
      const nearA = +(Math.abs(a) <= reach);
      const nearB = +(Math.abs(b) <= reach);
      const nearC = +(Math.abs(c) <= reach);
      const nearD = +(Math.abs(d) <= reach);
      total += nearA * a + nearB * b + (nearC * c + nearD * d);
      count = (count + nearA + nearB + nearC + nearD) | 0;
    }
    for (; edge < end; edge++) {
      const gap = previous[sources[edge]] - own;
      const near = +(Math.abs(gap) <= reach);
      total += near * gap;
      count = (count + near) | 0;
    }
    next[agents[row]] = own + total / count;
  }
}

/** Room to work in, kept with each complete graph. `order` starts from the last round's, which the rule keeps. */
const scratches = new WeakMap<SparseRows, { order: Int32Array; totals: Float64Array; means: Float64Array }>();

/** Where everyone hears everyone, the near ones are a stretch of the sorted opinions. */
function averageNearAll({ members, graph, previous, next }: KernelStep, reach: number): void {
  const count = previous.length;
  const { order, totals, means } = remembered(scratches, graph, () => ({
    order: new Int32Array(count).map((_, agent) => agent),
    totals: new Float64Array(count + 1),
    means: new Float64Array(count),
  }));
  sortByValue(order, previous);
  // Each chain of near opinions is summed from its own lowest, so that a settled cluster stays exactly where it is.
  for (let first = 0, end = 0; first < count; first = end) {
    const lowest = previous[order[first]];
    totals[first] = 0;
    do totals[end + 1] = totals[end] + (previous[order[end]] - lowest);
    while (++end < count && previous[order[end]] - previous[order[end - 1]] <= reach);
    for (let at = first, low = first, high = first; at < end; at++) {
      const own = previous[order[at]];
      while (own - previous[order[low]] > reach) low++;
      while (high < end && previous[order[high]] - own <= reach) high++;
      means[order[at]] = lowest + (totals[high] - totals[low]) / (high - low);
    }
  }
  for (let member = 0; member < members.length; member++) next[members[member]] = means[members[member]];
}

function averageNearVectors({ members, graph, dimensionCount: size, previous, next }: KernelStep, reach: number): void {
  for (let member = 0; member < members.length; member++) {
    const agent = members[member];
    let count = 1;
    for (let edge = graph.offsets[agent]; edge < graph.offsets[agent + 1]; edge++) {
      const source = graph.sources[edge];
      if (source === agent || squaredDistance(previous, size, agent, source) > reach ** 2) continue;
      for (let dimension = 0; dimension < size; dimension++)
        next[agent * size + dimension] += previous[source * size + dimension];
      count++;
    }
    for (let dimension = 0; dimension < size; dimension++) next[agent * size + dimension] /= count;
  }
}

/** Hegselmann–Krause: the plain mean of an agent and those it hears within Euclidean distance `epsilon`. */
export function averageWithinBound(step: KernelStep, epsilon: number): void {
  const reach = reachOf(epsilon);
  const isComplete = step.dimensionCount === 1 && isLargeAndComplete(step.graph, step.members.length);
  const rows = isComplete ? undefined : rowsOf(step, LEAST_ROWS);
  if (isComplete) averageNearAll(step, reach);
  else if (rows) averageNearNumbers(rows, step, reach);
  else averageNearVectors(step, reach);
}
