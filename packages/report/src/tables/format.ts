import type { Cell, ColumnStyle, Row, Table } from "@delibera/core";
import { counted, formatCount, formatDollars } from "@delibera/stats";

const UNDETERMINED = "–";

/** A cell longer than this is wrapped. */
export const LONG_TEXT = 40;

export interface Column {
  name: string;
  /** The name in words. */
  heading: string;
  isNumeric: boolean;
  format(cell: Cell | undefined): string;
}

/** A table as a reader is shown it: rounded, with each reason given once, as a footnote. */
export interface Layout {
  columns: Column[];
  /** The marks of a row's footnotes. */
  marksOf(row: Row): string;
  footnotes: { mark: string; text: string }[];
}

const DECIMALS = 3;
const ROUNDING_ERROR = 1e-12;
const P_VALUE = /^(p|holm|p[A-Z_].*|.*[a-z]P)$/;
const REASON = /^reason$|Reason$/;
const HEADINGS = new Map([
  ["r2", "R²"],
  ["alpha", "α"],
  ["beta", "β"],
  ["tau", "τ"],
  ["holm", "Holm"],
  ["se", "SE"],
  ["sd", "SD"],
  ["usd", "USD"],
]);

/** Columns that the shared statistics give to many analyzers' tables. */
const LABELS = new Map([
  ["runs", "deliberations"],
  ["pHolm", "corrected p"],
  ["pWithinHolm", "corrected p for negligible"],
  ["failsBounds", "lost answers could change it"],
  ["lostLow", "least, given lost answers"],
  ["lostHigh", "most, given lost answers"],
  ["moreItems", "more items needed"],
  ["moreItemsLow", "more items, at least"],
  ["moreItemsHigh", "more items, at most"],
  ["sameAs", "same experiment as"],
]);

export { counted, formatCount };

export function columnNames(rows: readonly Row[]): string[] {
  const names = new Set<string>();
  for (const row of rows) for (const name in row) names.add(name);
  return [...names];
}

/** `meanBeta` becomes "mean β". A name that is no identifier is the user's own, and is left alone. */
export function inWords(name: string): string {
  if (!/^[a-z][a-zA-Z\d]*$/.test(name)) return name;
  const words = name.replace(/([a-z\d])([A-Z])/g, "$1 $2").split(" ");
  return words.map((word) => HEADINGS.get(word.toLowerCase()) ?? word.toLowerCase()).join(" ");
}

/** A small value never shows as zero, unless it is rounding error. */
export function formatNumber(value: number, decimals: number = DECIMALS): string {
  const size = Math.abs(value);
  if (size >= 1e9) return value.toExponential(2);
  if (size < ROUNDING_ERROR) return (0).toFixed(decimals);
  const fixed = value.toFixed(decimals);
  if (Number(fixed) !== 0) return fixed;
  return size >= 1e-5 ? value.toPrecision(1) : value.toExponential(0);
}

export const withMinusSign = (number: string): string => number.replace(/^-/, "−");

/** One format for a whole column, so that its decimal points line up. */
function numberFormat(isPValue: boolean, values: number[]): (value: number) => string {
  if (isPValue && values.every((value) => value >= 0 && value <= 1))
    return (value) => (value < 0.001 ? "<0.001" : value.toFixed(DECIMALS));
  if (values.every(Number.isInteger)) return (value) => formatCount(value || 0);
  const smallest = values.reduce((least, value) => Math.min(least, Math.abs(value)), Number.POSITIVE_INFINITY);
  return (value) => formatNumber(value, smallest >= 100 ? 1 : DECIMALS);
}

function columnOf(name: string, rows: readonly Row[], { label, format, values = {} }: ColumnStyle = {}): Column {
  const cells = rows.map((row) => row[name]);
  const numbers = cells.filter((cell) => typeof cell === "number");
  const formatValue =
    format === "dollars" ? formatDollars : numberFormat(format === "p" || P_VALUE.test(name), numbers);
  return {
    name,
    heading: label ?? LABELS.get(name) ?? inWords(name),
    isNumeric: cells.every((cell) => typeof cell === "number" || cell === null || cell === undefined),
    format(cell) {
      if (cell === null || cell === undefined) return UNDETERMINED;
      if (typeof cell === "boolean") return cell ? "yes" : "no";
      if (typeof cell === "number") return formatValue(cell);
      return Object.hasOwn(values, cell) ? values[cell] : cell;
    },
  };
}

/** a to z, then numbers. */
const footnoteMark = (index: number): string => (index < 26 ? String.fromCharCode(97 + index) : String(index + 1));

const lacks = (row: Row, some: readonly string[]): boolean =>
  some.some((name) => row[name] === null && !REASON.test(name));

export function layOut({ rows, columns }: Pick<Table, "rows" | "columns">, chosen?: readonly string[]): Layout {
  const names = columnNames(rows);
  const hasNull = rows.some((row) => lacks(row, names));
  // Where nothing is undetermined, a reason on every row is the table's content, not a footnote to it.
  const reasons = names.filter((name) => REASON.test(name) && (hasNull || !rows.every((row) => row[name])));
  // A reason for columns that are left out would only puzzle, unless it is itself chosen.
  const isIdle = (row: Row, reason: string): boolean =>
    !!chosen && !chosen.includes(reason) && !lacks(row, chosen) && lacks(row, names);
  const reasonsOf = (row: Row): string[] =>
    reasons.flatMap((name) => (row[name] && !isIdle(row, name) ? String(row[name]) : []));
  const marks = new Map([...new Set(rows.flatMap(reasonsOf))].map((text, index) => [text, footnoteMark(index)]));
  const isWorthShowing = (name: string): boolean =>
    !reasons.includes(name) && rows.some((row) => (row[name] ?? "") !== "" || (row[name] === null && marks.size > 0));
  return {
    columns: (chosen ?? names).filter(isWorthShowing).map((name) => columnOf(name, rows, columns?.[name])),
    marksOf: (row) => [...new Set(reasonsOf(row))].map((text) => marks.get(text)).join(","),
    footnotes: [...marks].map(([text, mark]) => ({ mark, text })),
  };
}
