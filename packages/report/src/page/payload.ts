import type {
  Assignment,
  ChatMessage,
  ConditionSpec,
  Decision,
  Grade,
  Intervention,
  OpinionSpace,
  Reply,
  Results,
  RunStatus,
  Turn,
  TurnStep,
} from "@delibera/core";
import type { Design } from "../design/design.js";

/** What the page reads at once. Transcripts are apart, one block per item, and are unpacked when they are opened. */
export interface Payload {
  results: Results;
  /** The full length of each table that was cut short. */
  rowCounts: Record<string, number>;
  design: Design;
  description?: string;
  version: string;
  conditions: { name: string; levels: Record<string, string>; settings?: ConditionSpec }[];
  items: { id: string; text?: string; gold?: string }[];
  runs: RunEntry[];
  /** Set by `view`, whose page asks the server whether there is a later one. */
  revision?: number;
  /** Absent when no run is going on, and the last one finished or was killed. Only `view` is told the reason. */
  runState?: { state: "running" | "stopped" | "failed"; reason?: string };
}

/** What links and orders the deliberations. It is unpacked when it is first needed. */
export interface Index {
  /** By `countKey`. */
  counts: Record<string, CountRecord | undefined>;
  /** In the order of `runs`. Null where a deliberation ended with no opinion. */
  finals: (Final | null)[];
}

export interface CountRecord {
  /** The deliberations counted, whether or not the page holds them. */
  total: number;
  /** Positions in `runs`, each less the one before it, which compresses far better. */
  steps: number[];
}

/** Where a deliberation ended, by dimension. A value of 0 is left out. */
export interface Final {
  /** Two deliberations of an item can be compared when this is the same. */
  scale: number;
  /** The mean of the agents' last answers. */
  answers: Record<string, number>;
  /** Its label, or else its scores. */
  verdict?: string | Record<string, number>;
  /** The mean of each scorer that has a value, 0 included. */
  scores?: Record<string, number>;
}

/** A position in an item's pool, which holds each distinct value once. Arms share most of their turns and lines. */
export type Pooled = number;

export interface RunEntry {
  condition: string;
  item: string;
  replicate: string;
  /** The status, and then whatever else a reader may filter by. */
  outcomes: string[];
  grade?: string;
  record: Pooled;
}

export interface RunRecord extends Pick<OpinionSpace, "kind" | "dimensions" | "gold"> {
  status: RunStatus;
  agentCount: number;
  /** Of a large population, a sample. */
  agents: string[];
  /** Of a long deliberation, a sample. Opinions are agent by agent, and a missing one is null. */
  rounds: { round: number; opinions: (number | null)[]; low?: (number | null)[]; high?: (number | null)[] }[];
  decisions: Decision[];
  turns: Pooled[];
  readings?: Reading[];
  scores?: ScoreRecord[];
  interventions?: Intervention[];
  assignments?: Record<string, Assignment>;
}

/** An agent's value in another series than that of the figure, with a probe's questions. */
export interface Reading {
  series: string;
  round: number;
  agent: string;
  /** By dimension, or null when it is missing. */
  opinion: Record<string, number> | null;
  turns: Pooled[];
}

/** One output's score, with the turns of its judge. */
export interface ScoreRecord extends Grade {
  scorer: string;
  turns: Pooled[];
}

/** `gap` is counted from the end of the span before it, which compresses far better than an offset. */
export type SpanRecord = [message: number, gap: number, length: number, origin: Pooled];

export interface TurnRecord extends Omit<Turn, "calls" | "spans" | "steps"> {
  /** Those that show a message. */
  spans: SpanRecord[];
  steps: (Omit<TurnStep, "spans"> & { spans?: SpanRecord[] })[];
  calls: Pooled[];
  /** The result of each call of a tool. */
  tools?: Pooled[];
}

export interface CallRecord {
  key: string;
  reply: Omit<Reply, "sent">;
  messages: { role: ChatMessage["role"]; lines: Pooled[] }[];
  /** The model, its settings and the schema. */
  request: Pooled;
  seed: number;
}

export const PAYLOAD_ID = "payload";
/** Each table as `export` would write it, by name. */
export const CSV_ID = "csv";
export const INDEX_ID = "index";
export const countKey = (table: string, row: number, column: string): string => JSON.stringify([table, row, column]);
export const addressOf = ({ condition, item, replicate }: Pick<RunEntry, "condition" | "item" | "replicate">): string =>
  JSON.stringify([condition, item, replicate]);
export const poolId = (itemIndex: number): string => `pool-${itemIndex}`;
