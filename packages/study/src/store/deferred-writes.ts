import { StoppedError } from "@delibera/core";
import { type Database, execIfPossible } from "./database.js";

/** About so much work can be undone by a kill. */
const COMMIT_EVERY_MS = 500;

/**
 * Lets writes that cost nothing to make again share one transaction, since a commit costs more than many rows do. This
 * connection reads them at once. Any other write commits them first, and so is as durable as it would be without them.
 */
export class DeferredWrites {
  /** The connection, for all other reads and writes. */
  readonly database: Database;
  /** Set while the transaction is open. */
  #timer?: NodeJS.Timeout;
  #isWriting = false;
  #committedAt = performance.now();
  #failure?: { error: unknown };

  /** `onLoss` is called when deferred writes are rolled back. */
  constructor(
    private readonly connection: Database,
    private readonly onLoss: () => void,
  ) {
    const isIdle = (): boolean => this.#timer !== undefined && !this.#isWriting;
    const afterCommit =
      <Values extends unknown[], Result>(write: (...values: Values) => Result) =>
      (...values: Values): Result => {
        if (isIdle()) this.#commit();
        return write(...values);
      };
    this.database = {
      name: connection.name,
      get isTransaction() {
        return !isIdle() && connection.isTransaction;
      },
      exec: afterCommit(connection.exec),
      close: afterCommit(connection.close),
      prepare(sql) {
        const statement = connection.prepare(sql);
        return { ...statement, run: afterCommit(statement.run) };
      },
    };
  }

  /** Once any have been lost it throws, since later ones may refer to them. */
  write(action: () => void): void {
    if (this.#isUndone) this.#commit();
    if (this.#failure) throw this.#failure.error;
    if (!this.#timer) {
      this.connection.exec("BEGIN IMMEDIATE");
      this.#timer = setTimeout(() => this.#commit(), COMMIT_EVERY_MS).unref();
    }
    this.#isWriting = true;
    this.#attempt(action);
    this.#isWriting = false;
    // No timer fires while a long deliberation is computed.
    if (this.#failure || performance.now() - this.#committedAt >= COMMIT_EVERY_MS) this.flush();
  }

  /** Returns only if every deferred write so far is committed. */
  flush(): void {
    if (this.#timer) this.#commit();
    if (this.#failure) throw this.#failure.error;
  }

  #commit(): void {
    this.#attempt(() => {
      if (this.#isUndone) throw new StoppedError(`Cannot write to ${this.connection.name}. Free some disk space.`);
      this.connection.exec("COMMIT");
    });
    this.#end();
  }

  /** A read may have to write out pages to make room. If that fails, SQLite rolls back by itself. */
  get #isUndone(): boolean {
    return this.#timer !== undefined && !this.connection.isTransaction;
  }

  #attempt(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#failure = { error };
      this.#end();
      this.onLoss();
      if (this.connection.isTransaction) execIfPossible(this.connection, "ROLLBACK");
    }
  }

  #end(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#committedAt = performance.now();
  }
}
