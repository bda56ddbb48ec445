import type { Figure, Row, Run } from "@delibera/core";
import { bandOf } from "@delibera/stats";
import { goldOf } from "../items.js";
import { keyOf } from "../rows.js";
import type { Baselines } from "./baselines.js";
import type { Containment } from "./containment.js";

const MOST_AGENTS = 20;
const MOST_ROUNDS = 50;
const PICK = ["condition", "item", "replicate"];

export const FIGURE_ROWS = ["paths", "bands", "points", "corners", "curve"] as const;
export type FigureRows = Record<(typeof FIGURE_ROWS)[number], Row[]>;

/** Evenly spaced indices below `count`, the first and the last among them. */
function spaced(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => Math.round((index * (count - 1)) / Math.max(1, length - 1)));
}

export function drawRun(rows: FigureRows, run: Run, baselines: Baselines, { plane, hulls }: Containment): void {
  const key = keyOf(run);
  const size = run.dimensions.length;
  const gold = goldOf(run);
  const agents = spaced(run.agents.length, MOST_AGENTS);
  const rounds = spaced(run.rounds.length, MOST_ROUNDS);
  const band = gold === undefined ? undefined : bandOf([run.rounds[0]], size, gold);
  if (gold !== undefined && band && band.low <= band.high) {
    rows.bands.push(...[0, run.rounds.length - 1].map((round) => ({ ...key, round, ...band })));
    for (const [source, opinions] of Object.entries({ ...baselines, observed: run.rounds })) {
      for (const agent of agents) {
        for (const round of rounds) {
          const value = opinions[round][agent * size + gold];
          if (!Number.isNaN(value)) rows.paths.push({ ...key, source, agent: run.agents[agent], round, value });
        }
      }
    }
  }
  if (size < 2) return;
  for (const agent of agents) {
    for (const round of rounds) {
      const [x, y] = plane.project(run.rounds[round].subarray(agent * size, (agent + 1) * size));
      const final = round === run.rounds.length - 1;
      if (!Number.isNaN(x)) rows.points.push({ ...key, agent: run.agents[agent], round, final, x, y });
    }
  }
  for (const [hull, corners] of Object.entries(hulls)) {
    for (let at = 0; at < corners.length; at += 2)
      rows.corners.push({ ...key, hull, x: corners[at], y: corners[at + 1] });
  }
}

export function hullFigures({ paths, bands, points, corners, curve }: FigureRows, isCut: boolean): Figure[] {
  const shown = `${isCut ? " Only the first runs of each condition are drawn." : ""} At most ${MOST_AGENTS} agents are shown.`;
  const figures: Figure[] = [
    {
      name: "trajectories",
      title: "The gold value, round by round",
      caption: `The fitted DeGroot and Friedkin–Johnsen rules, run forward from the real round 0, cannot leave the band. Noise alone can.${shown}`,
      marks: [
        { type: "band", data: bands, x: "round", low: "low", high: "high", label: "Round-0 band" },
        { type: "line", data: paths, x: "round", y: "value", color: "agent" },
      ],
      facet: "source",
      pick: PICK,
      xLabel: "Round",
      yLabel: "Gold value",
    },
    {
      name: "plane",
      title: "Opinions and both hulls in the principal-component plane",
      caption: `Dots are the final opinions. A point may lie inside a hull here and outside it in full dimension.${shown}`,
      marks: [
        { type: "polygon", data: corners, where: { hull: "initial" }, x: "x", y: "y", label: "Hull of round 0" },
        {
          type: "polygon",
          data: corners,
          where: { hull: "anchors" },
          x: "x",
          y: "y",
          dashed: true,
          label: "Hull of the anchors",
        },
        { type: "line", data: points, x: "x", y: "y", color: "agent" },
        { type: "dot", data: points, where: { final: true }, x: "x", y: "y", color: "agent" },
      ],
      pick: PICK,
      xLabel: "First component",
      yLabel: "Second component",
    },
    {
      name: "escapeCurve",
      title: "Escape rate over the tolerance τ",
      caption:
        "The share of runs that leave the round-0 band by more than τ, beside simulations with the same noise and no hidden anchor.",
      marks: [
        { type: "line", data: curve, x: "tau", y: "rate", label: "Observed" },
        { type: "line", data: curve, x: "tau", y: "noiseRate", dashed: true, label: "Noise alone" },
      ],
      facet: "condition",
      xLabel: "τ",
      yLabel: "Share of runs",
    },
  ];
  return figures.filter(({ marks }) => marks.some(({ data }) => data.length > 0));
}
