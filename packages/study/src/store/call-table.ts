import type { Call, Reply, StoredCall } from "@delibera/core";
import type { Database, Statement } from "./database.js";

/** Raw replies by key. */
export class CallTable {
  readonly #selectReply: Statement;
  readonly #selectCall: Statement;
  readonly #insert: Statement;

  constructor(database: Database) {
    this.#selectReply = database.prepare("SELECT reply FROM calls WHERE key = ?");
    this.#selectCall = database.prepare("SELECT reply, request, sent FROM calls WHERE key = ?");
    this.#insert = database.prepare("INSERT OR IGNORE INTO calls (key, reply, request, sent) VALUES (?, ?, ?, ?)");
  }

  reply(key: string): Reply | undefined {
    const row = this.#selectReply.get(key);
    return row && JSON.parse(row.reply);
  }

  call(key: string): StoredCall | undefined {
    const row = this.#selectCall.get(key);
    return (
      row && {
        key,
        request: JSON.parse(row.request),
        reply: { ...JSON.parse(row.reply), sent: JSON.parse(row.sent) ?? undefined },
      }
    );
  }

  save({ key, request }: Pick<Call, "key" | "request">, { sent, ...reply }: Reply): void {
    this.#insert.run(key, JSON.stringify(reply), JSON.stringify(request), JSON.stringify(sent ?? null));
  }
}
