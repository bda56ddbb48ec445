import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  type ConditionSpec,
  conditionSpec,
  InputError,
  type Item,
  messageOf,
  type OpinionSpace,
  type ScorerSpec,
} from "@delibera/core";
import { CallTable } from "./call-table.js";
import { type Database, execIfPossible, parseStored, type Statement } from "./database.js";
import { DeferredWrites } from "./deferred-writes.js";
import { lockFolder } from "./lock.js";
import { openForReading, openForWriting } from "./open-database.js";
import { RunTable } from "./run-table.js";
import { TextTable } from "./text-table.js";
import { ToolTable } from "./tool-table.js";

export const STUDY_FILE = "study.db";
const PAGE_CACHE_KILOBYTES = 12_000;

/** What an item's opinions mean in one condition, with a digest of the task's wording. */
export type StoredQuestion = OpinionSpace & { wording: string };

export class StudyStore {
  readonly database: Database;
  readonly deferred: DeferredWrites;
  readonly texts: TextTable;
  readonly calls: CallTable;
  readonly tools: ToolTable;
  readonly runs: RunTable;
  readonly #selectItem: Statement;
  readonly #selectCell: Statement;
  readonly #selectCells: Statement;

  /** `path` is the study as the user gave it. */
  constructor(
    connection: Database,
    readonly path: string,
    private readonly unlock?: () => void,
  ) {
    this.deferred = new DeferredWrites(connection, () => this.texts.forget());
    const { database } = this.deferred;
    this.database = database;
    // Keys are hashes, so their index is read all over. The default of 2 MB holds that of 40,000 calls.
    database.exec(`PRAGMA cache_size = -${PAGE_CACHE_KILOBYTES}`);
    this.texts = new TextTable(database);
    this.calls = new CallTable(database, this.texts);
    this.tools = new ToolTable(database, this.texts);
    this.runs = new RunTable(database, this.texts);
    this.#selectItem = database.prepare("SELECT item FROM items WHERE id = ?");
    this.#selectCell = database.prepare("SELECT replicates, question FROM cells WHERE condition = ? AND item = ?");
    this.#selectCells = database.prepare(
      `SELECT json_group_array(json_array(items.rowid, json_array(replicates, question))) AS cells
       FROM cells JOIN items ON id = cells.item WHERE condition = ?`,
    );
  }

  /** Opens a study's folder for writing, and makes it if need be. Only one writer has it at a time. */
  static create(folder: string): StudyStore {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot use ${folder} as a study's folder: ${messageOf(error)}`);
    }
    const unlock = lockFolder(folder);
    try {
      return new StudyStore(openForWriting(join(folder, STUDY_FILE)), folder, unlock);
    } catch (error) {
      unlock();
      throw error;
    }
  }

  static read(folder: string): StudyStore {
    const path = join(folder, STUDY_FILE);
    if (!existsSync(path)) throw new InputError(`${folder} is not a study: it has no ${STUDY_FILE}.`);
    return new StudyStore(openForReading(path), folder);
  }

  getMeta<Value>(key: string): Value | undefined {
    const row = this.database.prepare("SELECT value FROM meta WHERE key = ?").get(key);
    return row && (parseStored(row.value, this.database) ?? undefined);
  }

  setMeta(key: string, value: unknown): void {
    this.database.prepare("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(key, JSON.stringify(value ?? null));
  }

  /** By condition, in the order in which they were added. */
  specs(): Map<string, ConditionSpec> {
    const rows = this.database.prepare("SELECT name, spec FROM conditions ORDER BY rowid").all();
    return new Map(rows.map(({ name, spec }) => [name, conditionSpec.parse(parseStored(spec, this.database))]));
  }

  scorers(): Record<string, ScorerSpec> {
    return this.getMeta("scorers") ?? {};
  }

  item(id: string): Item | undefined {
    const row = this.#selectItem.get(id);
    return row && parseStored(row.item, this.database);
  }

  cell(condition: string, item: string): { replicates: number; question: StoredQuestion } | undefined {
    const row = this.#selectCell.get(condition, item);
    return row && { replicates: row.replicates, question: JSON.parse(this.texts.textOf(row.question)) };
  }

  /** All the cells of a condition in one query, by their items' row ids. `question` is a number in `texts`. */
  cellsOf(condition: string): Map<number, [replicates: number, question: number]> {
    return new Map(JSON.parse(this.#selectCells.get(condition).cells));
  }

  /** Makes a run's first changes, all or none. A migration that is still open stands from here on. */
  commit(change: () => void): void {
    const isMigrating = this.database.isTransaction;
    this.texts.transaction(change);
    if (!isMigrating) return;
    this.database.exec("COMMIT");
    execIfPossible(this.database, "VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  }

  close(): void {
    try {
      if (this.database.isTransaction) this.database.exec("ROLLBACK");
      // The driver's close leaves the log beside the database. Without it, the one file can be copied.
      if (this.unlock) execIfPossible(this.database, "PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)");
    } finally {
      this.database.close();
      this.unlock?.();
    }
  }
}
