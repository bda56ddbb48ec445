import type { Cell, Figure, Mark, Row, Table } from "@delibera/core";
import { evenlySpaced, groupBy } from "@delibera/stats";
import { distinct } from "../distinct.js";
import { belongsTo, rowsOf } from "./select.js";

export type Direction = "x" | "y";

/** A row in the figure's coordinates. A category's position is its index, and NaN is a gap. */
export interface Point {
  row: Row;
  x: number;
  y: number;
  low: number;
  high: number;
  /** Its entry in the legend. */
  key?: string;
  series: string;
  panel: number;
}

export interface Layer {
  mark: Mark;
  points: Point[];
  /** The axis that an interval, a band or a bar runs along. */
  along: Direction;
}

/** A figure with its data chosen and placed, and nothing yet drawn. */
export interface Scene {
  layers: Layer[];
  /** Absent for a numeric axis. */
  categories: Partial<Record<Direction, string[]>>;
  panels: string[];
  /** How many colours share a category, side by side. */
  lanes: number;
  isThinned: boolean;
}

interface Part {
  mark: Mark;
  rows: Row[];
}

const MOST_POINTS_PER_MARK = 6000;
const MOST_PANELS = 48;
/** The share of a category's room that its lanes fill. */
export const LANES_WIDTH = 0.72;

export const across = (direction: Direction): Direction => (direction === "x" ? "y" : "x");
const isConnected = ({ type }: Mark): boolean => type === "line" || type === "band" || type === "polygon";
const isCategory = (cell: Cell | undefined): boolean => typeof cell === "string" || typeof cell === "boolean";
const cellOf = (row: Row, column?: string): Cell | undefined => (column === undefined ? undefined : row[column]);
const numberOf = (cell: Cell | undefined): number => (typeof cell === "number" ? cell : Number.NaN);
const keyOf = (mark: Mark, row: Row): string | undefined => (mark.color ? String(row[mark.color] ?? "") : mark.label);
const seriesOf = (mark: Mark, row: Row): string => JSON.stringify([keyOf(mark, row), cellOf(row, mark.series)]);

const thinned = <T>(values: T[], most: number): T[] => evenlySpaced(values.length, most).map((at) => values[at]);

/** Whole lines are left out, never a line's points. */
function thin(mark: Mark, rows: Row[]): Row[] {
  if (rows.length <= MOST_POINTS_PER_MARK) return rows;
  if (!isConnected(mark)) return thinned(rows, MOST_POINTS_PER_MARK);
  if (!mark.series) return rows;
  const lines = [...groupBy(rows, (row) => seriesOf(mark, row)).values()];
  return thinned(lines, Math.ceil((lines.length * MOST_POINTS_PER_MARK) / rows.length)).flat();
}

/** Short coloured lines get a symbol at each point, so that colour is not all that tells them apart. */
function withSymbols(parts: Part[]): Part[] {
  if (parts.some(({ mark }) => mark.type === "dot")) return parts;
  const isShort = ({ mark, rows }: Part): boolean => distinct(rows.map((row) => cellOf(row, mark.x))).length <= 12;
  const lines = parts.filter(
    (part) => part.mark.type === "line" && part.mark.color && !part.mark.dashed && isShort(part),
  );
  return [
    ...parts,
    ...lines.map(({ mark, rows }): Part => ({ mark: { ...mark, type: "dot", label: undefined }, rows })),
  ];
}

export function buildScene(figure: Figure, tables: readonly Table[], choice: Row): Scene {
  const chosen = figure.marks.map((mark) => rowsOf(mark, tables).filter((row) => belongsTo(row, choice)));
  const parts = withSymbols(figure.marks.map((mark, index) => ({ mark, rows: thin(mark, chosen[index]) })));
  const cellsOf = (column: (mark: Mark) => string | undefined): Cell[] =>
    parts.flatMap(({ mark, rows }) => rows.flatMap((row) => cellOf(row, column(mark)) ?? []));

  const categories: Scene["categories"] = {};
  for (const direction of ["x", "y"] as const) {
    const cells = cellsOf((mark) => mark[direction]);
    if (cells.some(isCategory)) categories[direction] = distinct(cells.map(String));
  }
  const allPanels = distinct(cellsOf(() => figure.facet).map(String));
  const panels = allPanels.slice(0, MOST_PANELS);

  // Colours take lanes only where they would otherwise lie on one another.
  const laned = categories.y ? "y" : "x";
  const separate = categories[laned] ? parts.filter(({ mark }) => !isConnected(mark) && mark[laned]) : [];
  const slots = separate.flatMap(({ mark, rows }) =>
    rows.map((row) => ({ at: `${cellOf(row, figure.facet)}\n${cellOf(row, mark[laned])}`, key: keyOf(mark, row) })),
  );
  const keysIn = (some: typeof slots): string[] => distinct(some.flatMap(({ key }) => key ?? []));
  const isCrowded = [...groupBy(slots, ({ at }) => at).values()].some((slot) => keysIn(slot).length > 1);
  const lanes = isCrowded ? keysIn(slots) : [];
  const spread = parts.some(({ mark }) => mark.type === "line") ? LANES_WIDTH / 3 : LANES_WIDTH;

  const place = (mark: Mark, row: Row, direction: Direction): number => {
    const cell = cellOf(row, mark[direction]);
    const index = categories[direction]?.indexOf(String(cell));
    if (index === undefined) return numberOf(cell);
    if (index < 0) return Number.NaN;
    const lane = direction === laned ? lanes.indexOf(keyOf(mark, row) as string) : -1;
    return lane < 0 ? index : index + ((lane + 0.5) / lanes.length - 0.5) * spread;
  };
  const panelsOf = (row: Row): number[] => {
    const cell = cellOf(row, figure.facet);
    if (cell === undefined || cell === null) return panels.length > 0 ? [...panels.keys()] : [0];
    return [panels.indexOf(String(cell))].filter((panel) => panel >= 0);
  };
  const layers = parts.map(({ mark, rows }): Layer => {
    const isHorizontal = mark.type === "bar" || (mark.x && mark.y) ? Boolean(categories.y) : !mark.x;
    const points = rows.flatMap((row) =>
      panelsOf(row).map((panel) => ({
        row,
        panel,
        key: keyOf(mark, row),
        series: seriesOf(mark, row),
        x: place(mark, row, "x"),
        y: place(mark, row, "y"),
        low: numberOf(cellOf(row, mark.low)),
        high: numberOf(cellOf(row, mark.high)),
      })),
    );
    return { mark, points, along: isHorizontal ? "x" : "y" };
  });
  const isThinned = panels.length < allPanels.length || chosen.some((rows, at) => parts[at].rows.length < rows.length);
  return { layers, categories, panels, lanes: Math.max(1, lanes.length), isThinned };
}

/** Every finite coordinate on one axis. */
export function valuesAlong({ layers }: Scene, direction: Direction): number[] {
  return layers
    .flatMap(({ mark, points, along }) =>
      points.flatMap((point) => {
        if (along !== direction) return [point[direction]];
        return [point[direction], point.low, point.high, mark.type === "bar" ? 0 : Number.NaN];
      }),
    )
    .filter(Number.isFinite);
}
