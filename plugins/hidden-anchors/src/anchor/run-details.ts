import type { Row, Run } from "@delibera/core";
import { mean, median, Random } from "@delibera/stats";
import {
  type AnchorIntervals,
  anchorsOf,
  bootstrapAnchorFit,
  countTransitions,
  equilibriumOf,
  fitModel,
  momentsOf,
  type ResamplingPlan,
  resamplingPlan,
  windowLength,
  windowOf,
} from "../dynamics/index.js";
import { goldOf } from "../items.js";
import type { AnchorOptions } from "../options.js";
import { holdsDistributions, placeAnchors, projectAnchors } from "../placed-anchors.js";
import { explained, keyOf } from "../rows.js";
import { type FittedRun, WHY_NO_ALPHA, WHY_NO_BETA } from "./plain-fits.js";

const WHY_NO_ANCHOR = "an agent whose β is undetermined or 0 has no anchor";

export type DetailRows = Record<"anchorRuns" | "gains" | "anchors", Row[]>;

/** The mean over agents of the Euclidean distance between two sets of cells, where both are known. */
function meanDistance(first: Float64Array, second: Float64Array, size: number): number | null {
  const distances: number[] = [];
  for (let cell = 0; cell < first.length; ) {
    let squared = 0;
    for (const end = cell + size; cell < end; cell++) squared += (first[cell] - second[cell]) ** 2;
    if (!Number.isNaN(squared)) distances.push(Math.sqrt(squared));
  }
  return mean(distances);
}

function widthAt(intervals: Float64Array | undefined, index: number): number {
  return intervals ? intervals[2 * index + 1] - intervals[2 * index] : Number.NaN;
}

function isNamed({ rounds }: Run, cell: number): boolean {
  return rounds.some((opinions) => Math.abs(opinions[cell]) > 0);
}

/** Experiments D and E and the predicted equilibrium, for the runs of one condition. */
export class RunDetails {
  /** Over all agents of all runs, whether or not their rows were kept. */
  readonly #betaWidths: number[] = [];
  readonly #betaHoldsZero: number[] = [];
  readonly #anchorWidths: number[] = [];
  /** Whether `maxRows` left any agent or anchor out. */
  isCut = false;
  readonly #plans = new Map<number, ResamplingPlan>();
  readonly #rows: DetailRows;
  readonly #options: AnchorOptions;
  readonly #seed: number;

  constructor(rows: DetailRows, options: AnchorOptions, seed: number) {
    this.#rows = rows;
    this.#options = options;
    this.#seed = seed;
  }

  add(fitted: FittedRun): void {
    const { run, steps, fit } = fitted;
    const { maxAgents, bootstrap, anchors: placing } = this.#options;
    const size = run.dimensions.length;
    const stepCount = steps.change.length;
    const tooMany =
      run.agents.length > maxAgents ? `more than ${maxAgents} agents (the option \`maxAgents\`)` : undefined;
    const notResampled = tooMany ?? (bootstrap === 0 ? "the bootstrap is off" : undefined);
    const intervals = notResampled ? undefined : this.#bootstrap(fitted);
    const equilibrium = tooMany ? undefined : equilibriumOf(fit, run.graphs[stepCount - 1]);
    const window = this.#options.window ?? windowLength(stepCount);
    const [early, late] = [0, stepCount - window].map((start) =>
      window < stepCount
        ? placeAnchors(anchorsOf(fitModel(momentsOf(windowOf(steps, start, start + window)), "anchor")), run, placing)
        : new Float64Array(0),
    );
    const whyNoRest =
      tooMany ?? (equilibrium ? "the fit has no single resting place, or an agent never answers" : WHY_NO_ALPHA);
    const whyNoWindow = window < stepCount ? WHY_NO_ANCHOR : "too few rounds for two windows";
    const reasonFor = (column: string): string => {
      if (/low|high|Resamples/i.test(column)) return notResampled ?? "no resample determines it";
      if (/equilibrium|spectral|stable/i.test(column)) return whyNoRest;
      if (/drift|early|late/.test(column)) return whyNoWindow;
      return column === "alpha" ? WHY_NO_ALPHA : /beta/i.test(column) ? WHY_NO_BETA : WHY_NO_ANCHOR;
    };

    const betas = fit.betas.filter((beta) => !Number.isNaN(beta));
    const { used, dropped } = countTransitions(steps);
    const row = {
      ...keyOf(run),
      transitions: used,
      dropped,
      alpha: fit.alpha,
      alphaLow: intervals?.alpha[0] ?? null,
      alphaHigh: intervals?.alpha[1] ?? null,
      droppedResamples: intervals?.droppedAlpha ?? null,
      meanBeta: mean(betas),
      agentsWithBeta: betas.length,
      drift: meanDistance(early, late, size),
      spectralRadius: equilibrium?.spectralRadius ?? null,
      stable: equilibrium?.stable ?? null,
      toEquilibrium: equilibrium?.opinions ? meanDistance(equilibrium.opinions, run.rounds[stepCount], size) : null,
    };
    this.#rows.anchorRuns.push(explained(row, reasonFor));
    this.#addGains(fitted, intervals, reasonFor);
    this.#addAnchors(fitted, { intervals, early, late, equilibrium: equilibrium?.opinions }, reasonFor);
  }

  /** Runs of one length share their resamples. */
  #bootstrap({ run, steps, moments }: FittedRun): AnchorIntervals {
    const { length } = steps.change;
    const plan =
      this.#plans.get(length) ??
      resamplingPlan(length, this.#options.bootstrap, new Random(this.#seed, "bootstrap", length));
    this.#plans.set(length, plan);
    const gold = goldOf(run);
    // Once the table of anchors is full, only the summary reads them.
    const onlyDimension = this.#hasRoom(this.#rows.anchors) ? undefined : (gold ?? 0);
    const intervals = bootstrapAnchorFit(steps, moments, plan, onlyDimension);
    for (const agent of run.agents.keys()) {
      const width = widthAt(intervals.betas, agent);
      if (Number.isNaN(width)) continue;
      this.#betaWidths.push(width);
      this.#betaHoldsZero.push(Number(intervals.betas[2 * agent] <= 0 && intervals.betas[2 * agent + 1] >= 0));
      const anchorWidth =
        gold === undefined ? Number.NaN : widthAt(intervals.anchors, agent * run.dimensions.length + gold);
      if (!Number.isNaN(anchorWidth)) this.#anchorWidths.push(anchorWidth);
    }
    return intervals;
  }

  #hasRoom(rows: Row[]): boolean {
    const hasRoom = rows.length < this.#options.maxRows;
    this.isCut ||= !hasRoom;
    return hasRoom;
  }

  #addGains({ run, fit }: FittedRun, intervals: AnchorIntervals | undefined, why: (column: string) => string): void {
    const { condition, item, replicate, agents } = run;
    for (let index = 0; index < agents.length && this.#hasRoom(this.#rows.gains); index++) {
      const row = {
        condition,
        item,
        replicate,
        agent: agents[index],
        beta: fit.betas[index],
        low: intervals?.betas[2 * index] ?? null,
        high: intervals?.betas[2 * index + 1] ?? null,
        droppedResamples: intervals?.droppedBetas[index] ?? null,
      };
      this.#rows.gains.push(explained(row, why));
    }
  }

  #addAnchors(
    { run, fit }: FittedRun,
    known: { intervals?: AnchorIntervals; early: Float64Array; late: Float64Array; equilibrium?: Float64Array },
    why: (column: string) => string,
  ): void {
    if (!this.#hasRoom(this.#rows.anchors)) return;
    const { condition, item, replicate, agents, dimensions } = run;
    const anchors = anchorsOf(fit);
    const projected = holdsDistributions(run) ? projectAnchors(anchors, dimensions.length) : undefined;
    for (let cell = 0; cell < anchors.length && this.#hasRoom(this.#rows.anchors); cell++) {
      const dimension = cell % dimensions.length;
      // Most labels of a long list are never named, and their anchors are 0.
      if (projected && dimension !== run.gold && !anchors[cell] && !isNamed(run, cell)) continue;
      const row = {
        condition,
        item,
        replicate,
        agent: agents[Math.floor(cell / dimensions.length)],
        dimension: dimensions[dimension],
        anchor: anchors[cell],
        low: known.intervals?.anchors[2 * cell] ?? null,
        high: known.intervals?.anchors[2 * cell + 1] ?? null,
        ...(projected && { projected: projected[cell] }),
        early: known.early[cell] ?? null,
        late: known.late[cell] ?? null,
        equilibrium: known.equilibrium?.[cell] ?? null,
      };
      this.#rows.anchors.push(explained(row, why));
    }
  }

  /** The bootstrap's figures over the condition's agents. */
  summary(): Row {
    return {
      betaWidth: median(this.#betaWidths),
      betaHoldsZero: mean(this.#betaHoldsZero),
      anchorWidth: median(this.#anchorWidths),
    };
  }
}
