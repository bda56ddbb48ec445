import { pulls } from "../../sparse-rows.js";
import { sweep } from "../sweep.js";
import type { Panel, PanelRun } from "./panel.js";

/** The transitions in each of the early and the late window, which overlap in the middle. */
export function windowLength(stepCount: number): number {
  return Math.ceil((stepCount + 1) / 2);
}

// For each window: the count, and the sums of opinion, pull and change.
const SUMS = 4;
const [EARLY, LATE, ALL] = [0, SUMS, 2 * SUMS];
const PER_PLACE = 3 * SUMS;

/**
 * How far the anchors of the early and the late window lie apart, against the noise of a fit with stable anchors.
 * At equal gains that distance is the difference of the windows' mean residuals over β, so no division by β is needed.
 */
export function driftStatistic(panel: Panel): (runs: readonly PanelRun[]) => number {
  const size = panel.scales.length;
  const pull = new Float64Array(panel.seatCount * size);
  const sums = new Float64Array(pull.length * PER_PLACE);
  const products = new Float64Array(9);
  const add = (at: number, x: number, u: number, y: number): void => {
    sums[at]++;
    sums[at + 1] += x;
    sums[at + 2] += u;
    sums[at + 3] += y;
  };
  const addProducts = (weight: number, x: number, u: number, y: number): void => {
    products[0] += weight * x * x;
    products[1] += weight * x * u;
    products[2] += weight * x * y;
    products[4] += weight * u * u;
    products[5] += weight * u * y;
    products[8] += weight * y * y;
  };

  return (runs) => {
    sums.fill(0);
    products.fill(0);
    for (const { rounds, graphs, seats } of runs) {
      const stepCount = rounds.length - 1;
      const window = windowLength(stepCount);
      for (let step = 0; step < stepCount; step++) {
        const now = rounds[step];
        const next = rounds[step + 1];
        pulls(graphs[step], now, size, pull);
        for (let agent = 0, cell = 0; agent < seats.length; agent++) {
          for (let at = seats[agent] * size * PER_PLACE, end = cell + size; cell < end; cell++, at += PER_PLACE) {
            const y = next[cell] - now[cell];
            if (Number.isNaN(y + pull[cell])) continue;
            addProducts(1, now[cell], pull[cell], y);
            add(at + ALL, now[cell], pull[cell], y);
            if (step < window) add(at + EARLY, now[cell], pull[cell], y);
            if (step >= stepCount - window) add(at + LATE, now[cell], pull[cell], y);
          }
        }
      }
    }
    for (let at = ALL; at < sums.length; at += PER_PLACE) {
      if (sums[at] > 0) addProducts(-1 / sums[at], sums[at + 1], sums[at + 2], sums[at + 3]);
    }
    [products[3], products[6], products[7]] = [products[1], products[2], products[5]];
    const changes = products[8];
    sweep(products, 3, 0, changes);
    sweep(products, 3, 1, changes);
    if (products[8] <= 1e-10 * changes) return 0;
    const residual = (at: number): number =>
      (sums[at + 3] - products[2] * sums[at + 1] - products[5] * sums[at + 2]) / sums[at];
    let apart = 0;
    for (let at = 0; at < sums.length; at += PER_PLACE) apart += (residual(at + EARLY) - residual(at + LATE)) ** 2 || 0;
    return apart / products[8];
  };
}
