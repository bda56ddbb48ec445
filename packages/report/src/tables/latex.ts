import type { Row, Table } from "@delibera/core";
import { sum } from "@delibera/stats";
import { markedTitle } from "../findings.js";
import { narrowed, type Room, split, widthOf } from "./fit.js";
import { type Column, type Layout, layOut } from "./format.js";
import { keyColumns } from "./keys.js";
import { breakable, escapeLatex, linesOf, oneLine, widthInPrint } from "./latex-text.js";

/** In ems of `\footnotesize`: the text of the class `article` on letter paper, at 10, 11 or 12 points. */
const PAGE: Room = { width: 38.5, gap: 0.8 };
/** A float holds one page, so a table of more lines becomes a `longtable`. */
const MOST_LINES_IN_FLOAT = 40;
/** No page breaks within a row, so a longer cell goes on in the next. */
const MOST_LINES_IN_ROW = 16;
/** Text is wrapped down to this width before a table is split. A number of any size fits it. */
const NARROWEST_TEXT = 10;
const CAPTION_WIDTH = 20;

interface PrintColumn {
  heading: string;
  cells: string[];
  /** The footnote marks of each row, in the first column. */
  marks?: string[];
  isNumeric: boolean;
  widestCell: number;
  width: number;
}

const largest = (values: number[]): number => values.reduce((most, value) => Math.max(most, value), 1);

function printColumn(heading: string, cells: string[], isNumeric: boolean, marks?: string[]): PrintColumn {
  const widestCell = largest(cells.map((cell, row) => widthInPrint(cell + (marks?.[row] ?? ""))));
  // A heading is wrapped at its words, on about three lines at most.
  const headingWidth = largest([...heading.split(" ").map(widthInPrint), widthInPrint(heading) / 2.5]);
  return { heading, cells, marks, isNumeric, widestCell, width: Math.max(widestCell, headingWidth) };
}

/** The table's parts, each of which fits the page. Where the leading columns do not name the rows, numbers do. */
function partsOf(rows: Row[], { columns, marksOf }: Layout): PrintColumn[][] {
  const cellsOf = ({ name, isNumeric, format }: Column): string[] =>
    rows.map((row) => oneLine(format(row[name])).replace(/^-/, isNumeric ? "−" : "-"));
  const whole = columns.map((column, index) =>
    printColumn(oneLine(column.heading), cellsOf(column), column.isNumeric, index ? undefined : rows.map(marksOf)),
  );
  const narrow = narrowed(whole, PAGE, NARROWEST_TEXT);
  if (widthOf(narrow, PAGE.gap) <= PAGE.width) return [narrow];
  const names = columns.map(({ name }) => name);
  const labels = columns.findIndex(({ isNumeric }) => isNumeric);
  const isApt = (count: number): boolean =>
    widthOf(narrow.slice(0, count), PAGE.gap) <= PAGE.width * 0.6 &&
    columns.slice(0, count).every(({ name }) => rows.every((row) => !(Number(row[name]) % 1)));
  const needed = keyColumns(rows, names).length;
  const count = [Math.max(needed, labels), needed].find(isApt) ?? 0;
  const numbers = printColumn(
    "row",
    Array.from(rows, (_, row) => String(row + 1)),
    true,
  );
  const parts = split(count > 0 ? narrow.slice(0, count) : [numbers], narrow.slice(count), PAGE);
  // Each part gives its spare room back to its text.
  return parts.map((part) =>
    narrowed(
      part.map((column) => whole[narrow.indexOf(column)] ?? column),
      PAGE,
      NARROWEST_TEXT,
    ),
  );
}

const isWrapped = ({ widestCell, width }: PrintColumn): boolean => widestCell > width;
const sideOf = ({ isNumeric }: PrintColumn): string => (isNumeric ? "r" : "l");
const rowEnd = (cells: string[]): string => `${cells.join(" & ")} \\tabularnewline`;

function headingOf(column: PrintColumn): string {
  const lines = linesOf(column.heading, column.width).map((line) => escapeLatex(line.trim()));
  return lines.length > 1
    ? `\\begin{tabular}[b]{@{}${sideOf(column)}@{}}${lines.join("\\\\")}\\end{tabular}`
    : lines[0];
}

function rowOf(columns: PrintColumn[], row: number): { lines: string[]; height: number } {
  const wrapped = columns.map((column) =>
    isWrapped(column) ? linesOf(column.cells[row], column.width) : [column.cells[row]],
  );
  const height = largest(wrapped.map(({ length }) => length));
  const lines = Array.from({ length: Math.ceil(height / MOST_LINES_IN_ROW) }, (_, piece) =>
    columns.map((column, index) => {
      const text = wrapped[index].slice(piece * MOST_LINES_IN_ROW, (piece + 1) * MOST_LINES_IN_ROW).join("");
      const mark = piece === 0 && column.marks?.[row] ? `\\textsuperscript{${column.marks[row]}}` : "";
      if (!isWrapped(column)) return escapeLatex(text) + mark;
      return `\\raggedright ${breakable(text, column.width - widthInPrint(column.marks?.[row] ?? ""))}${mark}`;
    }),
  );
  return { lines: lines.map(rowEnd), height };
}

interface Grid {
  alignment: string;
  head: string[];
  body: string[];
  /** In lines. */
  height: number;
}

function gridOf(columns: PrintColumn[]): Grid {
  const rows = (columns[0]?.cells ?? []).map((_, row) => rowOf(columns, row));
  const headHeight = largest(columns.map(({ heading, width }) => linesOf(heading, width).length));
  return {
    alignment: `@{}${columns.map((column) => (isWrapped(column) ? `p{${column.width}em}` : sideOf(column))).join("")}@{}`,
    head: ["\\toprule", rowEnd(columns.map(headingOf)), "\\midrule"],
    body: [...rows.flatMap(({ lines }) => lines), "\\bottomrule"],
    height: headHeight + 2 + sum(rows.map(({ height }) => height)),
  };
}

/** A table that fits a letter page. Text is wrapped, and the columns that still do not fit go on below. */
export function renderLatex(table: Table, simulated: boolean, layout: Layout = layOut(table, table.brief)): string {
  const grids = partsOf(table.rows, layout).map(gridOf);
  const title = breakable(oneLine(markedTitle(table.title, simulated)), CAPTION_WIDTH);
  const caption = `\\caption{${title}}\\label{tab:${table.name.replace(/[^a-z\d]/gi, "-")}}`;
  const notes = [{ mark: "", text: table.note ?? "" }, ...layout.footnotes]
    .filter(({ text }) => text)
    .map(({ mark, text }) => ({ mark, text: oneLine(text) }));
  const footer = notes.map(
    ({ mark, text }) =>
      `\\par{\\raggedright\\noindent ${mark && `\\textsuperscript{${mark}}`}${breakable(text, CAPTION_WIDTH)}\\par}`,
  );
  const footerHeight = sum(notes.map(({ text }) => linesOf(text, PAGE.width).length));
  const style = `\\footnotesize\\setlength{\\tabcolsep}{${PAGE.gap / 2}em}`;
  // Later parts keep the table's number.
  const recount = (index: number): string => (index > 0 ? "\\addtocounter{table}{-1}" : "");
  const captionOf = (index: number): string => (index > 0 ? `\\caption[]{${title}, further columns}` : caption);
  if (grids.some(({ height }) => height + footerHeight > MOST_LINES_IN_FLOAT)) {
    const parts = grids.flatMap(({ alignment, head, body }, index) => [
      ...[`${recount(index)}\\begin{longtable}{${alignment}}`, `${captionOf(index)} \\\\`],
      ...[...head, "\\endfirsthead", ...head, "\\endhead", ...body, "\\end{longtable}"],
    ]);
    const start = ["% Needs the packages booktabs and longtable, and two passes.", `\\begingroup${style}`];
    return [...start, ...parts, ...footer, "\\endgroup", ""].join("\n");
  }
  const floats: Grid[][] = [[]];
  for (const grid of grids) {
    const last = floats[floats.length - 1];
    if (sum([...last, grid].map(({ height }) => height)) + footerHeight <= MOST_LINES_IN_FLOAT) last.push(grid);
    else floats.push([grid]);
  }
  const lines = floats.flatMap((parts, index) => [
    ...["\\begin{table}[htbp]", `${recount(index)}\\centering${style}`, captionOf(index)],
    ...parts.flatMap(({ alignment, head, body }) => [
      ...[`\\smallskip\\begin{tabular}{${alignment}}`, ...head, ...body, "\\end{tabular}\\par\\smallskip"],
    ]),
    ...[...footer, "\\end{table}"],
  ]);
  return ["% Needs the package booktabs.", ...lines, ""].join("\n");
}
