import type { Cell, Results, Table } from "@delibera/core";
import TextTable from "cli-table3";

/** Control characters in a model's text could move the cursor or rewrite the screen. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}

function formatCell(cell: Cell | undefined): string {
  if (cell === null || cell === undefined) return "–";
  return typeof cell === "number" && !Number.isInteger(cell) ? cell.toFixed(3) : printable(String(cell));
}

function renderTable({ title, note, rows, brief }: Table): string {
  const head = brief ?? [...new Set(rows.flatMap(Object.keys))];
  const table = new TextTable({ head, style: { head: [], border: [], compact: true } });
  table.push(...rows.map((row) => head.map((column) => formatCell(row[column]))));
  return [title, table.toString(), note].filter(Boolean).join("\n");
}

/** The main tables and the findings, as text. */
export function renderTerminal({ name, simulated, tables, findings, skipped }: Results): string {
  const blocks = [
    `${printable(name)}${simulated ? " (SIMULATED DATA)" : ""}`,
    ...tables.filter(({ main, rows }) => main && rows.length > 0).map(renderTable),
    ...findings.map(({ level, text }) => `${level}: ${printable(text)}`),
    ...skipped.map(({ analyzer, reason }) => `Skipped ${analyzer}: ${reason}.`),
  ];
  return `${blocks.join("\n\n")}\n`;
}
