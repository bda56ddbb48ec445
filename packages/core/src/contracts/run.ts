import type { SparseRows } from "@delibera/stats";
import type { Decision } from "./agent.js";

/** A stretch of a prompt that came from the item or from a message. The rest is the templates' own text. */
export interface Span {
  /** The index of the chat message, and the offsets within its content. */
  message: number;
  start: number;
  end: number;
  /** Absent for the item's own text. */
  from?: { channel: string; sender: string; round: number | null };
}

/** One node's try at one answer. Rule-driven agents take no turns: their opinions are all there is to keep. */
export interface Turn {
  agent: string;
  /** Null for a step that ran before round 0. */
  round: number | null;
  outcome: "valid" | "invalid" | "refused" | "truncated";
  /** The key of the first call and of each re-ask. */
  calls: string[];
  /** The model that answered last. */
  model: string;
  /** The name that its message carried, before any anonymizer. */
  identity: string;
  /** In the order shown. */
  spans: Span[];
  answer?: string;
  text?: string;
  confidence?: number;
  notes?: Record<string, number>;
  /** Why the turn is not valid. */
  problem?: string;
}

/**
 * `partial`: some turns failed and the rest went on. `failed`: a step, the supervisor or a whole round failed.
 * `skipped`: a gate turned the item away.
 */
export type RunStatus = "valid" | "partial" | "failed" | "skipped";

/** All that one deliberation produced. */
export interface Transcript {
  status: RunStatus;
  /** Each round's opinions, agent by agent. A missing answer is NaN. */
  rounds: Float64Array[];
  /** `graphs[k]` is the `peer` graph between rounds `k` and `k + 1`, before any anonymizer. */
  graphs: SparseRows[];
  /** The supervisor's decision after each round. */
  decisions: Decision[];
  turns: Turn[];
}
