import { crc32 } from "node:zlib";
import { type Database, damaged, inTransaction, type Statement } from "./database.js";

/** In characters, for each of the caches. */
const CACHE_SIZE = 4_000_000;
/** Parsed JSON takes about so many times the room of its text. */
const PARSED_SIZE_FACTOR = 3;
const QUOTE = "> ";
/** The driver cuts a string at NUL and replaces a lone surrogate, so such a text is stored as a UTF-16 blob. */
const NOT_UTF8 = /[\0\p{Surrogate}]/u;

/** Forgets everything once it is full. Texts that are still in use come back at the cost of one query each. */
class Cache<Key, Value> extends Map<Key, Value> {
  #size = 0;

  add(key: Key, value: Value, size: number): Value {
    this.#size += size + 32;
    if (this.#size > CACHE_SIZE) {
      this.clear();
      this.#size = size;
    }
    this.set(key, value);
    return value;
  }
}

/** Holds each distinct text once, under a number. The empty text is 0. */
export class TextTable {
  readonly #ids = new Cache<string, number>();
  readonly #texts = new Cache<number, string>();
  readonly #values = new Cache<number, unknown>();
  readonly #selectId: Statement;
  readonly #selectText: Statement;
  readonly #insert: Statement;

  constructor(private readonly database: Database) {
    this.#selectId = database.prepare("SELECT id FROM texts WHERE hash = ? AND text = ?");
    this.#selectText = database.prepare("SELECT hash, text FROM texts WHERE id = ?");
    this.#insert = database.prepare("INSERT INTO texts (hash, text) VALUES (?, ?)");
  }

  /** A transaction in which texts may be added. If it fails, their numbers are void. */
  transaction(action: () => void): void {
    try {
      inTransaction(this.database, action);
    } catch (error) {
      this.forget();
      throw error;
    }
  }

  /** Call it after a rollback. */
  forget(): void {
    for (const cache of [this.#ids, this.#texts, this.#values]) cache.clear();
  }

  idOf(text: string): number {
    const known = text === "" ? 0 : this.#ids.get(text);
    if (known !== undefined) return known;
    const stored = NOT_UTF8.test(text) ? Buffer.from(text, "utf16le") : text;
    const hash = crc32(stored) | 0;
    const id = this.#selectId.get(hash, stored)?.id ?? Number(this.#insert.run(hash, stored).lastInsertRowid);
    return this.#ids.add(text, id, text.length);
  }

  textOf(id: number): string {
    const known = id === 0 ? "" : this.#texts.get(id);
    if (known !== undefined) return known;
    const row = this.#selectText.get(id);
    if (!row || (crc32(row.text) | 0) !== row.hash) throw damaged(this.database.name, `text ${id} is lost`);
    const text = typeof row.text === "string" ? row.text : Buffer.from(row.text).toString("utf16le");
    return this.#texts.add(id, text, text.length);
  }

  /** A text that holds JSON. All its readers get the same object, so none may change it. */
  parsed<Value>(id: number): Value {
    const known = this.#values.get(id);
    if (known !== undefined) return known as Value;
    const text = this.textOf(id);
    return this.#values.add(id, JSON.parse(text), PARSED_SIZE_FACTOR * text.length) as Value;
  }

  /** A text line by line, since prompts are made of lines that recur. A quoted line has its text's number, negated. */
  linesOf(text: string): number[] {
    return text
      .split("\n")
      .map((line) =>
        line.startsWith(QUOTE) && line !== QUOTE ? -this.idOf(line.slice(QUOTE.length)) : this.idOf(line),
      );
  }

  join(lines: readonly number[]): string {
    return lines.map((id) => (id < 0 ? QUOTE + this.textOf(-id) : this.textOf(id))).join("\n");
  }
}
