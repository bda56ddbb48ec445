import type { Cell, Table } from "@delibera/core";

/** Numbers this near, as a share of the larger or of 1, differ by the order of their sums. */
const ROUNDING = 1e-9;

function gapBetween(one: Cell | undefined, other: Cell | undefined): number {
  if (one === other) return 0;
  if (typeof one !== "number" || typeof other !== "number") return Number.POSITIVE_INFINITY;
  return Math.abs(one - other) / Math.max(1, Math.abs(one), Math.abs(other));
}

/** `same`, `same but for rounding`, or where two versions' tables first differ. */
export function compareTables(tables: Table[], others: Table[]): string {
  let isExact = true;
  for (const name of new Set([...tables, ...others].map((table) => table.name))) {
    const [rows, otherRows] = [tables, others].map((all) => all.find((table) => table.name === name)?.rows);
    if (!rows || rows.length !== otherRows?.length) return `differ in ${name}`;
    for (const [index, row] of rows.entries()) {
      for (const column in { ...row, ...otherRows[index] }) {
        const gap = gapBetween(row[column], otherRows[index][column]);
        if (gap > ROUNDING) return `differ in ${name}.${column}`;
        isExact &&= gap === 0;
      }
    }
  }
  return isExact ? "same" : "same but for rounding";
}
