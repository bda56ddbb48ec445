import type { Row } from "@delibera/core";
import * as Plot from "@observablehq/plot";
import { printable } from "../printable.js";
import { formatNumber, inWords } from "../tables/format.js";
import { across, LANES_WIDTH, type Layer, type Point, type Scene } from "./scene.js";
import { type Style, type Theme, verdictDot } from "./style.js";

export interface MarkContext {
  scene: Scene;
  style: Style;
  theme: Theme;
  isDiagram: boolean;
  /** Puts each datum in its panel. */
  facets: Plot.MarkOptions;
  linkOf?(row: Row): string | undefined;
}

const MANY_LINES = 10;
const MANY_POINTS = 150;
const MOST_FIELDS_IN_TIP = 10;

function tipOf({ row }: Point): string {
  const lines = Object.entries(row)
    .filter(([, cell]) => cell !== null)
    .slice(0, MOST_FIELDS_IN_TIP)
    .map(
      ([name, cell]) => `${inWords(name)}: ${typeof cell === "number" && cell % 1 !== 0 ? formatNumber(cell) : cell}`,
    );
  return printable(lines.join("\n"));
}

/** One mark of a figure, as a mark of Plot. */
export function plotMark({ mark, points, along }: Layer, context: MarkContext): Plot.Markish {
  const { scene, style, theme, facets, isDiagram, linkOf } = context;
  const color = ({ key }: Point): string => style.colorOf(key);
  const shade = ({ key }: Point): string => style.colorOf(key, theme.muted);
  const position = { ...facets, x: "x", y: "y" };
  const dashes = mark.dashed ? { strokeDasharray: "5 4" } : {};
  const isBusy = points.length > MANY_POINTS * Math.max(1, scene.panels.length);
  const pointing = isDiagram ? {} : { title: tipOf, href: linkOf && (({ row }: Point) => linkOf(row)) };
  const cross = across(along);
  const span = { ...facets, [cross]: cross, [`${along}1`]: "low", [`${along}2`]: "high" };

  switch (mark.type) {
    case "dot":
      return Plot.dot(points, {
        ...position,
        ...pointing,
        symbol: ({ key }: Point) => style.symbolOf(key),
        r: isDiagram ? (points.length > 16 ? 4 : 8) : isBusy ? 2.4 : 3.6,
        ...(mark.dashed ? { fill: theme.paper, stroke: color } : { fill: color, fillOpacity: isBusy ? 0.55 : 0.92 }),
        ...(mark.verdict && {
          r: 4,
          symbol: ({ row }: Point) => verdictDot(mark, row).symbol,
          fill: (point: Point) => (verdictDot(mark, point.row).isFilled ? color(point) : theme.paper),
          stroke: color,
        }),
      });
    case "line":
      return Plot.line(points, {
        ...position,
        ...dashes,
        z: "series",
        stroke: color,
        ...(new Set(points.map(({ series }) => series)).size > MANY_LINES
          ? { strokeWidth: 1, strokeOpacity: 0.75 }
          : { strokeWidth: mark.dashed ? 1.4 : 1.8 }),
      });
    case "interval":
      return (along === "x" ? Plot.ruleY : Plot.ruleX)(points, { ...span, ...dashes, stroke: color, strokeWidth: 1.6 });
    case "band":
      return (along === "x" ? Plot.areaX : Plot.areaY)(points, {
        ...span,
        z: "series",
        sort: cross,
        fill: shade,
        fillOpacity: mark.color ? 0.3 / Math.max(2, style.keys.length) : 0.13,
      });
    case "polygon":
      return Plot.line(points, {
        ...position,
        ...dashes,
        z: "series",
        curve: "linear-closed",
        fill: shade,
        fillOpacity: 0.08,
        stroke: shade,
        strokeWidth: isDiagram ? 0.6 : 1.3,
      });
    case "bar": {
      const half = (0.46 * LANES_WIDTH) / scene.lanes;
      return Plot.rect(points, {
        ...facets,
        ...pointing,
        fill: shade,
        fillOpacity: 0.8,
        [`${along}1`]: () => 0,
        [`${along}2`]: along,
        ...{
          [`${cross}1`]: (point: Point) => point[cross] - half,
          [`${cross}2`]: (point: Point) => point[cross] + half,
        },
      });
    }
    case "arrow":
      return Plot.arrow(points, {
        ...facets,
        ...dashes,
        x1: "x",
        y1: "y",
        stroke: color,
        bend: 9,
        headLength: 7,
        x2: ({ row }: Point) => row[mark.x2 ?? ""],
        y2: ({ row }: Point) => row[mark.y2 ?? ""],
        ...(points.length > 40 ? { strokeWidth: 0.7, strokeOpacity: 0.6, inset: 5 } : { strokeWidth: 1.5, inset: 12 }),
      });
    case "text":
      return Plot.text(points, {
        ...position,
        fill: color,
        lineHeight: 1.2,
        // A halo keeps a diagram's labels legible over its arrows.
        ...(isDiagram && { stroke: theme.paper, strokeWidth: 3, strokeOpacity: 0.8 }),
        text: ({ row }: Point) => printable(String(row[mark.text ?? ""] ?? "")),
      });
  }
}
