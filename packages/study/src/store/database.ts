import { createRequire } from "node:module";
import { InputError, messageOf } from "@delibera/core";
import type * as Sqlite from "@photostructure/sqlite";

export type Database = Sqlite.DatabaseSyncInstance;
export type Statement = Sqlite.StatementSyncInstance;

/** Marks the file as ours: "Dlbr". */
const APPLICATION_ID = 0x446c6272;

/**
 * `MIGRATIONS[n]` takes a study from format `n` to `n + 1`. Released entries never change.
 * Free text is stored as JSON, because the driver cuts strings at NUL.
 */
const MIGRATIONS = [
  `PRAGMA application_id = ${APPLICATION_ID};
   CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL);
   CREATE TABLE conditions (name TEXT PRIMARY KEY, levels TEXT NOT NULL, hides TEXT NOT NULL, resolved TEXT NOT NULL, agents TEXT NOT NULL);
   CREATE TABLE items (id TEXT PRIMARY KEY, item TEXT NOT NULL);
   CREATE TABLE cells (condition TEXT, item TEXT, replicates INTEGER NOT NULL, question TEXT NOT NULL, PRIMARY KEY (condition, item));
   CREATE TABLE calls (key TEXT PRIMARY KEY, reply TEXT NOT NULL, request TEXT NOT NULL, sent TEXT);
   CREATE TABLE graphs (id TEXT PRIMARY KEY, offsets BLOB, sources BLOB, weights BLOB);
   CREATE TABLE runs (
     condition TEXT, item TEXT, replicate INTEGER, status TEXT NOT NULL, calls INTEGER NOT NULL, rounds INTEGER NOT NULL,
     graphs TEXT NOT NULL, decisions TEXT NOT NULL, opinions BLOB, turns TEXT NOT NULL,
     PRIMARY KEY (condition, item, replicate)
   );`,
];

export const FORMAT_VERSION: number = MIGRATIONS.length;

export function inTransaction(database: Database, action: () => void): void {
  database.exec("BEGIN IMMEDIATE");
  try {
    action();
    database.exec("COMMIT");
  } catch (error) {
    if (database.isTransaction) database.exec("ROLLBACK");
    throw error;
  }
}

/** The one place that knows the SQLite driver, which has the API of `node:sqlite`. */
export function connect(path: string, options: Sqlite.DatabaseSyncOptions = {}): Database {
  const { DatabaseSync }: typeof Sqlite = createRequire(import.meta.url)("@photostructure/sqlite");
  return new DatabaseSync(path, { timeout: 10_000, ...options });
}

export function openDatabase(path: string, mode: "read" | "write"): Database {
  let database: Database | undefined;
  try {
    const opened = connect(path, { readOnly: mode === "read" });
    database = opened;
    const pragma = (name: string): number => opened.prepare(`PRAGMA ${name}`).get()[name];
    const isEmpty = pragma("schema_version") === 0;
    if (isEmpty ? mode === "read" : pragma("application_id") !== APPLICATION_ID) throw new Error("it holds no study");
    if (pragma("user_version") > FORMAT_VERSION) {
      throw new Error(
        `it has format ${pragma("user_version")}, and this Delibera reads up to ${FORMAT_VERSION}. Upgrade Delibera`,
      );
    }
    if (mode === "write") {
      opened.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL");
      inTransaction(opened, () => {
        for (const migration of MIGRATIONS.slice(pragma("user_version"))) opened.exec(migration);
        opened.exec(`PRAGMA user_version = ${FORMAT_VERSION}`);
      });
    }
    return opened;
  } catch (error) {
    database?.close();
    throw new InputError(`Cannot open ${path}: ${messageOf(error)}.`, { cause: error });
  }
}
