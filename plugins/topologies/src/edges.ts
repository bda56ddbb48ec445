import { InputError } from "@delibera/core";
import { type EdgeLists, formatCount } from "@delibera/stats";
import { z } from "zod";

const MOST_EDGES = 30_000_000;

/** Refuses a graph that would exhaust memory, before any of it is built. */
export function checkSize(edgeCount: number): void {
  if (edgeCount <= MOST_EDGES) return;
  const [count, most] = [Math.round(edgeCount), MOST_EDGES].map(formatCount);
  throw new InputError(`this graph would have about ${count} edges, and the limit is ${most}. Choose a sparser one.`);
}

export const twoWay = (isDefault: boolean) => z.boolean().default(isDefault).describe("Every edge is heard both ways");

/** Edges between agents' indices. At a million edges this is many times faster to fill than a graphology graph. */
export class Edges {
  #sources = new Int32Array(64);
  #targets = new Int32Array(64);
  #count = 0;

  constructor(private readonly isTwoWay: boolean) {}

  /** `target` hears `source`, and in a two-way graph the reverse. */
  add(source: number, target: number): void {
    if (this.#count + 2 > this.#sources.length) {
      this.#sources = doubled(this.#sources);
      this.#targets = doubled(this.#targets);
    }
    this.#sources[this.#count] = source;
    this.#targets[this.#count++] = target;
    if (!this.isTwoWay) return;
    this.#sources[this.#count] = target;
    this.#targets[this.#count++] = source;
  }

  lists(): EdgeLists {
    return { sources: this.#sources.subarray(0, this.#count), targets: this.#targets.subarray(0, this.#count) };
  }
}

function doubled(values: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * values.length);
  larger.set(values);
  return larger;
}
