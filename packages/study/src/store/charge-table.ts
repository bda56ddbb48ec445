import { type Database, inTransaction, type Statement } from "./database.js";

/**
 * What a call may cost without a stored reply to show for it.
 * `sent`: in flight. `parked`: its reply comes later. `lost`: it may have been billed, and no reply was kept.
 */
export type ChargeState = "sent" | "parked" | "lost";

export class ChargeTable {
  readonly #insert: Statement;
  readonly #clear: Statement;

  constructor(private readonly database: Database) {
    this.#insert = database.prepare("INSERT INTO charges VALUES (?, ?, ?)");
    this.#clear = database.prepare("DELETE FROM charges WHERE key = ? AND state != 'lost'");
  }

  /** Takes the place of the key's open charge. */
  replace(key: string, state: ChargeState, dollars: number): void {
    inTransaction(this.database, () => {
      this.#clear.run(key);
      this.#insert.run(key, state, dollars);
    });
  }

  /** Removes all but what is lost. */
  clear(key: string): void {
    this.#clear.run(key);
  }

  /** Settles what earlier runs left open. A request that was in flight when its run died is lost. */
  carriedOver(): { key: string; state: ChargeState; dollars: number }[] {
    this.database.exec(`
      DELETE FROM charges WHERE state != 'lost' AND EXISTS (SELECT 1 FROM calls WHERE calls.key = charges.key);
      UPDATE charges SET state = 'lost' WHERE state = 'sent'`);
    return this.database.prepare("SELECT * FROM charges").all();
  }
}
