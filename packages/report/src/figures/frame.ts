import type { Figure } from "@delibera/core";
import * as Plot from "@observablehq/plot";
import { printable } from "../printable.js";
import { inWords, withMinusSign } from "../tables/format.js";
import { type Direction, type Scene, valuesAlong } from "./scene.js";
import { CHARACTER_WIDTH, shortened } from "./style.js";

/** The panels' grid, the scales and the axes. */
export interface Frame {
  columns: number;
  panelWidth: number;
  options: Plot.PlotOptions & { height: number };
  axes: Plot.Markish[];
  /** Where the two axes overlap, for the diagonal. */
  shared: [number, number];
}

const NARROWEST_PANEL = 120;
const PANEL_GAP = 26;
const TICK_FORMAT = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 12 });
export const PANEL_TITLE_HEIGHT = 22;

function extentOf(values: number[], hasNull = false): [number, number] {
  if (values.length === 0) return [0, 1];
  const low = values.reduce((least, value) => Math.min(least, value));
  const high = values.reduce((most, value) => Math.max(most, value));
  if (high - low > 1e-9) return [low, high];
  return !hasNull && low >= 0 && low <= 1 ? [0, 1] : [low - 1, high + 1];
}

/** As many columns as fit, then as few as fill the same rows, so that four panels are 2 by 2 and not 3 and 1. */
function columnsFor(panels: number, room: number, narrowest: number): number {
  const fitting = Math.max(1, Math.min(panels, 4, Math.floor((room + PANEL_GAP) / (narrowest + PANEL_GAP))));
  return Math.ceil(panels / Math.ceil(panels / fitting));
}

/** Labels every second tick where the labels of all would touch. */
function spacedLabels(pixelsPerUnit: number): (tick: number, index: number, ticks?: number[]) => string {
  return (tick, _, ticks = []) => {
    const labelOf = (value: number): string => withMinusSign(TICK_FORMAT.format(value));
    const step = ticks[1] - ticks[0];
    const isCrowded = ticks.some((other) => (labelOf(other).length + 2) * CHARACTER_WIDTH > step * pixelsPerUnit);
    return isCrowded && Math.round(tick / step) % 2 !== 0 ? "" : labelOf(tick);
  };
}

function titleOf(figure: Figure, scene: Scene, direction: Direction): string {
  const column = scene.categories[direction] ? undefined : figure.marks.find((mark) => mark[direction])?.[direction];
  return printable(figure[`${direction}Label`] ?? inWords(column ?? ""));
}

export function frameOf(figure: Figure, scene: Scene, width: number, top: number): Frame {
  const { categories, lanes } = scene;
  const { reference, diagram } = figure;
  const panels = Math.max(1, scene.panels.length);
  const longest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const nameWidth = Math.min(longest(categories.y ?? []) * CHARACTER_WIDTH, width * 0.42);
  const [marginLeft, marginRight] = diagram ? [8, 8] : [categories.y ? nameWidth + 14 : 46, 14];
  const room = width - marginLeft - marginRight;
  const columns = columnsFor(panels, room, categories.x?.length === 2 ? NARROWEST_PANEL / 2 : NARROWEST_PANEL);
  const rows = Math.ceil(panels / columns);
  const panelWidth = (room - PANEL_GAP * (columns - 1)) / columns;
  const isSlanted = longest(categories.x ?? []) * CHARACTER_WIDTH > panelWidth / (categories.x?.length ?? 1);
  const slantHeight = isSlanted ? Math.min(longest(categories.x ?? []) * CHARACTER_WIDTH, 130) * 0.7 : 0;

  const values = { x: valuesAlong(scene, "x"), y: valuesAlong(scene, "y") };
  const shared = extentOf([...values.x, ...values.y]);
  const domainOf = (direction: Direction): [number, number] => {
    const count = categories[direction]?.length;
    if (count) return direction === "y" ? [count - 0.5, -0.5] : [-0.5, count - 0.5];
    if (reference === "diagonal") return shared;
    const nullValue = (reference as Partial<Record<Direction, number>> | undefined)?.[direction];
    const included = direction === "y" ? figure.yIncludes : figure.negligible;
    return extentOf(
      [...values[direction], ...(included ?? []), ...(nullValue === undefined ? [] : [nullValue])],
      nullValue !== undefined,
    );
  };
  const [x, y] = [domainOf("x"), domainOf("y")];
  const panelHeight = categories.y
    ? categories.y.length * Math.max(22, Math.min(lanes, 8) * 11 + 8)
    : diagram
      ? Math.max(((y[1] - y[0]) / (x[1] - x[0])) * panelWidth, (y[1] - y[0]) * 85)
      : Math.min(
          reference === "diagonal" ? 380 : 280,
          Math.max(130, panelWidth * (reference === "diagonal" ? 1 : 0.8)),
        );

  const axisOf = (direction: Direction, length: number): Plot.AxisXOptions & Plot.AxisYOptions => {
    const names = categories[direction];
    if (names) {
      const nameRoom = direction === "y" ? nameWidth + 1 : 130;
      const every = Math.ceil((names.length * 12) / length);
      const ticks = [...names.keys()].filter((index) => index % every === 0);
      return { ticks, tickSize: 0, tickFormat: (index: number) => shortened(printable(names[index]), nameRoom) };
    }
    const count = Math.max(3, Math.round(length / (direction === "x" ? 75 : 50)));
    const [low, high] = domainOf(direction);
    // Rounds have no halves.
    if (high - low <= Math.max(6, count) && [low, high, ...values[direction]].every(Number.isInteger))
      return { ticks: Array.from({ length: high - low + 1 }, (_, step) => low + step), tickFormat: "d", tickSize: 4 };
    return { ticks: count, tickSize: 4, ...(direction === "x" && { tickFormat: spacedLabels(length / (high - low)) }) };
  };

  const [xLabel, yLabel] = diagram ? ["", ""] : [titleOf(figure, scene, "x"), titleOf(figure, scene, "y")];
  const titleHeight = scene.panels.length > 0 ? PANEL_TITLE_HEIGHT : 0;
  const marginTop = top + (yLabel && !categories.y ? 26 : 8) + titleHeight;
  const marginBottom = diagram ? 8 : 26 + slantHeight + (xLabel ? 18 : 0);
  const rowGap = PANEL_TITLE_HEIGHT + 14;
  const band = (count: number, size: number, gap: number): Plot.ScaleOptions => ({
    domain: [...Array(count).keys()],
    axis: null,
    label: null,
    paddingInner: count > 1 ? gap / (size + gap) : 0,
    paddingOuter: 0,
  });
  const yAxis = axisOf("y", panelHeight);
  const caption = { facet: "super", fontStyle: "italic" } as const;
  return {
    columns,
    panelWidth,
    shared,
    options: {
      width,
      marginTop,
      marginRight,
      marginBottom,
      marginLeft,
      height: Math.round(marginTop + rows * panelHeight + (rows - 1) * rowGap + marginBottom),
      x: { type: "linear", domain: x, axis: null, label: null, inset: categories.x ? 0 : 8 },
      y: { type: "linear", domain: y, axis: null, label: null, inset: categories.y ? 0 : 8 },
      fx: band(columns, panelWidth, PANEL_GAP),
      fy: band(rows, panelHeight, rowGap),
    },
    axes: diagram
      ? []
      : [
          Plot.gridY({ ticks: yAxis.ticks, strokeOpacity: 0.08 }),
          Plot.frame({ anchor: "bottom", strokeOpacity: 0.6 }),
          Plot.axisX({ ...axisOf("x", panelWidth), ...(isSlanted && { tickRotate: -40 }), label: null }),
          Plot.axisY({ ...yAxis, tickSize: 0, label: null }),
          Plot.text([shortened(xLabel, width * 1.1)], {
            ...caption,
            frameAnchor: "bottom",
            dy: marginBottom - 4,
            dx: xLabel.length * CHARACTER_WIDTH > room ? (marginRight - marginLeft) / 2 : 0,
          }),
          Plot.text(categories.y ? [] : [shortened(yLabel, width * 1.1)], {
            ...caption,
            frameAnchor: "top-left",
            dx: 1 - marginLeft,
            dy: top + 6 - marginTop,
          }),
        ],
  };
}
