import { InputError } from "@delibera/core";
import {
  checkDistinct,
  columnKey,
  findHeader,
  firstRows,
  holdsData,
  MOST_TITLE_LINES,
  recordOf,
  scanCsv,
} from "../csv.js";
import {
  checkShape,
  holdsJson,
  isOneObject,
  type JsonRecord,
  type NumberedRecord,
  parseJson,
  scanJson,
} from "../json-records.js";
import { isParquet, readParquet } from "../parquet.js";
import { parseLines } from "../read-list.js";
import { type BrokenRowHandler, fileError, readData } from "../read-text.js";
import { isWorkbook, readSheet, sheetRecords } from "../workbook.js";
import { GOLD, ID, OWN_TEXT, TEXT } from "./known-shapes.js";
import { NestedLists } from "./nested-lists.js";
import { beginsWithItem, isNumberedHeader, isTitle, numberedNames, usualColumns } from "./no-header.js";
import { flag } from "./options.js";
import type { ItemRecords } from "./rows.js";

/** The keys of the top-level columns that some paths read. */
const keysOf = (paths: string[]): string[] =>
  paths
    .flatMap((path) => [path, ...path.split("+").map((part) => part.split(/[.:]/)[0])])
    .filter(Boolean)
    .map(columnKey);

/** One file on its way to records. */
class RecordReader {
  /** The keys that may name the text, and those by which a header is known. */
  readonly #textKeys: string[];
  readonly #headerKeys: string[];
  readonly #isByNumber: boolean;
  readonly #broken = new Map<JsonRecord, { problem: string; lineCount: number }>();
  #entries: NumberedRecord[] = [];
  #unit = "line";
  #usualColumns?: Record<string, string>;
  #classes?: ItemRecords["classes"];

  constructor(
    private readonly path: string,
    private readonly columns: Record<string, string>,
    private readonly from?: string,
  ) {
    this.#textKeys = keysOf(columns.text ? [columns.text] : TEXT);
    this.#headerKeys = keysOf([...ID, ...TEXT, ...GOLD, "category", "choices", "options", ...Object.values(columns)]);
    this.#isByNumber = /^\d+(\+\d+)*$/.test(columns.text ?? "");
  }

  readonly #add = (record: JsonRecord, line: number): void => void this.#entries.push({ record, line });

  readonly #addBroken: BrokenRowHandler = (problem, line, lineCount) => {
    const record = {};
    this.#broken.set(record, { problem, lineCount });
    this.#add(record, line);
  };

  #lacksHeader(rows: string[][]): boolean {
    if (rows.length === 0) return false;
    return this.#isByNumber ? !isNumberedHeader(rows[0]) : !this.columns.text && beginsWithItem(rows, this.#textKeys);
  }

  /** Drops the title of a table that has no header, and maps its columns unless the user has. */
  #settleNumbered(): void {
    const cellsOf = ({ record }: NumberedRecord): string[] => Object.values(record) as string[];
    const start = this.#entries.findIndex((entry) => this.#broken.has(entry.record) || !isTitle(cellsOf(entry)));
    this.#entries = this.#entries.slice(Math.max(start, 0));
    const rows = this.#entries.map(cellsOf).filter((cells) => cells.length > 0);
    if (this.#isByNumber || rows.length === 0) return;
    this.#usualColumns = usualColumns(rows);
    if (this.#usualColumns) return;
    const cells = rows[0].map((cell, index) => `${index + 1} is ${JSON.stringify(cell.slice(0, 40))}`);
    const fix = `Add one, or name the columns by number, as in --column text=2,choices=3+4+5,gold=${cells.length}`;
    throw new InputError(`${this.path} seems to have no header. ${fix}. In its first row, ${cells.join(", ")}.`);
  }

  #readCsv(text: string): void {
    const { rows, separator } = firstRows(text);
    const lacksHeader = this.#lacksHeader(rows);
    const width = rows.find((cells) => !isTitle(cells))?.length ?? 1;
    const header = lacksHeader
      ? { names: numberedNames(width), line: 0, end: 0, separator }
      : findHeader(this.path, text, this.#headerKeys);
    // Items have their columns' names in lower case.
    checkDistinct(
      this.path,
      header.line,
      header.names.map((name) => name.toLowerCase()),
    );
    scanCsv(this.path, text, header, (cells, line) => this.#add(recordOf(header.names, cells), line), this.#addBroken);
    if (lacksHeader) this.#settleNumbered();
  }

  async #readWorkbook(): Promise<void> {
    const choose = (names: string[]): string =>
      `Choose one with ${names.map((name) => flag("--set", `items.from=${name}`)).join(" or ")}.`;
    const rows = await readSheet(this.path, this.#headerKeys, this.from, choose);
    if (!this.#lacksHeader(rows.slice(0, MOST_TITLE_LINES))) {
      this.#entries = sheetRecords(this.path, rows, this.#headerKeys);
      return;
    }
    const names = numberedNames(rows[0].length);
    for (const [index, cells] of rows.entries()) if (holdsData(cells, [])) this.#add(recordOf(names, cells), index + 1);
    this.#settleNumbered();
  }

  #unnest(): void {
    const entries = this.#entries;
    const records = entries.map(({ record }) => record);
    const groups = new NestedLists(this.path, this.#textKeys).inRecords(records, this.from);
    this.#entries = [];
    for (const [index, group] of groups.entries()) for (const record of group) this.#add(record, entries[index].line);
  }

  #readJson(text: string): void {
    if (!isOneObject(text)) {
      scanJson(this.path, text, this.#add, this.#addBroken);
      this.#unnest();
      return;
    }
    const root = parseJson(this.path, text) as JsonRecord;
    this.#unit = "entry";
    const records = new NestedLists(this.path, this.#textKeys).inObject(root, this.from);
    for (const [index, record] of inWrittenOrder(records, text).entries()) {
      checkShape(record, `${this.path}: entry ${index + 1} has`);
      this.#add(record, index + 1);
    }
  }

  /** A spreadsheet saves tab-separated tables as .txt too, and those have a header. */
  #isPlainList(text: string): boolean {
    if (!/\.(txt|md)$/i.test(this.path) || this.columns.text) return false;
    const { names, separator } = findHeader(this.path, text, this.#headerKeys);
    return separator !== "\t" && !names.some((name) => OWN_TEXT.includes(columnKey(name)));
  }

  async #readAny(): Promise<void> {
    const { path } = this;
    if (isWorkbook(path) || isParquet(path)) this.#unit = "row";
    if (isWorkbook(path)) return this.#readWorkbook();
    if (isParquet(path)) {
      const { records, classes } = await readParquet(path);
      this.#entries = records;
      this.#classes = classes;
      return this.#unnest();
    }
    const text = readData(path, "tableBytes");
    if (holdsJson(path, text)) return this.#readJson(text);
    if (this.from !== undefined) throw new InputError(`${path} is one table, so \`items.from\` has nothing to choose.`);
    if (!this.#isPlainList(text)) return this.#readCsv(text);
    for (const entry of parseLines(text)) this.#add({ text: entry.text }, entry.line);
  }

  async read(): Promise<ItemRecords> {
    await this.#readAny();
    const { path } = this;
    const records = this.#entries.map(({ record }) => record);
    const lines = this.#entries.map(({ line }) => line);
    if (records.length === 0)
      throw new InputError(`${path} holds no items. It needs a header, and a row for each item.`);
    const broken: ItemRecords["broken"] = new Map();
    for (const [index, record] of records.entries()) {
      const fault = this.#broken.get(record);
      if (fault) broken.set(index, fault);
    }
    const placeOf = (index: number): string => `${this.#unit} ${lines[index]}`;
    const error = (index: number, problem: string): Error =>
      this.#unit === "line"
        ? fileError(path, lines[index], problem)
        : new InputError(`${path}, ${placeOf(index)}: ${problem}`);
    return { name: path, records, broken, columns: this.#usualColumns, classes: this.#classes, placeOf, error };
  }
}

/** JavaScript sorts the keys of a map that are whole numbers, as the ids of a map of items may be. */
function inWrittenOrder(records: JsonRecord[], json: string): JsonRecord[] {
  if (!records.every(({ id }) => typeof id === "string" && /^\d+$/.test(id))) return records;
  const offsets = new Map<unknown, number>(
    Array.from(json.matchAll(/"(\d+)"\s*:\s*\{/g), (key) => [key[1], key.index]),
  );
  if (!records.every(({ id }) => offsets.has(id))) return records;
  return records.toSorted((a, b) => (offsets.get(a.id) as number) - (offsets.get(b.id) as number));
}

/** Reads an items file of any format. The mapping helps to find its header, or its list. */
export function readRecords(path: string, columns: Record<string, string>, from?: string): Promise<ItemRecords> {
  return new RecordReader(path, columns, from).read();
}
