import type { Cell, Row, Run, RunName } from "@delibera/core";
import { type Estimate, groupBy, jackknife, mean, median, sum } from "@delibera/stats";

export function keyOf({ condition, item, replicate }: Pick<Run, "condition" | "item" | "replicate">): Row {
  return { condition, item, replicate };
}

/** Turns what is undetermined (NaN) into null, in place, and adds the `reason` that each such column is given. */
export function explained(row: Row, reasonFor: (column: string) => string): Row {
  let reason: string | null = null;
  for (const column in row) {
    const value = row[column];
    if (value !== null && (typeof value !== "number" || Number.isFinite(value))) continue;
    row[column] = null;
    const next = reasonFor(column);
    if (reason === null) reason = next;
    else if (!reason.includes(next)) reason += `; ${next}`;
  }
  row.reason = reason;
  return row;
}

/** The determined values of a column. A true is 1. */
export function valuesOf(rows: readonly Row[], column: string): number[] {
  const values: number[] = [];
  for (const row of rows) if (row[column] !== null && row[column] !== undefined) values.push(Number(row[column]));
  return values;
}

/** The rows of single runs that have a value in a column, to count. */
export function runsWith(rows: readonly Row[], column: string): (Row & RunName)[] {
  return rows.filter((row): row is Row & RunName => (row[column] ?? null) !== null);
}

export function meanOf(rows: readonly Row[], column: string): number | null {
  return mean(valuesOf(rows, column));
}

export function medianOf(rows: readonly Row[], column: string): number | null {
  return median(valuesOf(rows, column));
}

/** The share of a column's determined values that pass a test. */
export function shareOf(rows: readonly Row[], column: string, passes: (value: number) => boolean): number | null {
  return mean(valuesOf(rows, column).map((value) => Number(passes(value))));
}

/** The mean of a column with its interval. Items are the independent units. */
export function meanOverItems(
  rows: readonly Row[],
  column: string,
  score = (value: number): number => value,
): Estimate {
  const items = [...groupBy(rows, ({ item }) => item).values()].map((group) => valuesOf(group, column).map(score));
  const clusters = items.filter(({ length }) => length > 0).map((values) => [sum(values), values.length]);
  return jackknife(clusters, ([total, count]) => total / count);
}

export function percent(share: Cell): string {
  return `${Math.round(100 * Number(share))}%`;
}
