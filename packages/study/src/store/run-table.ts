import { everyTurn, type RunAddress, type Series, SPOKEN, spaceOf, type Transcript } from "@delibera/core";
import type { SparseRows } from "@delibera/stats";
import { bufferOf, bytesOf } from "./blobs.js";
import { type Database, damaged, parseStored, type Statement } from "./database.js";
import { type GraphEntry, GraphTable } from "./graph-table.js";
import { packTurns, type StoredTurn, unpackTurns } from "./stored-turns.js";
import type { TextTable } from "./text-table.js";

/** A finished deliberation, with the number of calls that it used. */
export interface FinishedRun extends RunAddress {
  calls: number;
  /** The names of its series besides `spoken`. */
  series: string[];
}

/** All of a series but its opinions. `space` is a number in `texts`. */
interface SeriesDetails {
  space: number;
  rounds: number;
  graphs?: GraphEntry[];
  turns?: StoredTurn[];
  agents?: string[];
  grades?: Series["grades"];
}

function splitRounds(blob: Uint8Array | null, count: number): Float64Array[] {
  const opinions = new Float64Array(bufferOf(blob));
  const size = opinions.length / count;
  return Array.from({ length: count }, (_, round) => opinions.subarray(round * size, (round + 1) * size));
}

/** Larger opinions are read only when they are asked for, since several analyzers never look at them. */
const MOST_BYTES_READ_AHEAD = 16_384;

export function countCalls(transcript: Pick<Transcript, "turns" | "series">): number {
  return everyTurn(transcript).reduce((total, { calls }) => total + calls.length, 0);
}

/** Finished deliberations. A series of opinions is one blob, and a graph is stored once however many rounds use it. */
export class RunTable {
  readonly #graphIds = new WeakMap<SparseRows, GraphEntry>();
  readonly #graphs: GraphTable;
  readonly #insertRun: Statement;
  readonly #insertSeries: Statement;
  readonly #selectRun: Statement;
  readonly #selectSeries: Statement;
  readonly #selectOthers: Statement;

  constructor(
    private readonly database: Database,
    private readonly texts: TextTable,
  ) {
    const address = "condition = ? AND item = ? AND replicate = ?";
    this.#insertRun = database.prepare("INSERT OR IGNORE INTO runs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    this.#insertSeries = database.prepare("INSERT OR REPLACE INTO series VALUES (?, ?, ?, ?, ?, ?, ?)");
    this.#graphs = new GraphTable(database);
    this.#selectRun = database.prepare(
      `SELECT status, rounds, graphs, decisions, turns, interventions, assignments, name,
         iif(length(opinions) <= ${MOST_BYTES_READ_AHEAD}, opinions, NULL) AS opinions,
         (SELECT count(*) > 1 FROM series AS other WHERE (other.condition, other.item, other.replicate) =
           (runs.condition, runs.item, runs.replicate)) AS hasOthers
       FROM runs LEFT JOIN series USING (condition, item, replicate) WHERE ${address} AND ifnull(name = ?, 1)`,
    );
    this.#selectSeries = database.prepare(`SELECT opinions FROM series WHERE ${address} AND name = ?`);
    this.#selectOthers = database.prepare(
      `SELECT name, opinions, details FROM series WHERE ${address} AND details NOT NULL`,
    );
  }

  get isEmpty(): boolean {
    return !this.database.prepare("SELECT 1 FROM runs LIMIT 1").get();
  }

  /** A deliberation that is stored already stays as it is, and gains the series of its new probes. */
  save({ condition, item, replicate }: RunAddress, transcript: Transcript): void {
    const { texts } = this;
    const { status, rounds, graphs, decisions, turns, interventions, assignments, series = {} } = transcript;
    const address = [condition, item, replicate];
    const fresh = new Map<SparseRows, GraphEntry>();
    const idOf = (graph: SparseRows): GraphEntry => {
      const id = this.#graphIds.get(graph) ?? fresh.get(graph) ?? this.#graphs.save(graph);
      fresh.set(graph, id);
      return id;
    };
    texts.transaction(() => {
      const records = [graphs.map(idOf), decisions, packTurns(turns, texts)].map((record) => JSON.stringify(record));
      const given = [interventions, assignments].map((record) => (record ? texts.idOf(JSON.stringify(record)) : null));
      this.#insertRun.run(...address, status, countCalls({ turns }), rounds.length, ...records, ...given);
      this.#insertSeries.run(...address, SPOKEN, Buffer.concat(rounds.map(bytesOf)), null, null);
      for (const [name, own] of Object.entries(series)) this.#writeSeries(address, name, own, own.graphs?.map(idOf));
    });
    for (const [graph, id] of fresh) this.#graphIds.set(graph, id);
  }

  /** Adds a scorer's series to a stored deliberation. */
  saveScores({ condition, item, replicate }: RunAddress, name: string, series: Series): void {
    this.texts.transaction(() => this.#writeSeries([condition, item, replicate], name, series));
  }

  #writeSeries(address: (string | number)[], name: string, series: Series, graphs?: GraphEntry[]): void {
    const { rounds, turns, agents, grades } = series;
    const details: SeriesDetails = {
      space: this.texts.idOf(JSON.stringify(spaceOf(series))),
      rounds: rounds.length,
      graphs,
      turns: turns && packTurns(turns, this.texts),
      agents,
      grades,
    };
    const opinions = Buffer.concat(rounds.map(bytesOf));
    this.#insertSeries.run(...address, name, opinions, countCalls({ turns: turns ?? [] }), JSON.stringify(details));
  }

  remove(runs: readonly RunAddress[]): void {
    for (const table of ["runs", "series"]) {
      const remove = this.database.prepare(`DELETE FROM ${table} WHERE condition = ? AND item = ? AND replicate = ?`);
      for (const { condition, item, replicate } of runs) remove.run(condition, item, replicate);
    }
  }

  finished(): FinishedRun[] {
    const select = `SELECT condition, item, replicate, runs.calls + total(series.calls) AS calls, group_concat(name) AS names
      FROM runs LEFT JOIN (SELECT * FROM series WHERE name <> '${SPOKEN}') AS series USING (condition, item, replicate)
      GROUP BY runs.rowid`;
    return this.database
      .prepare(select)
      .all()
      .map(({ names, ...run }) => ({ ...run, series: names?.split(",") ?? [] }));
  }

  /** The replies behind it stay, so asking for it again costs nothing. */
  dropSeries(name: string, { condition, items }: { condition?: string; items?: string[] }): void {
    if (items?.length === 0) return;
    const ofItems = items ? "AND item IN (SELECT value FROM json_each(?))" : "";
    this.database
      .prepare(`DELETE FROM series WHERE name = ? AND ifnull(condition = ?, 1) ${ofItems}`)
      .run(name, condition ?? null, ...(items ? [JSON.stringify(items)] : []));
  }

  load({ condition, item, replicate }: RunAddress): Transcript | undefined {
    const { database, texts } = this;
    const row = this.#selectRun.get(condition, item, replicate, SPOKEN);
    if (!row) return undefined;
    if (row.name === null) throw damaged(database.name, `the opinions on item "${item}" are lost`);
    const readRounds = (): Float64Array[] => {
      const blob = row.opinions ?? this.#selectSeries.get(condition, item, replicate, SPOKEN).opinions;
      return splitRounds(blob, row.rounds);
    };
    const readGraphs = (): SparseRows[] =>
      parseStored(row.graphs, database).map((id: GraphEntry) => this.#graphs.load(id));
    const others = row.hasOthers ? this.#selectOthers.all(condition, item, replicate) : [];
    const facts = {
      status: row.status,
      decisions: parseStored(row.decisions, database),
      turns: unpackTurns(parseStored(row.turns, database), texts),
      ...(row.interventions !== null && { interventions: JSON.parse(texts.textOf(row.interventions)) }),
      ...(row.assignments !== null && { assignments: JSON.parse(texts.textOf(row.assignments)) }),
      ...(others.length > 0 && { series: Object.fromEntries(others.map((one) => [one.name, this.#readSeries(one)])) }),
    };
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

  #readSeries({ opinions, details }: { opinions: Uint8Array | null; details: string }): Series {
    const { space, rounds, graphs, turns, agents, grades }: SeriesDetails = parseStored(details, this.database);
    return {
      ...JSON.parse(this.texts.textOf(space)),
      rounds: splitRounds(opinions, rounds),
      ...(graphs && { graphs: graphs.map((id) => this.#graphs.load(id)) }),
      ...(turns && { turns: unpackTurns(turns, this.texts) }),
      ...(grades && { agents, grades }),
    };
  }
}
