import type { Figure, Row } from "@delibera/core";
import { evenlySpaced } from "@delibera/stats";
import { bandOf } from "../dynamics/index.js";
import { goldOf, type Opinions } from "../items.js";
import { keyOf, percent } from "../rows.js";
import { MODEL_NAMES } from "../words.js";
import type { Baselines } from "./baselines.js";
import type { Containment } from "./containment.js";

const MOST_AGENTS = 20;
const MOST_ROUNDS = 50;
const PICK = ["condition", "item", "replicate"];

export const FIGURE_ROWS = ["paths", "bands", "points", "corners", "labels", "curve"] as const;
export type FigureRows = Record<(typeof FIGURE_ROWS)[number], Row[]>;

export function drawRun(run: Opinions, baselines: Baselines, { plane, hulls }: Containment): FigureRows {
  const rows: FigureRows = { paths: [], bands: [], points: [], corners: [], labels: [], curve: [] };
  const key = keyOf(run);
  const size = run.dimensions.length;
  const gold = goldOf(run);
  const agents = evenlySpaced(run.agents.length, MOST_AGENTS);
  const rounds = evenlySpaced(run.rounds.length, MOST_ROUNDS);
  const band = gold === undefined ? undefined : bandOf([run.rounds[0]], size, gold);
  if (gold !== undefined && band && band.low <= band.high) {
    rows.bands.push(...[0, run.rounds.length - 1].map((round) => ({ ...key, round, ...band })));
    for (const [source, opinions] of Object.entries({ observed: run.rounds, ...baselines })) {
      for (const agent of agents) {
        for (const round of rounds) {
          const value = opinions[round][agent * size + gold];
          if (!Number.isNaN(value))
            rows.paths.push({ ...key, source: MODEL_NAMES[source], agent: run.agents[agent], round, value });
        }
      }
    }
  }
  if (size < 2 || Number.isNaN(plane.explained)) return rows;
  for (const agent of agents) {
    for (const round of rounds) {
      const [x, y] = plane.project(run.rounds[round].subarray(agent * size, (agent + 1) * size));
      const final = round === run.rounds.length - 1;
      if (!Number.isNaN(x)) rows.points.push({ ...key, agent: run.agents[agent], round, final, x, y });
    }
  }
  const xs = rows.points.map(({ x }) => Number(x));
  const ys = rows.points.map(({ y }) => Number(y));
  const [x, y] = [(Math.min(...xs) + Math.max(...xs)) / 2, 1.15 * Math.max(...ys) - 0.15 * Math.min(...ys)];
  if (xs.length > 0) rows.labels.push({ ...key, x, y, text: `${percent(plane.explained)} of the variance` });
  for (const [hull, corners] of Object.entries(hulls)) {
    for (let at = 0; at < corners.length; at += 2)
      rows.corners.push({ ...key, hull, x: corners[at], y: corners[at + 1] });
  }
  return rows;
}

/** A figure opens on the run of its first row. Of the runs drawn, this puts first the one that escapes farthest. */
export function leadWithFarthest(rows: FigureRows & Record<"escape" | "containment", Row[]>): void {
  const lead = (names: (keyof FigureRows)[], measured: Row[], column: string): void => {
    const nameOf = ({ item, replicate }: Row): string => `${replicate} ${item}`;
    const drawn = new Set(rows[names[0]].map(nameOf));
    const [farthest] = measured
      .filter((row) => drawn.has(nameOf(row)))
      .sort((a, b) => Number(b[column]) - Number(a[column]));
    const rank = ({ item, replicate }: Row): number =>
      Number(item !== farthest.item || replicate !== farthest.replicate);
    if (farthest) for (const name of names) rows[name].sort((a, b) => rank(a) - rank(b));
  };
  lead(["bands", "paths"], rows.escape, "margin");
  lead(["labels", "points", "corners"], rows.containment, "initialPlane");
}

export function hullFigures({ paths, bands, points, corners, labels, curve }: FigureRows, isCut: boolean): Figure[] {
  const shown = `${isCut ? " Only the first deliberations of each condition are drawn." : ""} Each condition opens on its most extreme deliberation, not a typical one. At most ${MOST_AGENTS} agents are shown.`;
  const figures: Figure[] = [
    {
      name: "trajectories",
      title: "The tracked value, round by round",
      caption: `The fitted DeGroot and Friedkin–Johnsen rules, run forward from the real round 0, cannot leave the range of the first answers. Noise alone can.${shown}`,
      marks: [
        { type: "band", data: bands, x: "round", low: "low", high: "high", label: "Range of the first answers" },
        { type: "line", data: paths, x: "round", y: "value", color: "agent" },
      ],
      facet: "source",
      pick: PICK,
      xLabel: "Round",
      yLabel: "Tracked value",
    },
    {
      name: "plane",
      title: "Opinions and both hulls in the principal-component plane",
      caption: `Dots are the final opinions. A point may lie inside a hull here and outside it in full dimension.${shown}`,
      marks: [
        {
          type: "polygon",
          data: corners,
          where: { hull: "initial" },
          x: "x",
          y: "y",
          label: "Hull of the first answers",
        },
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
        { type: "text", data: labels, x: "x", y: "y", text: "text" },
      ],
      pick: PICK,
      xLabel: "First component",
      yLabel: "Second component",
    },
    {
      name: "escapeCurve",
      title: "Escape from the range of the first answers",
      caption:
        "The share of deliberations in which an agent's tracked value leaves the range by more than a tolerance. Noise alone causes escapes too.",
      marks: [{ type: "line", data: curve, x: "tau", y: "rate" }],
      facet: "condition",
      yIncludes: [0, 1],
      xLabel: "Tolerance",
      yLabel: "Share of deliberations",
    },
  ];
  return figures.filter(({ marks }) => marks.some(({ data }) => data.length > 0));
}
