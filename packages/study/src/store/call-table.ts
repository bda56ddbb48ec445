import type { Call, ChatMessage, ModelRequest, Reply, StoredCall } from "@delibera/core";
import { type Database, parseStored, type Statement } from "./database.js";
import { BodyTemplates, bodyOf } from "./sent-body.js";
import type { TextTable } from "./text-table.js";

/** What many requests have in common. */
export type RequestForm = Omit<ModelRequest, "messages" | "seed" | "shown" | "lettered" | "proseFields">;
/** A message of a tool step has its other fields beside its role. */
type StoredMessage = [head: ChatMessage["role"] | Omit<ChatMessage, "content">, ...lines: number[]];

interface CallRow {
  key: string;
  reply: string;
  form: number;
  messages: string;
  seed: number;
  sent: number | null;
}

/** A reply that was taken from another study cost this one nothing. */
const IS_OWN = "reply ->> 'reused' IS NULL";

/** Raw replies by key, each with the request that it answers. */
export class CallTable {
  readonly #templates = new BodyTemplates();
  /** By the schema, or else the settings, the latest form that had it. */
  readonly #forms = new WeakMap<object, { values: unknown[]; json: string }>();
  readonly #selectReply: Statement;
  readonly #selectCall: Statement;
  readonly #selectRequest: Statement;
  readonly #insert: Statement;

  constructor(
    private readonly database: Database,
    private readonly texts: TextTable,
  ) {
    this.#selectReply = database.prepare("SELECT reply FROM calls WHERE key = ?");
    this.#selectCall = database.prepare("SELECT * FROM calls WHERE key = ?");
    this.#selectRequest = database.prepare("SELECT form, messages, seed FROM calls WHERE key = ?");
    this.#insert = database.prepare("INSERT OR IGNORE INTO calls VALUES (?, ?, ?, ?, ?, ?)");
  }

  reply(key: string): Reply | undefined {
    const row = this.#selectReply.get(key);
    return row && parseStored(row.reply, this.database);
  }

  request(key: string): ModelRequest | undefined {
    const row = this.#selectRequest.get(key);
    return row && this.#requestOf(row);
  }

  call(key: string): StoredCall | undefined {
    const row: CallRow | undefined = this.#selectCall.get(key);
    if (!row) return undefined;
    const call = this.#read(row);
    if (row.sent !== null) call.reply.sent = bodyOf(this.texts.parsed(row.sent), call.request);
    return call;
  }

  get isEmpty(): boolean {
    return !this.database.prepare("SELECT 1 FROM calls LIMIT 1").get();
  }

  /** `dollars` is what this study paid, less the replies whose cost is unknown. */
  totals(): { stored: number; dollars: number } {
    const dollars = `total(reply ->> 'cost') FILTER (WHERE ${IS_OWN})`;
    return this.database.prepare(`SELECT count(*) AS stored, ${dollars} AS dollars FROM calls`).get();
  }

  /** The highest cost of a reply, by the model id asked for. */
  costliest(): Map<string, number> {
    const select = "SELECT text ->> 'model' AS model, max(reply ->> 'cost') AS cost FROM calls JOIN texts ON id = form";
    const rows = this.database.prepare(`${select} WHERE reply ->> 'cost' > 0 GROUP BY 1`).all();
    return new Map(rows.map(({ model, cost }) => [model, cost]));
  }

  /** Each model and settings that any stored call asked for. */
  models(): Pick<ModelRequest, "model" | "settings">[] {
    const select = "SELECT DISTINCT text ->> 'model' AS model, text -> 'settings' AS settings FROM texts";
    const rows = this.database.prepare(`${select} WHERE id IN (SELECT form FROM calls)`).all();
    return rows.map(({ model, settings }) => ({ model, settings: JSON.parse(settings) }));
  }

  /** The calls with no positive cost. */
  unpriced(): Iterable<StoredCall> {
    return this.#select(`WHERE ifnull(reply ->> 'cost', 0) <= 0 AND ${IS_OWN}`);
  }

  /** Keys are hashes, so the first by key are a random sample. */
  sample(size: number): Iterable<StoredCall> {
    return this.#select(`ORDER BY key LIMIT ${size}`);
  }

  save({ key, request }: Pick<Call, "key" | "request">, { sent, ...reply }: Reply): void {
    const { texts } = this;
    const { messages, seed, shown: _shown, lettered: _lettered, proseFields: _fields, ...form } = request;
    texts.transaction(() => {
      const lines = messages.map(
        ({ content, ...head }): StoredMessage => [
          Object.keys(head).length > 1 ? head : head.role,
          ...texts.linesOf(content),
        ],
      );
      const body = sent === undefined ? null : texts.idOf(this.#templates.jsonOf(sent, request));
      this.#insert.run(key, JSON.stringify(reply), texts.idOf(this.#jsonOf(form)), JSON.stringify(lines), seed, body);
    });
  }

  /** The calls of a deliberation share the objects of their form, whose schema may be longer than the prompt. */
  #jsonOf(form: RequestForm): string {
    const [owner, values] = [form.schema ?? form.settings, [...Object.keys(form), ...Object.values(form)]];
    const known = this.#forms.get(owner);
    if (known?.values.length === values.length && known.values.every((value, at) => value === values[at]))
      return known.json;
    const json = JSON.stringify(form);
    this.#forms.set(owner, { values, json });
    return json;
  }

  *#select(clauses: string): Generator<StoredCall> {
    for (const row of this.database.prepare(`SELECT * FROM calls ${clauses}`).iterate()) yield this.#read(row);
  }

  #read(row: CallRow): StoredCall {
    return { key: row.key, request: this.#requestOf(row), reply: parseStored(row.reply, this.database) };
  }

  #requestOf({ form, messages, seed }: Pick<CallRow, "form" | "messages" | "seed">): ModelRequest {
    const { texts, database } = this;
    const { model, settings, ...rest } = texts.parsed<RequestForm>(form);
    const stored: StoredMessage[] = parseStored(messages, database);
    const joined = stored.map(
      ([head, ...lines]) =>
        ({ ...(typeof head === "string" ? { role: head } : head), content: texts.join(lines) }) as ChatMessage,
    );
    return { model, settings, messages: joined, ...rest, seed };
  }
}
