import { sum } from "@delibera/stats";
import { LEAST_GAIN, NEGLIGIBLE, solveAlpha, solveBeta } from "./fit.js";
import { COUNT, MEAN_X, MEANS, type Moments, PRODUCTS, UU, UY, ZU, ZY, ZZ } from "./moments.js";
import { Resampler } from "./resampler.js";
import type { ResamplingPlan } from "./resampling-plan.js";
import type { Steps } from "./steps.js";
import { zeros } from "./zeros.js";

/** Centring by subtraction leaves rounding error of about this share of the raw sum. */
const CANCELLED = 1e-12;

/** 95% percentile intervals as pairs of low and high. One is NaN if no resample determines its parameter. */
export interface AnchorIntervals {
  alpha: Float64Array;
  /** By agent. */
  betas: Float64Array;
  /** By cell. */
  anchors: Float64Array;
  /** The resamples that were dropped because they leave α, or an agent's β, undetermined. */
  droppedAlpha: number;
  droppedBetas: Int32Array;
}

/** An agent's cells in which anything changes or pulls. Most labels of a long list are never named. */
function activeCells({ before, pull, change, dimensionCount }: Steps, { means }: Moments, agent: number): number[] {
  const cells: number[] = [];
  for (let cell = agent * dimensionCount; cell < (agent + 1) * dimensionCount; cell++) {
    const centre = means[cell * MEANS + MEAN_X];
    let acts = false;
    for (let step = 0; step < change.length && !acts; step++) {
      const y = change[step][cell];
      acts = !Number.isNaN(y) && (y !== 0 || pull[step][cell] !== 0 || before[step][cell] !== centre);
    }
    if (acts) cells.push(cell);
  }
  return cells;
}

/** The anchor model's centred products, by resample and then agent. */
function centredProducts(resampler: Resampler, active: number[][], distinct: number): Float64Array {
  const agentCount = active.length;
  const products = zeros(distinct * agentCount * PRODUCTS);
  const raw = zeros(distinct * PRODUCTS);
  const ofMeans = zeros(distinct * PRODUCTS);
  for (let agent = 0; agent < agentCount; agent++) {
    resampler.productsOf(active[agent], raw, ofMeans);
    for (let resample = 0, at = 0; resample < distinct; resample++, at += PRODUCTS) {
      const to = (resample * agentCount + agent) * PRODUCTS;
      for (let product = 0; product < PRODUCTS; product++)
        products[to + product] = raw[at + product] - ofMeans[at + product];
      if (products[to + ZZ] <= CANCELLED * raw[at + ZZ]) products[to + ZZ] = products[to + ZU] = products[to + ZY] = 0;
      if (products[to + UU] <= CANCELLED * raw[at + UU]) products[to + UU] = products[to + ZU] = products[to + UY] = 0;
    }
  }
  return products;
}

/**
 * The block bootstrap of one run's anchor fit, where a block is one round's transition. `plan` must be for as many
 * transitions as the run has, and may serve every run of that length. `onlyDimension` leaves other anchors as NaN.
 */
export function bootstrapAnchorFit(
  steps: Steps,
  moments: Moments,
  plan: ResamplingPlan,
  onlyDimension?: number,
): AnchorIntervals {
  const { agentCount, dimensionCount, means } = moments;
  const distinct = plan.repeats.length;
  const resamples = sum(plan.repeats);
  const floor = NEGLIGIBLE * moments.magnitude;
  const resampler = new Resampler(steps, moments, plan);
  const { alphas, betas, reaches } = resampler.arrays;
  const active = steps.agents.map((_, agent) => activeCells(steps, moments, agent));
  const products = centredProducts(resampler, active, distinct);
  const width = agentCount * PRODUCTS;
  for (let resample = 0; resample < distinct; resample++) {
    alphas[resample] = solveAlpha(products, floor, true, resample * width, (resample + 1) * width);
  }
  const alpha = zeros(2);
  const result: AnchorIntervals = {
    alpha,
    betas: zeros(2 * agentCount),
    anchors: zeros(2 * agentCount * dimensionCount).fill(Number.NaN),
    droppedAlpha: resamples - resampler.interval(alphas, alpha, 0),
    droppedBetas: new Int32Array(agentCount),
  };
  const isWanted = (cell: number): boolean => onlyDimension === undefined || cell % dimensionCount === onlyDimension;

  for (let agent = 0; agent < agentCount; agent++) {
    for (let resample = 0; resample < distinct; resample++) {
      const beta = solveBeta(products, resample * agentCount + agent, alphas[resample], floor);
      betas[resample] = beta;
      reaches[resample] = Math.abs(beta) > LEAST_GAIN ? 1 / beta : Number.NaN;
    }
    result.droppedBetas[agent] = resamples - resampler.interval(betas, result.betas, agent);
    if (resampler.countDetermined(reaches) === 0) continue;
    // A cell that is not active is anchored where it stands.
    for (let cell = agent * dimensionCount; cell < (agent + 1) * dimensionCount; cell++) {
      if (isWanted(cell) && means[cell * MEANS + COUNT] > 0)
        result.anchors[2 * cell] = result.anchors[2 * cell + 1] = means[cell * MEANS + MEAN_X];
    }
    resampler.anchorIntervals(active[agent].filter(isWanted), result.anchors);
  }
  return result;
}
