import type { Mark, Row } from "@delibera/core";
import { distinct } from "../distinct.js";
import type { Scene } from "./scene.js";

export interface Theme {
  ink: string;
  muted: string;
  paper: string;
  warning: string;
  colors: readonly string[];
}

/** Okabe and Ito's colours, which readers with any common colour blindness tell apart, less the pale yellow. */
export const PRINT_THEME: Theme = {
  ink: "#1f1e1c",
  muted: "#6b6861",
  paper: "#ffffff",
  warning: "#8a4b00",
  colors: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555"],
};

/** Shape repeats colour, for print in grey. Six shapes against seven colours give 42 distinct pairs. */
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star"] as const;

/** How a dot shows a verdict, in every figure. The bullets of answers use the same signs. */
export const VERDICT_DOTS = [
  { verdict: "supported", text: "effect found", symbol: "circle", isFilled: true },
  { verdict: "negligible", text: "too small to matter", symbol: "times", isFilled: false },
  { verdict: "undecided", text: "cannot tell yet", symbol: "circle", isFilled: false },
] as const;
export type VerdictDot = (typeof VERDICT_DOTS)[number];

export function verdictDot({ verdict: column = "" }: Mark, row: Row): VerdictDot {
  return VERDICT_DOTS.find(({ verdict }) => verdict === row[column]) ?? VERDICT_DOTS[2];
}

export const FONT_SIZE = 12;
/** A generous mean, since text cannot be measured outside a browser. */
export const CHARACTER_WIDTH = 6.3;

export interface Style {
  /** Every entry of the legend, in order. */
  keys: string[];
  colorOf(key: string | undefined, fallback?: string): string;
  symbolOf(key: string | undefined): (typeof SYMBOLS)[number];
}

export function styleOf({ layers }: Scene, theme: Theme): Style {
  const keysOf = (some: Scene["layers"]): string[] =>
    distinct(some.flatMap(({ points }) => points.flatMap(({ key }) => key ?? [])));
  const byColumn = keysOf(layers.filter(({ mark }) => mark.color));
  // The first named area is the backdrop to everything else, so it takes no colour.
  const [backdrop] = keysOf(layers.filter(({ mark }) => ["band", "polygon"].includes(mark.type) && !mark.color));
  const keys = distinct([...byColumn, ...keysOf(layers)]);
  const colored = keys.filter((key) => key !== backdrop || byColumn.includes(key));
  const indices = new Map<string | undefined, number>(colored.map((key, index) => [key, index]));
  for (const [key, index] of layers.flatMap(({ mark }) => Object.entries(mark.colors ?? {}))) indices.set(key, index);
  return {
    keys,
    colorOf(key, fallback = theme.ink) {
      const index = indices.get(key);
      if (index !== undefined) return theme.colors[index % theme.colors.length];
      return key === undefined ? fallback : theme.muted;
    },
    symbolOf: (key) => SYMBOLS[(indices.get(key) ?? 0) % SYMBOLS.length],
  };
}

export function shortened(text: string, width: number): string {
  const signs = [...text];
  const most = Math.max(4, Math.floor(width / CHARACTER_WIDTH));
  // Names of conditions differ most at their ends.
  const head = Math.floor(most / 2);
  return signs.length > most ? `${signs.slice(0, head).join("")}…${signs.slice(head + 1 - most).join("")}` : text;
}
