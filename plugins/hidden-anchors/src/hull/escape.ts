import { countsOf, type Row } from "@delibera/core";
import { mean } from "@delibera/stats";
import { bandOf, escapeMargin, movementOf } from "../dynamics/index.js";
import { goldOf, type Opinions } from "../items.js";
import { explained, keyOf, meanOverItems, runsWith, shareOf, valuesOf } from "../rows.js";

/** A margin of 0.1 that is the difference of 0.4 and 0.3 must not count as more than 0.1. */
const TIE = 1e-9;
const CURVE_POINTS = 25;

/** A run with no gold value has none. */
export function escapeOf(run: Opinions): Row | undefined {
  const gold = goldOf(run);
  if (gold === undefined) return undefined;
  const { rounds, dimensions } = run;
  const { low, high } = bandOf(rounds, dimensions.length, gold);
  const row = {
    ...keyOf(run),
    margin: escapeMargin(rounds, dimensions.length, gold),
    range: high - low,
    ...movementOf(rounds, dimensions.length, gold),
  };
  return explained(row, () => "round 0 or all later rounds have no answer");
}

export function escapeRate(condition: string, rows: Row[], tau: number): Row {
  const runs = runsWith(rows, "margin");
  const { estimate, low, high, reason } = meanOverItems(rows, "margin", (margin) => Number(margin > tau + TIE));
  const row = {
    condition,
    tau,
    ...countsOf({ runs, flat: runs.filter(({ range }) => range === 0) }),
    rate: estimate,
    low: low === null ? null : Math.max(0, low),
    high: high === null ? null : Math.min(1, high),
    overshoot: mean(valuesOf(rows, "margin")),
  };
  return explained(row, () => String(reason));
}

/** The rate of escape, from τ = 0 up to `most`. */
export function escapeCurve(condition: string, rows: Row[], most: number): Row[] {
  return Array.from({ length: CURVE_POINTS + 1 }, (_, point) => {
    const tau = (most * point) / CURVE_POINTS;
    return { condition, tau, rate: shareOf(rows, "margin", (margin) => margin > tau + TIE) };
  });
}
