import { createHash } from "node:crypto";
import type { RunAddress, Transcript } from "@delibera/core";
import type { SparseRows } from "@delibera/stats";
import { type Database, inTransaction, type Statement } from "./database.js";

const bytesOf = (array: Float64Array | Int32Array): Uint8Array =>
  new Uint8Array(array.buffer, array.byteOffset, array.byteLength);

/** A typed array needs a buffer of its own, or an aligned start. An empty blob comes back as null. */
function bufferOf(blob: Uint8Array | null): ArrayBufferLike {
  return blob && blob.byteLength === blob.buffer.byteLength ? blob.buffer : new Uint8Array(blob ?? []).buffer;
}

/** Larger opinions are read only when they are asked for, since several analyzers never look at them. */
const MOST_BYTES_READ_AHEAD = 65_536;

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
  readonly #selectOpinions: Statement;
  readonly #selectGraph: Statement;

  constructor(private readonly database: Database) {
    this.#insertRun = database.prepare("INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    this.#insertGraph = database.prepare("INSERT OR IGNORE INTO graphs VALUES (?, ?, ?, ?)");
    this.#selectRuns = database.prepare(
      `SELECT rowid, status, rounds, graphs, decisions, turns, iif(length(opinions) <= ${MOST_BYTES_READ_AHEAD}, opinions, NULL) AS opinions
       FROM runs WHERE condition = ? AND item = ? AND replicate = ?`,
    );
    this.#selectOpinions = database.prepare("SELECT opinions FROM runs WHERE rowid = ?");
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
    const readRounds = (): Float64Array[] => {
      const opinions = new Float64Array(bufferOf(row.opinions ?? this.#selectOpinions.get(row.rowid).opinions));
      const size = opinions.length / row.rounds;
      return Array.from({ length: row.rounds }, (_, round) => opinions.subarray(round * size, (round + 1) * size));
    };
    const readGraphs = (): SparseRows[] => (JSON.parse(row.graphs) as string[]).map((id) => this.#loadGraph(id));
    const facts = { status: row.status, decisions: JSON.parse(row.decisions), turns: JSON.parse(row.turns) };
    if (row.opinions || row.rounds === 0) return { ...facts, rounds: readRounds(), graphs: readGraphs() };
    let rounds: Float64Array[] | undefined;
    let graphs: SparseRows[] | undefined;
    return {
      ...facts,
      get rounds() {
        rounds ??= readRounds();
        return rounds;
      },
      get graphs() {
        graphs ??= readGraphs();
        return graphs;
      },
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
