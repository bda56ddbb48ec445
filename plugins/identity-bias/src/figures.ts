import type { Figure, Mark, Row } from "@delibera/core";

interface Forest {
  table: string;
  title: string;
  y: string;
  facet?: string;
  /** The column of the estimates. */
  x?: string;
  xLabel?: string;
  pick?: string[];
}

function estimateMarks(data: Mark["data"], x: string, y: string, color?: string): Mark[] {
  return [
    { type: "interval", data, y, low: "low", high: "high", color },
    { type: "dot", data, x, y, color },
  ];
}

export function forestPlot({ table, y, x = "estimate", xLabel = "Difference in IBC", ...rest }: Forest): Figure {
  return {
    name: table,
    caption: "Estimates with 95% intervals, clustered by item. The intervals are not adjusted for their number.",
    marks: estimateMarks(table, x, y),
    xLabel,
    reference: { x: 0 },
    ...rest,
  };
}

/** `rows` are those of the `ibc` table, and `placebos` the conditions whose agents saw no peer. */
export function levelsFigure(rows: readonly Row[], placebos: ReadonlySet<string>): Figure {
  const points = rows.map((row) => ({
    ...row,
    peers: placebos.has(String(row.condition)) ? "peers withheld" : "peers shown",
  }));
  return {
    name: "ibc",
    title: placebos.size > 0 ? "IBC beside the placebo" : "IBC by condition",
    caption:
      placebos.size > 0
        ? "With 95% intervals. Agents in a placebo arm never saw their peers, so its IBC is what noise alone gives."
        : "With 95% intervals. There is no placebo arm, so the part that noise alone gives is unknown.",
    marks: estimateMarks(points, "ibc", "condition", placebos.size > 0 ? "peers" : undefined),
    xLabel: "IBC",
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
    caption: "The share of runs that went to a revision, and the share of those that then agreed, with 95% intervals.",
    marks: estimateMarks(points, "share", "condition"),
    facet: "rate",
    xLabel: "Share of runs",
  };
}
