import type { Row, Table } from "@delibera/core";
import { gunzipSync, strFromU8, strToU8 } from "fflate";
import { fileStem } from "../file-name.js";
import {
  addressOf,
  CSV_ID,
  INDEX_ID,
  type Index,
  PAYLOAD_ID,
  type Payload,
  type Pooled,
  poolId,
  type RunEntry,
} from "../page/payload.js";
import { linkTo } from "./state.js";

export type Reader = <Value>(position: Pooled) => Value;

/** The data of a report's document. */
export class Study {
  readonly payload: Payload;
  readonly #pools = new Map<string, unknown[]>();
  readonly #cells: Set<string>;
  #index?: Index;

  constructor(private readonly source: Document) {
    this.payload = this.#unpack(PAYLOAD_ID);
    this.#cells = new Set(this.payload.runs.map(({ condition, item }) => JSON.stringify([condition, item])));
  }

  get index(): Index {
    this.#index ??= this.#unpack<Index>(INDEX_ID);
    return this.#index;
  }

  tableNamed(name?: string): Table | undefined {
    return this.payload.results.tables.find((table) => table.name === name);
  }

  /** A saved file's name: the study, what the file holds, and how it was chosen. */
  fileName([title, ...choices]: readonly string[], extension: string): string {
    return `${fileStem([this.payload.results.name, title.toLowerCase(), ...choices])}.${extension}`;
  }

  /** Reads values from the pool of a deliberation's item. */
  readerFor({ item }: RunEntry): Reader {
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
    const open =
      replicate === undefined || replicate === null
        ? undefined
        : addressOf({ condition, item: String(item), replicate: String(replicate) });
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
