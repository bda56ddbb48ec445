import type { Steps } from "./steps.js";
import { copyOf, zeros } from "./zeros.js";

/** Offsets of one agent's sums of products. `z` is what its gain multiplies, `u` its pull and `y` its change. */
export const ZZ = 0;
export const ZU = 1;
export const ZY = 2;
export const UU = 3;
export const UY = 4;
export const PRODUCTS = 5;

function addProducts(sums: Float64Array, agent: number, weight: number, z: number, u: number, y: number): void {
  const at = agent * PRODUCTS;
  sums[at + ZZ] += weight * z * z;
  sums[at + ZU] += weight * z * u;
  sums[at + ZY] += weight * z * y;
  sums[at + UU] += weight * u * u;
  sums[at + UY] += weight * u * y;
}

/** Offsets of one cell's count of transitions, and its mean opinion, pull and change over them. */
export const COUNT = 0;
export const MEAN_X = 1;
export const MEAN_U = 2;
export const MEAN_Y = 3;
export const MEANS = 4;

/** All that the three least-squares fits need to know of one or more runs. */
export interface Moments {
  agentCount: number;
  dimensionCount: number;
  means: Float64Array;
  /** Products about each cell's means, with `z` the way back to its mean opinion. */
  centred: Float64Array;
  /** Raw products, with `z` the way back to the first answer. */
  fromFirst: Float64Array;
  /** The sum of squared opinions, against which rounding error is judged. */
  magnitude: number;
}

export function emptyMoments(agentCount: number, dimensionCount: number): Moments {
  return {
    agentCount,
    dimensionCount,
    means: zeros(agentCount * dimensionCount * MEANS),
    centred: zeros(agentCount * PRODUCTS),
    fromFirst: zeros(agentCount * PRODUCTS),
    magnitude: 0,
  };
}

/** Welford's update, which stays exact for an agent that never moves where raw sums would cancel. */
function absorb(into: Moments, agent: number, cell: number, count: number, x: number, u: number, y: number): void {
  const { means } = into;
  const at = cell * MEANS;
  const held = means[at + COUNT];
  const share = count / (held + count);
  const dx = x - means[at + MEAN_X];
  const du = u - means[at + MEAN_U];
  const dy = y - means[at + MEAN_Y];
  addProducts(into.centred, agent, held * share, -dx, du, dy);
  means[at + COUNT] += count;
  means[at + MEAN_X] += share * dx;
  means[at + MEAN_U] += share * du;
  means[at + MEAN_Y] += share * dy;
}

export function momentsOf({ agents, dimensionCount, first, before, pull, change }: Steps): Moments {
  const moments = emptyMoments(agents.length, dimensionCount);
  let magnitude = 0;
  for (let step = 0; step < change.length; step++) {
    const x = before[step];
    const u = pull[step];
    const y = change[step];
    for (let agent = 0, cell = 0; agent < agents.length; agent++) {
      for (const end = cell + dimensionCount; cell < end; cell++) {
        if (Number.isNaN(y[cell])) continue;
        absorb(moments, agent, cell, 1, x[cell], u[cell], y[cell]);
        addProducts(moments.fromFirst, agent, 1, first[cell] - x[cell], u[cell], y[cell]);
        magnitude += x[cell] * x[cell];
      }
    }
  }
  moments.magnitude = magnitude;
  return moments;
}

/** Pools a run into `into`, with its agent `i` at `seats[i]`. */
export function addMoments(into: Moments, run: Moments, seats: readonly number[]): void {
  const { dimensionCount, means } = run;
  into.magnitude += run.magnitude;
  for (let agent = 0; agent < run.agentCount; agent++) {
    const seat = seats[agent];
    for (let product = 0; product < PRODUCTS; product++) {
      into.centred[seat * PRODUCTS + product] += run.centred[agent * PRODUCTS + product];
      into.fromFirst[seat * PRODUCTS + product] += run.fromFirst[agent * PRODUCTS + product];
    }
    for (let dimension = 0; dimension < dimensionCount; dimension++) {
      const at = (agent * dimensionCount + dimension) * MEANS;
      if (means[at + COUNT] === 0) continue;
      const cell = seat * dimensionCount + dimension;
      absorb(into, seat, cell, means[at + COUNT], means[at + MEAN_X], means[at + MEAN_U], means[at + MEAN_Y]);
    }
  }
}

export function copyMoments(moments: Moments): Moments {
  const { means, centred, fromFirst } = moments;
  return { ...moments, means: copyOf(means), centred: copyOf(centred), fromFirst: copyOf(fromFirst) };
}
