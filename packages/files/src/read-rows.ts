import { findHeader, repeatedColumn, scanCsv } from "./csv.js";
import { holdsJson, type JsonRecord, scanJson } from "./json-records.js";
import { cleanText, fileError, readData } from "./read-text.js";
import { isWorkbook, readSheet, sheetRecords } from "./workbook.js";

export type FileRow = Record<string, string | string[]>;

export interface NumberedRow {
  row: FileRow;
  line: number;
}

export const cellOf = (value: unknown): string =>
  typeof value === "object" && value !== null ? JSON.stringify(value) : cleanText(String(value ?? ""));

export const fieldOf = (value: unknown): FileRow[string] => (Array.isArray(value) ? value.map(cellOf) : cellOf(value));

/** Names come back in lower case. `fail` makes the error for two that differ in nothing else. */
function rowFrom(record: JsonRecord, fail: (problem: string) => Error): FileRow {
  const cells = new Map<string, string | string[]>();
  for (const [written, value] of Object.entries(record)) {
    const name = cleanText(written).toLowerCase();
    if (cells.has(name)) throw fail(repeatedColumn(name));
    if (name) cells.set(name, fieldOf(value));
  }
  return Object.fromEntries(cells);
}

/** `expected` holds the keys of the columns by which the header is known, if a title stands above it. */
export function parseRows(path: string, text: string, expected: readonly string[]): NumberedRow[] {
  const rows: NumberedRow[] = [];
  if (holdsJson(path, text)) {
    scanJson(path, text, (record, line) => {
      rows.push({ line, row: rowFrom(record, (problem) => fileError(path, line, problem)) });
    });
    return rows;
  }
  const header = findHeader(path, text, expected);
  scanCsv(path, text, header, (cells, line) => {
    const record = Object.fromEntries(header.names.map((name, index) => [name, cells[index]]));
    rows.push({ line, row: rowFrom(record, (problem) => fileError(path, header.line, problem)) });
  });
  return rows;
}

/** Reads a CSV, TSV, JSON Lines or JSON file. */
export function readRows(path: string, expected: readonly string[] = []): FileRow[] {
  return parseRows(path, readData(path, "tableBytes"), expected).map(({ row }) => row);
}

/** Like `readRows`, for a workbook too. `expected` is as for `parseRows`. */
export async function loadRows(path: string, expected: readonly string[]): Promise<FileRow[]> {
  if (!isWorkbook(path)) return readRows(path, expected);
  const records = sheetRecords(path, await readSheet(path, expected), expected);
  return records.map(({ record, line }) => rowFrom(record, (problem) => fileError(path, line, problem)));
}
