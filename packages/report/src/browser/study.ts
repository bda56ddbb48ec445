import type { Row } from "@delibera/core";
import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { CSV_ID, PAYLOAD_ID, type Payload, type Pooled, poolId, type RunEntry } from "../page/payload.js";
import { linkTo } from "./state.js";

/** The data of a report's document. */
export class Study {
  readonly payload: Payload;
  readonly #pools = new Map<string, unknown[]>();
  readonly #cells: Set<string>;

  constructor(private readonly source: Document) {
    this.payload = this.#unpack(PAYLOAD_ID);
    this.#cells = new Set(this.payload.runs.map(({ condition, item }) => JSON.stringify([condition, item])));
  }

  /** Reads values from the pool of a deliberation's item. */
  readerFor({ item }: RunEntry): <Value>(position: Pooled) => Value {
    const pool =
      this.#pools.get(item) ?? this.#unpack<unknown[]>(poolId(this.payload.items.findIndex(({ id }) => id === item)));
    this.#pools.set(item, pool);
    return <Value>(position: Pooled) => pool[position] as Value;
  }

  /** The address of the deliberations that a row is about, if the report holds any. */
  linkOf = ({ condition, item, replicate }: Row): string | undefined => {
    if (typeof condition !== "string") return undefined;
    if (item === undefined) {
      const isKnown = this.#cells.size > 0 && this.payload.conditions.some(({ name }) => name === condition);
      return isKnown ? linkTo({ view: "transcripts", condition }) : undefined;
    }
    if (!this.#cells.has(JSON.stringify([condition, String(item)]))) return undefined;
    const open = JSON.stringify([condition, String(item), String(replicate)]);
    return linkTo({ view: "transcripts", condition, item: String(item), open });
  };

  csvOf(table: string): string {
    return this.#unpack<Record<string, string>>(CSV_ID)[table];
  }

  #unpack<Value>(id: string): Value {
    const packed = strToU8(atob(this.source.getElementById(id)?.textContent ?? ""), true);
    return JSON.parse(strFromU8(gunzipSync(packed)));
  }
}
