import { pulls, type SparseRows } from "@delibera/stats";
import { EigenvalueDecomposition, LuDecomposition, Matrix } from "ml-matrix";
import { clamp } from "./clamp.js";
import type { Fit } from "./fit.js";
import { COUNT, MEAN_U, MEAN_X, MEAN_Y, MEANS } from "./moments.js";
import { satOut, type Trajectory } from "./steps.js";
import { zeros } from "./zeros.js";

const NEUTRAL = 1e-9;

/**
 * Runs a DeGroot or Friedkin–Johnsen fit forward from the real round 0, with no further look at the data. Its gains
 * are first brought into the convex range, as the classical rules require, so that it cannot leave the hull.
 */
export function openLoop(run: Trajectory, { alpha, betas }: Fit): Float64Array[] {
  const { rounds, graphs, dimensions } = run;
  const start = rounds[0];
  const convexAlpha = clamp(alpha || 0, 0, 1);
  const simulated = [start];
  for (let step = 0; step < rounds.length - 1; step++) {
    const now = simulated[step];
    const next = pulls(graphs[step], now, dimensions.length, zeros(now.length));
    for (let agent = 0, cell = 0; agent < betas.length; agent++) {
      const beta = satOut(run, step, agent) ? 0 : clamp(betas[agent] || 0, 0, 1 - convexAlpha);
      for (const end = cell + dimensions.length; cell < end; cell++) {
        next[cell] = now[cell] + convexAlpha * (next[cell] || 0) + beta * (start[cell] - now[cell]);
      }
    }
    simulated.push(next);
  }
  return simulated;
}

export interface Equilibrium {
  /** The factor by which the slowest deviation changes each round. */
  spectralRadius: number;
  stable: boolean;
  /** Where each cell comes to rest. Absent if there is no single such place. */
  opinions?: Float64Array;
}

/** The fixed point of a fit of the anchor model on one graph. An agent with no gain, as it never moves, stays put. */
export function equilibriumOf({ alpha, betas, moments }: Fit, graph: SparseRows): Equilibrium | undefined {
  const { offsets, sources, weights } = graph;
  const { agentCount, dimensionCount, means } = moments;
  const usedAlpha = sources.length === 0 ? 0 : alpha;
  if (Number.isNaN(usedAlpha)) return undefined;
  // A step is `drift − restoring · x`.
  const restoring = new Matrix(agentCount, agentCount);
  const drift = new Matrix(agentCount, dimensionCount);
  for (let agent = 0; agent < agentCount; agent++) {
    const [pull, beta] = Number.isNaN(betas[agent]) ? [0, 1] : [usedAlpha, betas[agent]];
    restoring.set(agent, agent, beta + (offsets[agent + 1] > offsets[agent] ? pull : 0));
    for (let edge = offsets[agent]; edge < offsets[agent + 1]; edge++) {
      restoring.set(agent, sources[edge], restoring.get(agent, sources[edge]) - pull * weights[edge]);
    }
    for (let dimension = 0; dimension < dimensionCount; dimension++) {
      const at = (agent * dimensionCount + dimension) * MEANS;
      const value = means[at + MEAN_Y] - pull * means[at + MEAN_U] + beta * means[at + MEAN_X];
      drift.set(agent, dimension, means[at + COUNT] > 0 ? value : Number.NaN);
    }
  }
  const { realEigenvalues, imaginaryEigenvalues } = new EigenvalueDecomposition(restoring);
  const distances = (from: number): number[] =>
    realEigenvalues.map((real, index) => Math.hypot(from - real, imaginaryEigenvalues[index]));
  const spectralRadius = Math.max(...distances(1));
  const stable = spectralRadius < 1 - NEUTRAL;
  if (Math.min(...distances(0)) < NEUTRAL) return { spectralRadius, stable };
  return {
    spectralRadius,
    stable,
    opinions: Float64Array.from(new LuDecomposition(restoring).solve(drift).to1DArray()),
  };
}
