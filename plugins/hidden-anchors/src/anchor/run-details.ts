import { defineJob, type Row } from "@delibera/core";
import { mean, Random, remembered } from "@delibera/stats";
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
import { goldOf, type Opinions } from "../items.js";
import type { AnchorOptions } from "../options.js";
import { holdsDistributions, placeAnchors, projectAnchors } from "../placed-anchors.js";
import { explained, keyOf } from "../rows.js";
import { type FittedRun, WHY_NO_ALPHA, WHY_NO_BETA } from "./plain-fits.js";

const WHY_NO_ANCHOR = "an agent whose β is undetermined or 0 has no anchor";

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

function isNamed({ rounds }: Opinions, cell: number): boolean {
  return rounds.some((opinions) => Math.abs(opinions[cell]) > 0);
}

/** What the runs of one analysis have in common. */
export interface DetailSetting {
  options: AnchorOptions;
  seed: number;
}

export interface RunToDetail extends FittedRun {
  /** The most rows to give to the tables of agents and of anchors. */
  room: Record<"gains" | "anchors", number>;
}

/** The bootstrap's figures of all agents, whether or not their rows are kept. */
type Widths = Record<"betaWidths" | "betaHoldsZero" | "anchorWidths", number[]>;
type Details = Widths & { summary: Row; gains: Row[]; anchors: Row[] };

const plans = new WeakMap<DetailSetting, Map<number, ResamplingPlan>>();

/** Runs of one length share their resamples. */
function planFor(setting: DetailSetting, length: number): ResamplingPlan {
  const { options, seed } = setting;
  const byLength = remembered(plans, setting, () => new Map());
  return remembered(byLength, length, () =>
    resamplingPlan(length, options.bootstrap, new Random(seed, "bootstrap", length)),
  );
}

/** Experiments D and E and the predicted equilibrium, for one run. */
function detailsOf(fitted: RunToDetail, setting: DetailSetting): Details {
  const { run, steps, moments, fit, room } = fitted;
  const { options } = setting;
  const { maxAgents, bootstrap, anchors: placing } = options;
  const size = run.dimensions.length;
  const stepCount = steps.change.length;
  const tooMany =
    run.agents.length > maxAgents ? `more than ${maxAgents} agents (the option \`maxAgents\`)` : undefined;
  const notResampled = tooMany ?? (bootstrap === 0 ? "the bootstrap is off" : undefined);
  // Once the table of anchors is full, only the summary reads them.
  const onlyDimension = room.anchors > 0 ? undefined : (goldOf(run) ?? 0);
  const intervals = notResampled
    ? undefined
    : bootstrapAnchorFit(steps, moments, planFor(setting, stepCount), onlyDimension);
  const equilibrium = tooMany ? undefined : equilibriumOf(fit, run.graphs[stepCount - 1]);
  const window = options.window ?? windowLength(stepCount);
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
  return {
    summary: explained(row, reasonFor),
    gains: gainRows(fitted, intervals, reasonFor),
    anchors: anchorRows(fitted, { intervals, early, late, equilibrium: equilibrium?.opinions }, reasonFor),
    ...widthsOf(run, intervals),
  };
}

export const detailRun = defineJob(import.meta.url, "detailRun", detailsOf);

function widthsOf(run: Opinions, intervals?: AnchorIntervals): Widths {
  const widths: Widths = { betaWidths: [], betaHoldsZero: [], anchorWidths: [] };
  const gold = goldOf(run);
  for (let agent = 0; intervals && agent < run.agents.length; agent++) {
    const width = widthAt(intervals.betas, agent);
    if (Number.isNaN(width)) continue;
    widths.betaWidths.push(width);
    widths.betaHoldsZero.push(Number(intervals.betas[2 * agent] <= 0 && intervals.betas[2 * agent + 1] >= 0));
    const anchorWidth =
      gold === undefined ? Number.NaN : widthAt(intervals.anchors, agent * run.dimensions.length + gold);
    if (!Number.isNaN(anchorWidth)) widths.anchorWidths.push(anchorWidth);
  }
  return widths;
}

function gainRows(
  { run, fit, room }: RunToDetail,
  intervals: AnchorIntervals | undefined,
  why: (column: string) => string,
): Row[] {
  const { condition, item, replicate, agents } = run;
  return agents.slice(0, room.gains).map((agent, index) => {
    const row = {
      condition,
      item,
      replicate,
      agent,
      beta: fit.betas[index],
      low: intervals?.betas[2 * index] ?? null,
      high: intervals?.betas[2 * index + 1] ?? null,
      droppedResamples: intervals?.droppedBetas[index] ?? null,
    };
    return explained(row, why);
  });
}

function anchorRows(
  { run, fit, room }: RunToDetail,
  known: { intervals?: AnchorIntervals; early: Float64Array; late: Float64Array; equilibrium?: Float64Array },
  why: (column: string) => string,
): Row[] {
  if (room.anchors === 0) return [];
  const rows: Row[] = [];
  const { condition, item, replicate, agents, dimensions } = run;
  const anchors = anchorsOf(fit);
  const projected = holdsDistributions(run) ? projectAnchors(anchors, dimensions.length) : undefined;
  for (let cell = 0; cell < anchors.length && rows.length < room.anchors; cell++) {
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
    rows.push(explained(row, why));
  }
  return rows;
}
