import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "@delibera/core";
import { CallTable } from "./call-table.js";
import { type Database, foldLogIn, lock, openDatabase } from "./database.js";
import { RunTable } from "./run-table.js";

export const STUDY_FILE = "study.db";
const LOCK_FILE = ".lock";

export class StudyStore {
  readonly calls: CallTable;
  readonly runs: RunTable;

  constructor(
    readonly database: Database,
    private readonly heldLock?: Database,
  ) {
    this.calls = new CallTable(database);
    this.runs = new RunTable(database);
  }

  /** Opens a study's folder for writing, and makes it if need be. Only one writer has it at a time. */
  static create(folder: string): StudyStore {
    try {
      mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot use ${folder} as a study's folder: ${messageOf(error)}`);
    }
    const heldLock = lock(join(folder, LOCK_FILE));
    try {
      return new StudyStore(openDatabase(join(folder, STUDY_FILE), "write"), heldLock);
    } catch (error) {
      heldLock.close();
      throw error;
    }
  }

  static read(folder: string): StudyStore {
    const path = join(folder, STUDY_FILE);
    if (!existsSync(path)) throw new InputError(`${folder} is not a study: it has no ${STUDY_FILE}.`);
    return new StudyStore(openDatabase(path, "read"));
  }

  getMeta<Value>(key: string): Value | undefined {
    const row = this.database.prepare("SELECT value FROM meta WHERE key = ?").get(key);
    return row && (JSON.parse(row.value) ?? undefined);
  }

  setMeta(key: string, value: unknown): void {
    this.database.prepare("INSERT OR REPLACE INTO meta VALUES (?, ?)").run(key, JSON.stringify(value ?? null));
  }

  close(): void {
    if (this.heldLock) foldLogIn(this.database);
    this.database.close();
    this.heldLock?.close();
  }
}
