import { createHash } from "node:crypto";
import type { RunAddress, Transcript } from "@delibera/core";
import type { SparseRows } from "@delibera/stats";
import { type Database, inTransaction, type Statement } from "./database.js";

const bytesOf = (array: Float64Array | Int32Array): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** Copied, because a typed array needs an aligned start. An empty blob comes back as null. */
const bufferOf = (blob: Uint8Array | null): ArrayBuffer => new Uint8Array(blob ?? []).buffer;

export function countCalls({ turns }: Transcript): number {
  return turns.reduce((total, { calls }) => total + calls.length, 0);
}

/** Finished deliberations. Rounds are one blob, and a graph is stored once however many rounds use it. */
export class RunTable {
  readonly #graphIds = new WeakMap<SparseRows, string>();
  #lastGraph?: { id: string; graph: SparseRows };
  readonly #insertRun: Statement;
  readonly #insertGraph: Statement;
  readonly #selectRuns: Statement;
  readonly #selectGraph: Statement;

  constructor(private readonly database: Database) {
    this.#insertRun = database.prepare("INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    this.#insertGraph = database.prepare("INSERT OR IGNORE INTO graphs VALUES (?, ?, ?, ?)");
    this.#selectRuns = database.prepare("SELECT * FROM runs WHERE condition = ? AND item = ? AND replicate = ?");
    this.#selectGraph = database.prepare("SELECT * FROM graphs WHERE id = ?");
  }

  save({ condition, item, replicate }: RunAddress, transcript: Transcript): void {
    const { status, rounds, decisions, turns } = transcript;
    const fresh = new Map<SparseRows, string>();
    inTransaction(this.database, () => {
      for (const graph of new Set(transcript.graphs))
        if (!this.#graphIds.has(graph)) fresh.set(graph, this.#saveGraph(graph));
      const graphs = JSON.stringify(transcript.graphs.map((graph) => fresh.get(graph) ?? this.#graphIds.get(graph)));
      const opinions = Buffer.concat(rounds.map(bytesOf));
      this.#insertRun.run(
        condition,
        item,
        replicate,
        status,
        countCalls(transcript),
        rounds.length,
        graphs,
        JSON.stringify(decisions),
        opinions,
        JSON.stringify(turns),
      );
    });
    for (const [graph, id] of fresh) this.#graphIds.set(graph, id);
  }

  /** The finished deliberations, each with the number of calls that it used. */
  finished(): (RunAddress & { calls: number })[] {
    return this.database.prepare("SELECT condition, item, replicate, calls FROM runs").all();
  }

  load({ condition, item, replicate }: RunAddress): Transcript | undefined {
    const row = this.#selectRuns.get(condition, item, replicate);
    if (!row) return undefined;
    const opinions = new Float64Array(bufferOf(row.opinions));
    const size = opinions.length / row.rounds;
    return {
      status: row.status,
      rounds: Array.from({ length: row.rounds }, (_, round) => opinions.subarray(round * size, (round + 1) * size)),
      graphs: (JSON.parse(row.graphs) as string[]).map((id) => this.#loadGraph(id)),
      decisions: JSON.parse(row.decisions),
      turns: JSON.parse(row.turns),
    };
  }

  #saveGraph({ offsets, sources, weights }: SparseRows): string {
    const blobs = [offsets, sources, weights].map(bytesOf);
    const id = blobs
      .reduce((digest, blob) => digest.update(blob), createHash("sha256"))
      .digest("hex")
      .slice(0, 16);
    this.#insertGraph.run(id, ...blobs);
    return id;
  }

  #loadGraph(id: string): SparseRows {
    if (this.#lastGraph?.id !== id) {
      const row = this.#selectGraph.get(id);
      const graph = {
        offsets: new Int32Array(bufferOf(row.offsets)),
        sources: new Int32Array(bufferOf(row.sources)),
        weights: new Float64Array(bufferOf(row.weights)),
      };
      this.#lastGraph = { id, graph };
    }
    return this.#lastGraph.graph;
  }
}
