import { countsOf, type Row } from "@delibera/core";
import {
  anchorsOf,
  bandOf,
  completePoints,
  cornersOf,
  distanceToHull,
  firstAnswers,
  fitModel,
  type Moments,
  overshoot,
  type Plane,
  principalPlane,
} from "../dynamics/index.js";
import { goldOf, type Opinions } from "../items.js";
import type { HullOptions } from "../options.js";
import { placeAnchors } from "../placed-anchors.js";
import { explained, keyOf, meanOf, medianOf, runsWith, shareOf } from "../rows.js";

const ROUNDING_ERROR = 1e-9;

export interface Containment {
  row: Row;
  plane: Plane;
  /** The corners of each hull in the plane. */
  hulls: { initial: Float64Array; anchors: Float64Array };
}

/** An agent that never moves has no gain to estimate, and is its own anchor. */
function withStandingAgents(anchors: Float64Array, { rounds, dimensions }: Opinions): Float64Array {
  if (!anchors.includes(Number.NaN)) return anchors;
  const first = firstAnswers(rounds);
  const result = anchors.slice();
  for (let cell = 0; cell < first.length; cell += dimensions.length) {
    const own = first.subarray(cell, cell + dimensions.length);
    const moves = rounds.some((opinions) => own.some((value, at) => Math.abs(opinions[cell + at] - value) > 0));
    if (!moves) result.set(own, cell);
  }
  return result;
}

/** How far a run's opinions lie outside the hull of its first answers, and that of its anchors. */
export function containmentOf(run: Opinions, moments: Moments, options: HullOptions): Containment {
  const { rounds, agents } = run;
  const size = run.dimensions.length;
  const gold = goldOf(run);
  const fitted = rounds.length > 2;
  const raw = fitted ? withStandingAgents(anchorsOf(fitModel(moments, "anchor")), run) : new Float64Array(0);
  const anchors = placeAnchors(raw, run, options.anchors);
  const [all, initial, final, placed] = [rounds, rounds.slice(0, 1), rounds.slice(-1), [anchors]].map((lists) =>
    completePoints(lists, size),
  );
  const plane = principalPlane(all, size);
  const cornersIn = (points: Float64Array): Float64Array => Float64Array.from(cornersOf(plane.project(points)).flat());
  const hulls = { initial: cornersIn(initial), anchors: cornersIn(placed) };
  const flat = plane.project(all);
  const inPlane = {
    initial: distanceToHull(flat, hulls.initial, 2),
    final: distanceToHull(flat.subarray(flat.length - (2 * final.length) / size), hulls.anchors, 2),
    whole: distanceToHull(flat, hulls.anchors, 2),
  };
  const tooMany = size > 2 && agents.length > options.maxAgents;
  const inFull = (points: Float64Array, vertices: Float64Array, onPlane: number): number => {
    if (tooMany) return Number.NaN;
    return agents.length > options.maxAgents ? onPlane : distanceToHull(points, vertices, size);
  };
  const onGold = (inner: readonly Float64Array[], outer: Float64Array[]): number =>
    gold === undefined ? Number.NaN : overshoot(bandOf(inner, size, gold), bandOf(outer, size, gold));

  const row = {
    ...keyOf(run),
    explained: plane.explained,
    initialPlane: inPlane.initial,
    initialFull: inFull(all, initial, inPlane.initial),
    anchors: placed.length / size,
    anchorMargin: onGold([anchors], [rounds[0]]),
    rawAnchorMargin: onGold([raw], [rounds[0]]),
    finalGold: onGold(rounds.slice(-1), [anchors]),
    finalPlane: inPlane.final,
    finalFull: inFull(final, placed, inPlane.final),
    wholeGold: onGold(rounds, [anchors]),
    wholePlane: inPlane.whole,
    wholeFull: inFull(all, placed, inPlane.whole),
  };
  const reasonFor = (column: string): string => {
    if (column === "explained") return "the opinions do not vary";
    if (/Gold|Margin/.test(column) && gold === undefined) return "the item has no right answer";
    if (column.endsWith("Full") && tooMany) return `more than ${options.maxAgents} agents (the option \`maxAgents\`)`;
    if (column.startsWith("initial") || placed.length > 0) return "the first or the last round has no answer";
    return fitted ? "no anchor is determined" : "anchors need at least three rounds";
  };
  return { row: explained(row, reasonFor), plane, hulls };
}

export function summariseContainment(condition: string, escapes: Row[], rows: Row[], within: number): Row {
  const inside = (distance: number): boolean => distance <= within + ROUNDING_ERROR;
  const runs = runsWith(rows, "item");
  const shares = ["initial", "final", "whole"]
    .flatMap((points) => ["Gold", "Plane", "Full"].map((space) => points + space))
    .map((column) => [
      `${column}Inside`,
      column === "initialGold" ? shareOf(escapes, "margin", inside) : shareOf(rows, column, inside),
    ]);
  const row = {
    condition,
    ...countsOf({ runs, withAnchors: runs.filter(({ anchors }) => Number(anchors) > 0) }),
    range: meanOf(escapes, "range"),
    agentRange: meanOf(escapes, "agentRange"),
    totalVariation: meanOf(escapes, "totalVariation"),
    anchorMargin: medianOf(rows, "anchorMargin"),
    anchorsOutside: shareOf(rows, "anchorMargin", (margin) => !inside(margin)),
    explained: meanOf(rows, "explained"),
    ...Object.fromEntries(shares),
    initialDistance: medianOf(rows, "initialFull"),
    finalDistance: medianOf(rows, "finalFull"),
    wholeDistance: medianOf(rows, "wholeFull"),
  };
  return explained(row, () => String(rows.find(({ reason }) => reason)?.reason ?? "no deliberation determines it"));
}
