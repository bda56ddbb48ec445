import type { Table } from "@delibera/core";
import { markedTitle } from "../findings.js";
import { printable } from "../printable.js";
import { type Layout, layOut } from "./format.js";

const oneLine = (text: string): string => printable(text).replaceAll("\n", " ");

export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]|~$#]/g, "\\$&")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;");
}

export function renderMarkdown(table: Table, simulated: boolean, layout: Layout = layOut(table, table.brief)): string {
  const { title, note, rows } = table;
  const { columns, marksOf, footnotes } = layout;
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const grid = [
    line(columns.map(({ heading }) => escapeMarkdown(heading))),
    line(columns.map(({ isNumeric }) => (isNumeric ? "---:" : "---"))),
    ...rows.map((row) =>
      line(
        columns.map(
          ({ name, format }, index) =>
            escapeMarkdown(format(row[name])) + (index === 0 && marksOf(row) ? ` (${marksOf(row)})` : ""),
        ),
      ),
    ),
  ];
  const blocks = [
    `**${escapeMarkdown(markedTitle(title, simulated))}**`,
    grid.join("\n"),
    ...(note ? [escapeMarkdown(note)] : []),
    ...footnotes.map(({ mark, text }) => `(${mark}) ${escapeMarkdown(text)}`),
  ];
  return `${blocks.join("\n\n")}\n`;
}
