import type { Origin, Run, Span, StudyData, Turn } from "@delibera/core";
import { groupBy, remembered } from "@delibera/stats";
import type { CallRecord, Final, Pooled, RunEntry, RunRecord, SpanRecord, TurnRecord } from "./payload.js";
import { finalOf, outcomesOf, verdictOf } from "./run-outcomes.js";
import { opinionsOf, readingsOf, scoresOf } from "./run-record.js";

/** In characters before compression. It makes a file of about 20 MB. */
const BUDGET = 120e6;
/** What an entry in the index and a fractional opinion count as: they are slow to read and hardly compress. */
const RUN_WEIGHT = 1500;
const FRACTION_WEIGHT = 150;
/** What a message in a prompt counts as, besides its lines. */
const SPAN_WEIGHT = 150;

/** One item's deliberations, with every distinct line, turn and call held once. */
class ItemPool {
  readonly entries: RunEntry[] = [];
  readonly finals: (Final | null)[] = [];
  weight = 0;
  readonly #positions = new Map<string, Pooled>();
  readonly #lines = new Map<string, Pooled>();
  readonly #calls = new Map<string, Pooled[]>();

  readonly #origins = new Map<Origin, Pooled>();

  constructor(
    readonly item: string,
    private readonly data: StudyData,
  ) {}

  add(run: Run): void {
    const { condition, item, replicate, status, kind, dimensions, gold, decisions } = run;
    const poolTurn = (turn: Turn): Pooled => {
      const results = turn.steps.flatMap(({ kind, key }) => (kind === "tool" && this.data.toolResult?.(key)) || []);
      const tools = results.length > 0 ? results.map((result) => this.#pool(result)) : undefined;
      const calls = turn.calls.flatMap((key) => this.#call(key));
      const steps = turn.steps.map(({ kind, key, spans }) => ({ kind, key, spans: spans && this.#spans(spans) }));
      const spans = this.#spans(turn.spans);
      return this.#pool({ ...turn, steps, calls, spans, tools } satisfies TurnRecord, SPAN_WEIGHT * spans.length);
    };
    const turns = run.turns.map(poolTurn);
    const record: RunRecord = { status, kind, dimensions, gold, decisions, turns, ...opinionsOf(run) };
    if (run.series) record.readings = readingsOf(run, poolTurn);
    if (run.series) record.scores = scoresOf(run, poolTurn);
    record.interventions = run.interventions;
    record.assignments = run.assignments;
    this.entries.push({
      condition,
      item,
      replicate,
      outcomes: outcomesOf(run),
      grade: verdictOf(run)?.grade,
      record: this.#pool(record),
    });
    this.finals.push(finalOf(run, this.#pool(run.isOpen ?? [dimensions.toSorted(), run.range])));
    this.weight += RUN_WEIGHT;
    for (const { opinions } of record.rounds)
      for (const value of opinions) if (!Number.isInteger(value)) this.weight += FRACTION_WEIGHT;
  }

  toJson(): string {
    return `[${[...this.#positions.keys()].join(",")}]`;
  }

  #pool(value: unknown, addedWeight = 0): Pooled {
    const json = JSON.stringify(value);
    return remembered(this.#positions, json, () => {
      this.weight += json.length + addedWeight;
      return this.#positions.size;
    });
  }

  #spans(spans: readonly Span[]): SpanRecord[] {
    const records: SpanRecord[] = [];
    let position = 0;
    for (const { message, start, end, from } of spans) {
      if (!from) continue;
      records.push([message, start - position, end - start, remembered(this.#origins, from, () => this.#pool(from))]);
      position = end;
    }
    return records;
  }

  /** Empty when the data do not hold the call. */
  #call(key: string): Pooled[] {
    return remembered(this.#calls, key, () => {
      const [asked, answered] = [this.data.request?.(key), this.data.reply(key)];
      if (!asked || !answered) return [];
      const { sent: _, native: _signed, ...reply } = answered;
      const { messages, seed, ...request } = asked;
      const record: CallRecord = {
        key,
        reply,
        seed,
        request: this.#pool(request),
        messages: messages.map(({ role, content }) => ({
          role,
          lines: content.split("\n").map((line) => remembered(this.#lines, line, () => this.#pool(line))),
        })),
      };
      return [this.#pool(record)];
    });
  }
}

/** A study's conditions each give their runs in the order of its items, so they are read side by side. */
function* runsByItem(data: StudyData): Generator<Run> {
  // A file holds no prompts, and has its runs in any order.
  if (!data.has.includes("prompts")) {
    for (const runs of groupBy(data.runs(), ({ item }) => item).values()) yield* runs;
    return;
  }
  const passes = data.conditions.map(({ name }) => data.runs({ condition: name })[Symbol.iterator]());
  const heads = passes.map((pass) => pass.next());
  for (const { id } of data.items) {
    for (const [at, pass] of passes.entries())
      for (; heads[at].value?.item === id; heads[at] = pass.next()) yield heads[at].value;
  }
}

/** The transcripts, item by item. Past the budget the last items are left out whole, so that those kept have every arm. */
export function* poolTranscripts(
  data: StudyData,
  only?: readonly string[],
  budget: number = BUDGET,
): Generator<ItemPool> {
  if (only?.length === 0) return;
  let pool: ItemPool | undefined;
  let earlierWeight = 0;
  for (const run of runsByItem(data)) {
    if (only && !only.includes(run.item)) continue;
    if (pool?.item !== run.item) {
      if (pool) yield pool;
      earlierWeight += pool?.weight ?? 0;
      pool = new ItemPool(run.item, data);
    }
    pool.add(run);
    if (earlierWeight + pool.weight <= budget) continue;
    // The first item is kept in part, rather than not at all.
    if (earlierWeight === 0) yield pool;
    return;
  }
  if (pool) yield pool;
}
