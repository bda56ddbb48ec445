import { createHash } from "node:crypto";
import { type Pairing, pairedRows, pairingOf, type SparseRows } from "@delibera/stats";
import { bufferOf, bytesOf } from "./blobs.js";
import { type Database, damaged, type Statement } from "./database.js";

/** The id of a row of `graphs`, or what a large graph of random pairs is drawn from again. */
export type GraphEntry = string | Pairing;

/** A graph with fewer agents takes little room, and is stored in full so that SQL alone can read it. */
const LARGE_GRAPH = 1000;

const isLarge = ({ offsets }: SparseRows): boolean => offsets.length > LARGE_GRAPH;

function isEven({ offsets, weights }: SparseRows): boolean {
  for (let agent = 0, edge = 0; edge < weights.length; agent++) {
    const even = 1 / (offsets[agent + 1] - edge);
    for (; edge < offsets[agent + 1]; edge++) if (weights[edge] !== even) return false;
  }
  return true;
}

function evenWeights(offsets: Int32Array): Float64Array {
  const weights = new Float64Array(offsets[offsets.length - 1]);
  for (let agent = 0, edge = 0; edge < weights.length; agent++) {
    const even = 1 / (offsets[agent + 1] - edge);
    for (; edge < offsets[agent + 1]; edge++) weights[edge] = even;
  }
  return weights;
}

/** Holds each distinct graph once. */
export class GraphTable {
  #last?: { id: string; graph: SparseRows };
  readonly #insert: Statement;
  readonly #select: Statement;

  constructor(private readonly database: Database) {
    this.#insert = database.prepare("INSERT OR IGNORE INTO graphs VALUES (?, ?, ?, ?)");
    this.#select = database.prepare("SELECT * FROM graphs WHERE id = ?");
  }

  save(graph: SparseRows): GraphEntry {
    const pairing = pairingOf(graph);
    if (pairing && pairing.agents >= LARGE_GRAPH) return pairing;
    const [offsets, sources] = [graph.offsets, graph.sources].map(bytesOf);
    const weights = isLarge(graph) && isEven(graph) ? null : bytesOf(graph.weights);
    const digest = createHash("sha256").update(offsets).update(sources);
    const id = (weights ? digest.update(weights) : digest).digest("hex").slice(0, 16);
    this.#insert.run(id, offsets, sources, weights);
    return id;
  }

  load(id: GraphEntry): SparseRows {
    if (typeof id !== "string") return pairedRows(id);
    if (this.#last?.id !== id) {
      const row = this.#select.get(id);
      if (!row) throw damaged(this.database.name, `graph ${id} is lost`);
      const [offsets, sources] = [row.offsets, row.sources].map((blob) => new Int32Array(bufferOf(blob)));
      const weights = row.weights ? new Float64Array(bufferOf(row.weights)) : evenWeights(offsets);
      this.#last = { id, graph: { offsets, sources, weights } };
    }
    return this.#last.graph;
  }
}
