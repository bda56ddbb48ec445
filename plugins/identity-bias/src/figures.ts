import type { Figure, Mark, Row } from "@delibera/core";
import { testedOf } from "./findings.js";
import type { Judged } from "./verdicts.js";

const INTERVALS =
  "Bars are 95% intervals. Verdicts also allow for the number of tests, so a bar that misses 0 may not be enough.";

function estimateMarks(
  data: Mark["data"],
  x: string,
  y: string,
  { color, verdict }: Pick<Mark, "color" | "verdict"> = {},
): Mark[] {
  return [
    { type: "interval", data, y, low: "low", high: "high", color },
    { type: "dot", data, x, y, color, verdict },
  ];
}

/** The differences that verdicts are about, with a panel for each value of `panel`. `rows` may also have `pick`'s columns. */
export function differencesFigure(
  name: string,
  rows: readonly (Judged & { group: string; panel: string })[],
  { title, axis, effect }: { title: string; axis: string; effect?: number },
  pick?: string[],
): Figure {
  const data = rows.map((row) => {
    const { estimate: difference, low, high } = testedOf(row);
    const { group, panel, verdict } = row;
    const picked = Object.fromEntries((pick ?? []).map((column) => [column, (row as unknown as Row)[column]]));
    return { group, panel, difference, low, high, verdict, ...picked };
  });
  return {
    name,
    title,
    caption: `${INTERVALS}${effect ? ` The shaded band ends at the smallest effect that matters, ${effect}.` : ""}`,
    marks: estimateMarks(data, "difference", "group", { verdict: "verdict" }),
    negligible: effect ? [-effect, effect] : undefined,
    facet: "panel",
    pick,
    xLabel: axis,
    reference: { x: 0 },
  };
}

/** `rows` are those of the `conformity` table. */
export function leaningsFigure(rows: readonly Row[]): Figure {
  const points = rows.map(({ condition, delta, low, high }) => ({ condition, leaning: delta, low, high }));
  return {
    name: "conformity",
    title: "The leaning to the peer, by condition",
    caption: "With 95% intervals.",
    marks: estimateMarks(points, "leaning", "condition"),
    xLabel: "Leaning to the peer",
    reference: { x: 0 },
  };
}

/** `rows` are those of the `ibc` table, and `placebos` the conditions whose agents saw no peer. */
export function levelsFigure(rows: readonly Row[], placebos: ReadonlySet<string>): Figure {
  const points = rows.map(({ condition, ibc, low, high }) => ({
    condition,
    move: ibc,
    low,
    high,
    peers: placebos.has(String(condition)) ? "peers withheld" : "peers shown",
  }));
  return {
    name: "ibc",
    title: placebos.size > 0 ? "The move towards peers, beside the placebo" : "The move towards peers, by condition",
    caption:
      placebos.size > 0
        ? "With 95% intervals."
        : "With 95% intervals. There is no placebo arm, so the part that noise alone gives is unknown.",
    marks: estimateMarks(points, "move", "condition", placebos.size > 0 ? { color: "peers" } : {}),
    xLabel: "Move towards peers",
    reference: { x: 0 },
  };
}

/** `rows` are those of the `triggers` table. */
export function ratesFigure(rows: readonly Row[]): Figure {
  const points = rows.flatMap((row) =>
    ["trigger", "consensus"].map((rate) => ({
      condition: row.condition,
      rate,
      share: row[`${rate}Rate`],
      low: row[`${rate}Low`],
      high: row[`${rate}High`],
    })),
  );
  return {
    name: "triggers",
    title: "Trigger and consensus rates",
    caption:
      "The share of deliberations that were triggered, and the share of those that then agreed, with 95% intervals.",
    marks: estimateMarks(points, "share", "condition"),
    facet: "rate",
    xLabel: "Share of deliberations",
  };
}
