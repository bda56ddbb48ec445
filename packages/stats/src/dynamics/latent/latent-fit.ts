import { pulls, type SparseRows } from "../../sparse-rows.js";
import { clamp } from "../clamp.js";
import { firstAnswers } from "../steps.js";
import { addOuter, sweep } from "../sweep.js";
import type { Panel } from "./panel.js";

/**
 * A model that holds all three, for opinions that are reported with noise:
 * `Δx = α (m − x) + own · (x(0) − x) + hidden · (b − x) + step noise`.
 */
export interface LatentModel {
  alpha: number;
  ownBeta: number;
  hiddenBeta: number;
  /** Variances in the panel's units. An estimate of the second may fall below 0. */
  stepVariance: number;
  reportingVariance: number;
}

export interface LatentFit {
  /** The data's own gains and noise, with every anchor put at the agent's first answer. */
  noiseOnly: LatentModel;
  /** Absent unless some agent takes different paths in two replicates. */
  compared?: {
    /** A gain that the data leave free is 0 here. */
    best: LatentModel;
    /** No hidden anchor, and as much reporting noise in its place as the data allow: the null of the anchor test. */
    sceptical: LatentModel;
    hasAlpha: boolean;
    hasBeta: boolean;
    /** The weight of an agent's own first and last answers in its next one, and its standard error. */
    memory: number;
    memoryError: number;
  };
}

// The regressors, then an instrument (the last change, reversed), then the change to explain.
const PULL = 0;
const TO_FIRST = 1;
const TO_ANCHOR = 2;
const TO_LAST = 3;
const CHANGE = 4;
const SIZE = 5;
const BISECTIONS = 20;
const LEEWAY = 1.25;
/** As a share of the plain residual. With no step noise left, the gains would be free to run off. */
const LEAST_STEP_NOISE = 0.1;

interface Products {
  data: Float64Array;
  /** What reporting noise of variance 1 adds to `data`, on average. */
  noise: Float64Array;
  freedom: number;
}

const terms = new Float64Array(SIZE);

function addTerms(matrix: Float64Array, weight: number, u: number, z: number, x: number, l: number, y: number): void {
  terms[PULL] = u;
  terms[TO_FIRST] = z;
  terms[TO_ANCHOR] = x;
  terms[TO_LAST] = l;
  terms[CHANGE] = y;
  addOuter(matrix, terms, weight);
}

/** Each report's noise enters several variables at once. `weight` counts the agent's values in this transition. */
function addNoise(noise: Float64Array, graph: SparseRows, agent: number, step: number, weight: number): void {
  const { offsets, sources, weights } = graph;
  let own = 0;
  let heard = 0;
  for (let edge = offsets[agent]; edge < offsets[agent + 1]; edge++) {
    if (sources[edge] === agent) continue;
    own -= weights[edge];
    heard += weights[edge] ** 2;
  }
  const later = Number(step > 0);
  addTerms(noise, weight, own, -later, -1, -later, -1);
  noise[PULL * SIZE + PULL] += weight * heard;
  noise[CHANGE * SIZE + CHANGE] += weight;
  if (step > 0) addTerms(noise, weight, 0, 1, 0, Number(step === 1), 0);
  if (step > 1) noise[TO_LAST * SIZE + TO_LAST] += weight;
}

/**
 * With `compare`, every variable is taken about its mean over replicates in the same round. That removes a shared
 * anchor without estimating it, and with it the short-series bias that centring over time brings.
 */
function productsOf({ runs, seatCount, scales }: Panel, compare: boolean): Products {
  const size = scales.length;
  const products = { data: new Float64Array(SIZE * SIZE), noise: new Float64Array(SIZE * SIZE), freedom: 0 };
  const firsts = runs.map(({ rounds }) => firstAnswers(rounds));
  const totals = new Float64Array(seatCount * size * SIZE);
  const counts = new Int32Array(seatCount * size);
  for (let step = 0; runs.some(({ rounds }) => rounds.length > step + 1); step++) {
    totals.fill(0);
    counts.fill(0);
    for (const [run, { rounds, graphs, seats }] of runs.entries()) {
      if (rounds.length <= step + 1) continue;
      const [last, now, next] = [rounds[Math.max(0, step - 1)], rounds[step], rounds[step + 1]];
      const pull = pulls(graphs[step], now, size);
      for (let agent = 0; agent < seats.length; agent++) {
        let weight = 0;
        for (let dimension = 0; dimension < size; dimension++) {
          const cell = agent * size + dimension;
          const x = now[cell];
          if (Number.isNaN(pull[cell] + next[cell])) continue;
          terms[PULL] = pull[cell];
          terms[TO_FIRST] = firsts[run][cell] - x;
          terms[TO_ANCHOR] = -x;
          terms[TO_LAST] = last[cell] - x || 0;
          terms[CHANGE] = next[cell] - x;
          const place = seats[agent] * size + dimension;
          const seen = counts[place]++;
          // Welford's update: each replicate against the mean of those before it.
          const share = compare ? seen / (seen + 1) : 1;
          for (let term = 0; compare && term < SIZE; term++) {
            terms[term] -= totals[place * SIZE + term];
            totals[place * SIZE + term] += terms[term] / (seen + 1);
          }
          if (share === 0) continue;
          addOuter(products.data, terms, share);
          weight++;
        }
        products.freedom += weight;
        if (weight > 0) addNoise(products.noise, graphs[step], agent, step, weight);
      }
    }
  }
  return products;
}

/** Regresses with the part of reporting noise taken out. Bit `i` of the result says that regressor `i` was usable. */
function regress({ data, noise }: Products, variance: number, regressors: number, swept: Float64Array): number {
  for (let at = 0; at < swept.length; at++) swept[at] = data[at] - variance * noise[at];
  const changes = data[CHANGE * SIZE + CHANGE];
  let usable = 0;
  for (let variable = 0; variable < regressors; variable++) {
    if (sweep(swept, SIZE, variable, Math.max(data[variable * SIZE + variable], changes))) usable |= 1 << variable;
  }
  return usable;
}

/**
 * Under the model, the last change says nothing of the residual once the right amount of noise is taken out. With
 * `leeway`, any amount that leaves the last change within so many standard errors of that will do, and the one
 * taken is that which leaves least to a hidden anchor.
 */
function findReportingVariance(products: Products, regressors: number, leeway: number): number {
  const swept = new Float64Array(SIZE * SIZE);
  const usable = regress(products, 0, regressors, swept);
  const instrument = swept[TO_LAST * SIZE + TO_LAST];
  const residual = swept[CHANGE * SIZE + CHANGE];
  if (Math.min(instrument, residual) <= 1e-12 * products.data[CHANGE * SIZE + CHANGE]) return 0;
  const allowed = leeway * Math.sqrt((instrument * residual) / products.freedom);
  let high = residual / products.freedom;
  let low = -high;
  for (let round = 0; round < BISECTIONS; round++) {
    const middle = (low + high) / 2;
    const possible =
      regress(products, middle, regressors, swept) === usable &&
      swept[CHANGE * SIZE + CHANGE] > LEAST_STEP_NOISE * residual;
    const target = swept[TO_ANCHOR * SIZE + CHANGE] > 0 ? -allowed : allowed;
    if ((possible || middle < 0) && swept[TO_LAST * SIZE + CHANGE] > target) low = middle;
    else high = middle;
  }
  return low;
}

function estimatesOf(products: Products, regressors: number, leeway: number): LatentModel {
  const reportingVariance = findReportingVariance(products, regressors, leeway);
  const swept = new Float64Array(SIZE * SIZE);
  regress(products, reportingVariance, regressors, swept);
  return {
    alpha: swept[PULL * SIZE + CHANGE],
    ownBeta: swept[TO_FIRST * SIZE + CHANGE],
    hiddenBeta: regressors > TO_ANCHOR ? swept[TO_ANCHOR * SIZE + CHANGE] : 0,
    stepVariance: Math.max(0, swept[CHANGE * SIZE + CHANGE]) / Math.max(1, products.freedom - regressors),
    reportingVariance,
  };
}

/** The nearest convex Friedkin–Johnsen rule that forgets as fast. */
function withoutHiddenAnchor(estimates: LatentModel): LatentModel {
  const alpha = clamp(estimates.alpha, 0, 1);
  return { ...estimates, alpha, ownBeta: clamp(estimates.ownBeta + estimates.hiddenBeta, 0, 1 - alpha), hiddenBeta: 0 };
}

/** The method of moments, on one item's replicates. */
export function fitLatent(panel: Panel): LatentFit {
  const contrasts = productsOf(panel, true);
  const swept = new Float64Array(SIZE * SIZE);
  const usable = regress(contrasts, 0, TO_ANCHOR + 1, swept);
  const freedom = contrasts.freedom - TO_ANCHOR - 1;
  if (freedom < SIZE || contrasts.data[CHANGE * SIZE + CHANGE] < 1e-12 * freedom) {
    return { noiseOnly: withoutHiddenAnchor(estimatesOf(productsOf(panel, false), TO_ANCHOR, 0)) };
  }
  const best = estimatesOf(contrasts, TO_ANCHOR + 1, 0);
  const inverse = swept[PULL * SIZE + PULL] + 2 * swept[PULL * SIZE + TO_ANCHOR] + swept[TO_ANCHOR * SIZE + TO_ANCHOR];
  const needed = (1 << TO_FIRST) | (1 << TO_ANCHOR);
  return {
    noiseOnly: withoutHiddenAnchor(best),
    compared: {
      best,
      sceptical: withoutHiddenAnchor(estimatesOf(contrasts, TO_ANCHOR + 1, LEEWAY)),
      hasAlpha: (usable & (1 << PULL)) !== 0,
      hasBeta: (usable & needed) === needed,
      memory: 1 - swept[PULL * SIZE + CHANGE] - swept[TO_ANCHOR * SIZE + CHANGE],
      memoryError: Math.sqrt(Math.max(0, -inverse * swept[CHANGE * SIZE + CHANGE]) / freedom),
    },
  };
}
