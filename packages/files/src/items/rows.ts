import { InputError, LETTERS, suggest } from "@delibera/core";
import { columnKey, repeatedColumn } from "../csv.js";
import { isRecord, type JsonRecord } from "../json-records.js";
import { checkLimit } from "../limits.js";
import { cleanText } from "../read-text.js";
import { withLiteralParsed } from "./literal.js";

/** The records that are to become items, and where each stands, for messages. */
export interface ItemRecords {
  /** The file's path, or what stands for it in a message. */
  name: string;
  records: JsonRecord[];
  /** Rows that could not be parsed, by their position. Each holds its place in `records`, so that positions stay. */
  broken?: Map<number, { problem: string; lineCount: number }>;
  /** The mapping that the file's form implies, as a missing header does. */
  columns?: Record<string, string>;
  /** The names of the classes that a column gives by number, by the column's name in lower case. */
  classes?: Map<string, string[]>;
  placeOf(index: number): string;
  error(index: number, problem: string): Error;
}

/** What a path picks from each row. */
export interface Selection {
  /** As `items.columns` would give it. */
  path: string;
  /** The top-level columns that it reads. With several, each value is a list that has an entry for each. */
  columns: string[];
  values: unknown[];
}

export const most = <T>(values: T[], test: (value: T) => unknown): boolean =>
  values.filter(test).length > values.length / 2;

export const isEmpty = (value: unknown): boolean =>
  Array.isArray(value) ? value.every(isEmpty) : value == null || (typeof value === "string" && value.trim() === "");

/** A number picks one entry of a list, from 0. A name reaches into every entry. */
function valueAt(root: unknown, keys: string[]): unknown {
  if (keys.length === 0) return root;
  const [key, ...rest] = keys;
  const value = withLiteralParsed(root);
  if (Array.isArray(value))
    return /^\d+$/.test(key) ? valueAt(value[Number(key)], rest) : value.map((entry) => valueAt(entry, keys));
  if (!isRecord(value)) return undefined;
  const name = Object.hasOwn(value, key) ? key : Object.keys(value).find((own) => columnKey(own) === columnKey(key));
  return name === undefined ? undefined : valueAt(value[name], rest);
}

const SERIES = [
  [...LETTERS.toLowerCase()],
  ...[0, 1].map((first) => Array.from({ length: 100 }, (_, n) => String(first + n))),
];

/** Records with their column names in lower case, and paths into them. */
export class Rows {
  readonly rows: JsonRecord[];
  readonly names: string[];
  readonly #nameOfKey = new Map<string, string>();

  constructor(readonly source: ItemRecords) {
    const lowerCase = new Map<string, string>();
    this.rows = source.records.map((record, index) => {
      const row: JsonRecord = {};
      for (const written in record) {
        let name = lowerCase.get(written);
        if (name === undefined) {
          name = cleanText(written).toLowerCase();
          checkLimit("columns", lowerCase.set(written, name).size, `${source.name} has`);
        }
        if (Object.hasOwn(row, name)) throw source.error(index, repeatedColumn(name));
        if (name) row[name] = record[written];
      }
      return row;
    });
    this.names = [...new Set(lowerCase.values())].filter(Boolean);
    for (const name of this.names.toReversed()) this.#nameOfKey.set(columnKey(name), name);
  }

  /** The name under which the file has a column. */
  column(name: string): string | undefined {
    return this.names.includes(name.toLowerCase()) ? name.toLowerCase() : this.#nameOfKey.get(columnKey(name));
  }

  /** `*` stands for a, b, c, or for numbers from 0 or 1, as far as the file has them without a gap. */
  #series(pattern: string): string[] {
    for (const labels of pattern === "*" ? SERIES.slice(0, 1) : SERIES) {
      const names = labels.map((label) => this.column(pattern.replace("*", label)));
      const length = names.includes(undefined) ? names.indexOf(undefined) : names.length;
      if (length > 0) return names.slice(0, length) as string[];
    }
    return [];
  }

  /** A column's own name may hold dots, so the longest name that the file has comes first. */
  #locate(path: string): { column: string; keys: string[] }[] {
    const keys = path.split(".");
    for (let length = keys.length; length > 0; length--) {
      const column = this.column(keys.slice(0, length).join("."));
      if (column !== undefined) return [{ column, keys: keys.slice(length) }];
    }
    return path.includes("*") ? this.#series(path).map((column) => ({ column, keys: [] })) : [];
  }

  #pick(path: string): Selection | undefined {
    const located = (this.column(path) ? [path] : path.split("+")).map((part) => this.#locate(part.trim()));
    if (located.some((found) => found.length === 0)) return undefined;
    const parts = located.flat();
    const pickers = parts.map(
      ({ column, keys }) =>
        (row: JsonRecord) =>
          valueAt(row[column], keys),
    );
    const values = this.rows.map(parts.length === 1 ? pickers[0] : (row) => pickers.map((pick) => pick(row)));
    const written = parts.map(({ column, keys }) => [column, ...keys].join(".")).join("+");
    return { path: written, columns: parts.map(({ column }) => column), values };
  }

  /** Those of the paths that lead to a value in some row, in the order given. */
  *known(paths: readonly string[]): Generator<Selection> {
    for (const path of paths) {
      const selection = this.#pick(path);
      if (selection && !selection.values.every(isEmpty)) yield selection;
    }
  }

  /** For a path that a user wrote. Each part of `a+b` must lead somewhere. */
  require(path: string, role: string): Selection {
    for (const part of this.column(path) ? [path] : path.split("+")) {
      const [found] = this.known([part]);
      if (found) continue;
      const problem = this.column(part)
        ? `its column "${part}" is empty.`
        : `it has no column "${part}". ${suggest(part, this.paths())}`;
      throw new InputError(`${this.source.name} cannot give the ${role}: ${problem}`);
    }
    return this.#pick(path) as Selection;
  }

  /** The columns, with the nested fields of the first row. */
  paths(): string[] {
    const below = (path: string, value: unknown): string[] => {
      const inner = Array.isArray(value) ? value[0] : value;
      return isRecord(inner) ? Object.entries(inner).flatMap(([key, one]) => below(`${path}.${key}`, one)) : [path];
    };
    return this.names.flatMap((name) => below(name, this.rows[0][name]));
  }
}
