import { accessSync, constants, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { InputError, messageOf, StoppedError } from "@delibera/core";
import type * as Sqlite from "@photostructure/sqlite";

// biome-ignore lint/suspicious/noExplicitAny: a row's shape is known only to the query that asks for it
type AnyRow = any;
type Value = string | number | Uint8Array | null;

export interface Statement {
  run(...values: Value[]): void;
  get(...values: Value[]): AnyRow;
  all(...values: Value[]): AnyRow[];
  iterate(...values: Value[]): Iterable<AnyRow>;
}

/** What we use of the driver. Its own types would make every user of the library install Node's. */
export interface Database {
  readonly isOpen: boolean;
  readonly isTransaction: boolean;
  exec(sql: string): void;
  prepare(sql: string): Statement;
  close(): void;
}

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
   );
   CREATE TABLE charges (key TEXT NOT NULL, state TEXT NOT NULL, dollars REAL NOT NULL);
   CREATE INDEX charges_by_key ON charges (key);
   CREATE TABLE shelf (key TEXT PRIMARY KEY, value TEXT NOT NULL);`,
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
export function connect(path: string | URL, options: { readOnly?: boolean; timeout?: number } = {}): Database {
  const { DatabaseSync }: typeof Sqlite = createRequire(import.meta.url)("@photostructure/sqlite");
  return new DatabaseSync(path, { timeout: 10_000, ...options });
}

const SQLITE = { busy: 5, ioError: 10, full: 13 };

/** The low byte of an extended result code is the primary one. */
function resultCodeOf(error: unknown): number {
  return ((error as { errcode?: number } | undefined)?.errcode ?? 0) & 0xff;
}

/** A write that failed for lack of room harms nothing that was stored before it. */
class DiskError extends StoppedError {}

/** Turns a failed write into a resumable stop, and leaves any other error as it is. */
export function explainDiskError(error: unknown): unknown {
  const isFull = [SQLITE.full, SQLITE.ioError].includes(resultCodeOf(error));
  return isFull ? new DiskError(`Cannot write to the study: ${messageOf(error)}. Free some disk space.`) : error;
}

/** Holds a lock until it is closed. The system drops it with the process, so that none is ever stale. */
export function lock(path: string): Database {
  let holder: Database | undefined;
  try {
    holder = connect(path, { timeout: 500 });
    holder.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return holder;
  } catch (error) {
    holder?.close();
    if (resultCodeOf(error) === SQLITE.busy)
      throw new StoppedError(`Another run is using ${dirname(path)}. Wait for it to end, or give another --out.`);
    throw new InputError(`Cannot write to ${dirname(path)}: ${messageOf(error)}.`, { cause: error });
  }
}

/** Moves the write-ahead log into the database, so that the one file can be copied. The driver's close does not. */
export function foldLogIn(database: Database): void {
  try {
    database.exec("PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (error) {
    // On a full disk the log stays, and it is read with the database.
    if (!(explainDiskError(error) instanceof DiskError)) throw error;
  }
}

/** Reading in WAL mode makes files beside the database. Where they cannot be made, it is read as a fixed file. */
function locationForReading(path: string): string | URL {
  try {
    accessSync(dirname(path), constants.W_OK);
    return path;
  } catch {
    const hasLog = (statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0) > 0;
    return hasLog ? path : new URL(`${pathToFileURL(path)}?immutable=1`);
  }
}

export function openDatabase(path: string, mode: "read" | "write"): Database {
  let database: Database | undefined;
  try {
    const opened = mode === "read" ? connect(locationForReading(path), { readOnly: true }) : connect(path);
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
      opened.exec("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000");
      inTransaction(opened, () => {
        for (const migration of MIGRATIONS.slice(pragma("user_version"))) opened.exec(migration);
        opened.exec(`PRAGMA user_version = ${FORMAT_VERSION}`);
      });
    }
    return opened;
  } catch (error) {
    database?.close();
    const explained = mode === "write" && explainDiskError(error);
    if (explained instanceof DiskError) throw explained;
    throw new InputError(`Cannot open ${path}: ${messageOf(error)}.`, { cause: error });
  }
}
