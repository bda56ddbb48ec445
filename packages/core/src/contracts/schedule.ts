import type { Random, SparseRows } from "@delibera/stats";
import type { Voice } from "./model.js";
import type { Answer, Question } from "./task.js";

export interface RoundPlan {
  /**
   * Agents of one phase speak at once, on what had been said when the phase began. An agent in no phase keeps its
   * opinion. The default is one phase of everyone.
   */
  phases?: readonly (readonly number[])[];
  /** Replaces the `peer` graph for this round. */
  graph?: SparseRows;
}

export interface ScheduleView {
  round: number;
  agentCount: number;
  graph: SparseRows;
  /** False when the scenario gives `peer` no topology. The graph then has no edges. */
  hasTopology?: boolean;
  random: Random;
}

/** What a moderator knows as a round begins. */
export interface Moderation extends ScheduleView {
  /** The agents that may speak, each with the label under which the moderator has heard it. */
  candidates: readonly { agent: number; label: string }[];
  /** Those that spoke in the round before, unless all the candidates did. */
  lastSpeakers: readonly number[];
  /** Prompts a model with the moderator's inbox. Null is a failure, which ends the deliberation. */
  ask(voice: Voice, question: Question): Promise<Answer | null>;
}

export interface ModeratedPlan extends RoundPlan {
  /** Reaches the agents before they speak. */
  remark?: string;
}

export interface Schedule {
  /** Called from round 1: in round 0 every agent answers alone. */
  plan(view: ScheduleView): RoundPlan;
  /** Takes the place of `plan` in each round that is spoken aloud, and makes the schedule the node `moderator`. */
  moderate?(view: Moderation): Promise<ModeratedPlan>;
  /** Whether `moderate` writes to the agents. */
  givesRemarks?: boolean;
  /** Every agent speaks in every round, so each prompt of a chat is worth caching for the next. */
  asksEveryone?: boolean;
  /** Agents hear answers of the same round, so no hidden gain can be fitted. */
  speaksInTurn?: boolean;
  /** An agent that hears nobody sits the round out, so it has had no chance to change its answer. */
  asksOnlyListeners?: boolean;
}
