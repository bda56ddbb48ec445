import { InputError, joinList, unguardCell } from "@delibera/core";
import { Column } from "./column.js";
import { findHeader, scanCsv } from "./csv.js";
import { holdsJson, isRecord, type JsonRecord, scanJson } from "./json-records.js";
import { checkLimit } from "./limits.js";
import { isParquet, readParquet } from "./parquet.js";
import { cleanText, fileError, readData } from "./read-text.js";
import { isWorkbook, readSheet, sheetRecords } from "./workbook.js";

/** A file of rows, held by column. */
export class Table {
  readonly columns: Column[] = [];
  rowCount = 0;
  readonly #lines: Int32Array;

  constructor(
    readonly path: string,
    readonly capacity: number,
  ) {
    this.#lines = new Int32Array(capacity);
  }

  addColumn(column: Column): Column {
    checkLimit("columns", this.columns.push(column), `${this.path} has`);
    checkLimit("cells", this.columns.length * this.capacity, `${this.path} has at least`, "Drop unused columns.");
    column.reserve(this.capacity);
    return column;
  }

  addRow(line: number): number {
    this.#lines[this.rowCount] = line;
    return this.rowCount++;
  }

  line(row: number): number {
    return this.#lines[row];
  }

  error(row: number, problem: string): InputError {
    return fileError(this.path, this.line(row), problem);
  }

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }
}

export interface TableShape {
  /** The keys of the columns by which the header is known. */
  expected: readonly string[];
  /** Whether a column holds measurements. In JSON, a list there spreads over columns, as any object does. */
  isNumeric(name: string): boolean;
}

const cleanCell = (cell: string): string => unguardCell(cleanText(cell));

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

function csvTable(path: string, text: string, shape: TableShape): Table {
  const header = findHeader(path, text, shape.expected);
  const table = new Table(path, countOf("\n", text));
  const columns = header.names
    .map(cleanCell)
    .map((name) => (name ? table.addColumn(new Column(name, shape.isNumeric(name), cleanCell)) : undefined));
  let shortRows = 0;
  let isShort = false;
  scanCsv(path, text, header, (cells, line) => {
    const row = table.addRow(line);
    isShort = cells.length < columns.length;
    if (isShort) shortRows++;
    for (let index = 0; index < columns.length; index++) columns[index]?.set(row, cells[index] ?? "");
  });
  if (isShort && shortRows === 1 && !text.endsWith("\n"))
    throw table.error(table.rowCount - 1, "the file ends in the middle of this row. Was it cut short?");
  return table;
}

/** Returns the function that adds one record to the table. A nested field becomes a column named by its path. */
function recordAdder(table: Table, shape: TableShape): (record: JsonRecord, line: number) => void {
  const columns = new Map<string, Column>();
  const put = (row: number, name: string, value: unknown): void => {
    if (isRecord(value) || (Array.isArray(value) && shape.isNumeric(name))) {
      for (const [key, inner] of Object.entries(value)) put(row, `${name}.${key}`, inner);
      return;
    }
    let column = columns.get(name);
    if (!column) {
      column = table.addColumn(new Column(cleanText(name), shape.isNumeric(name), cleanText));
      columns.set(name, column);
    }
    column.set(row, Array.isArray(value) ? joinList(value.map(String)) : String(value ?? ""));
  };
  return (record, line) => {
    const row = table.addRow(line);
    for (const name in record) put(row, name, record[name]);
  };
}

function jsonTable(path: string, text: string, shape: TableShape): Table {
  const table = new Table(path, /^\s*\[/.test(text) ? countOf("{", text) : countOf("\n", text) + 1);
  scanJson(path, text, recordAdder(table, shape));
  return table;
}

function textTable(path: string, shape: TableShape): Table {
  const text = readData(path, "tableBytes");
  return (holdsJson(path, text) ? jsonTable : csvTable)(path, text, shape);
}

/** Of a Parquet file or a workbook. A row's number stands for its line. */
async function binaryTable(path: string, shape: TableShape): Promise<Table> {
  const records = isParquet(path)
    ? (await readParquet(path)).records
    : sheetRecords(path, await readSheet(path, shape.expected), shape.expected);
  const table = new Table(path, records.length);
  const add = recordAdder(table, shape);
  for (const { record, line } of records) add(record, line);
  return table;
}

/** Reads CSV with any common separator, JSON Lines, a JSON list of objects, Parquet or a workbook. */
export async function loadTable(path: string, shape: TableShape): Promise<Table> {
  const table = await (isParquet(path) || isWorkbook(path) ? binaryTable : textTable)(path, shape);
  if (table.rowCount === 0) throw new InputError(`${path} holds no rows.`);
  return table;
}
