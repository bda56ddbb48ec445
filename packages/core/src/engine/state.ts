import type { Coordinate } from "@delibera/stats";
import type { Scene } from "../contracts/agent.js";
import type { Turn } from "../contracts/run.js";
import type { AgentStates } from "./agent-states.js";
import type { Chat } from "./chat.js";
import type { Inboxes } from "./inbox.js";
import type { Interventions, RoundOf } from "./interventions.js";
import type { MessageLog } from "./message-log.js";
import type { PromptInput, RenderedMessages } from "./prompt.js";
import type { Protocol } from "./protocol.js";
import type { RuleDrivenAgents } from "./rule-driven.js";
import type { Caller } from "./turn.js";

export type TurnContext = Omit<PromptInput, "voice" | "instructions" | "closing">;

/** A turn of an agent that has a model, as the other series need it. */
export interface Occasion {
  agent: number;
  round: number;
  /** All that the turn's prompt was made from, but its voice and question. */
  context: TurnContext;
  expected?: Float64Array;
}

/** What the parts of one deliberation share. */
export interface DeliberationState {
  protocol: Protocol;
  /** The deliberation's coordinates in the study. */
  place: readonly Coordinate[];
  scene: Scene;
  states: AgentStates;
  ruleDriven: RuleDrivenAgents;
  log: MessageLog;
  inboxes: Inboxes;
  /** By agent id, for those with `history: chat`. */
  chats: Map<string, Chat>;
  rendered: RenderedMessages;
  caller: Caller;
  /** Every turn so far, in speaking order. */
  turns: Turn[];
  interventions: Interventions;
  roundOf: RoundOf;
  /** In speaking order. Kept only where there is another series than `spoken`. */
  occasions?: Occasion[];
}
