import type { SparseRows } from "@delibera/stats";
import type { Decision } from "./agent.js";
import type { Message } from "./channel.js";
import type { Grade } from "./scorer.js";
import type { OpinionSpace } from "./task.js";

/** The message that a span shows. */
export interface Origin extends Pick<Message, "id" | "channel" | "sender" | "round" | "section"> {
  /** Where each field that is shown stands, counted from the span's start. Later lines of `text` begin with "> ". */
  fields: Partial<Record<"role" | "identity" | "answer" | "text", [start: number, end: number]>>;
}

/** A part of a prompt that came from the item or from a message. The rest is the templates' own text. */
export interface Span {
  /** The index of the chat message, and the offsets within its content. */
  message: number;
  start: number;
  end: number;
  /** Absent for the item's own text. */
  from?: Origin;
}

/** One keyed step of a turn. Its result is stored under the key, so that a replay repeats none. */
export interface TurnStep {
  /** A `reask` replaces an invalid reply. A `follow-up` asks for what a reply in prose left unclear. */
  kind: "call" | "reask" | "follow-up" | "tool";
  key: string;
  /** Set for a call whose prompt differs from the turn's first in more than a re-ask, as by the results of tools. */
  spans?: Span[];
}

/** One node's try at one answer. Rule-driven agents take no turns: their opinions are all there is to keep. */
export interface Turn {
  agent: string;
  /** Null for a step that ran before round 0. */
  round: number | null;
  outcome: "valid" | "invalid" | "refused" | "truncated";
  steps: TurnStep[];
  /** The keys of the steps that asked a model. */
  calls: string[];
  /** The model that answered last. */
  model: string;
  /** The name that its message carried, before any anonymizer. */
  identity: string;
  /** Those of the first call's prompt, in the order shown. */
  spans: Span[];
  answer?: string;
  text?: string;
  confidence?: number;
  notes?: Record<string, number>;
  /** Where token probabilities were read, the least probability that legal values held in any field. */
  legalShare?: number;
  /** On an agent's last turn of a phase: what its rule said in place of this answer, or null for nothing. */
  said?: { answer: string; text: string } | null;
  /** Why the turn is not valid. */
  problem?: string;
}

/**
 * `partial`: some turns failed and the rest went on. `failed`: a step, the supervisor or a whole round failed.
 * `skipped`: a gate turned the item away.
 */
export type RunStatus = "valid" | "partial" | "failed" | "skipped";

/** The series of the answers that agents gave aloud. */
export const SPOKEN = "spoken";
/** The series of those answers' means, under the probabilities that they were sampled from. */
export const EXPECTED = "expected";

/** What an intervention did to one node's message, on one item. */
export interface Intervention {
  from: string;
  /** The default is everyone but the sender. */
  to?: string[];
  /** The round in which it was said. The default is every round. */
  round?: number;
  drop?: boolean;
  /** What was shown in place of the answer, and of the text. */
  answer?: string;
  text?: string;
  /** For an agent's replaced answer: its value by dimension, and the rounds at whose end it was the agent's latest. */
  opinion?: Record<string, number>;
  standing?: number[];
}

/** What one agent was given in one deliberation. */
export interface Assignment {
  /** The name of its side. */
  side?: string;
  /** Each piece of its private information. */
  private?: string[];
}

/** One reading of every agent's opinion, round by round. It is laid out as a transcript's own rounds are. */
export interface Series extends OpinionSpace {
  rounds: Float64Array[];
  /** Set where it has more rounds than the deliberation has graphs for. */
  graphs?: SparseRows[];
  /** A probe's questions, one for each order of the options, or a judge's, under the agent and round that it graded. */
  turns?: Turn[];
  /** The rounds that a probe leaves out, where that is known. They are as blank as one in which every reading failed. */
  unprobed?: number[];
  /** By agent id, the first round for which a probe asked it, where that is known. */
  probedFrom?: Map<string, number>;
  /** For a scorer: those whom it scored, who take the place of the run's agents in `rounds`, and each output's score. */
  agents?: string[];
  grades?: Grade[];
}

/** All that one deliberation produced. */
export interface Transcript {
  status: RunStatus;
  /** Each round's opinions, agent by agent. They are NaN for a missing answer, and until an agent first answers. */
  rounds: Float64Array[];
  /** `graphs[k]` is the `peer` graph between rounds `k` and `k + 1`, before any anonymizer, less what interventions drop. */
  graphs: SparseRows[];
  /** The supervisor's decision after each round. */
  decisions: Decision[];
  turns: Turn[];
  /** The series other than that of `rounds`, by name. */
  series?: Record<string, Series>;
  interventions?: Intervention[];
  /** By agent id. */
  assignments?: Record<string, Assignment>;
}
