import type { Coordinate, EdgeLists, Random } from "@delibera/stats";
import type { AbstractGraph } from "graphology-types";
import type { Item, Question } from "./task.js";

/** The channel of an agent's own past. */
export const SELF = "self";
/** The channel that rule-driven agents hear, and whose graph analyzers take the pull from. */
export const PEER = "peer";
/** The supervisor's id as a node, and the default name of the channel that reaches it. */
export const SUPERVISOR = "supervisor";
/** The default channel from the supervisor to the agents. */
export const FEEDBACK = "feedback";
/** The moderator's id as a node, and the default name of the channel that reaches it. */
export const MODERATOR = "moderator";
/** The default channel from the moderator to the agents. */
export const REMARKS = "remarks";
/** The sender of what the scenario itself tells an agent. No node can have this name. */
export const SCENARIO = "(scenario)";
/** The channel of what the scenario tells some agents only. */
export const PRIVATE = "private";
/** The channel of worked examples. */
export const EXAMPLES = "examples";
/** Stands for every channel at once in `anonymize`. */
export const ALL_CHANNELS = "*";

/** A generator for the given coordinates within one deliberation. The same coordinates give the same draws. */
export type RandomAt = (...coordinates: Coordinate[]) => Random;

export interface Message {
  /** Names it in the deliberation's log, and is never shown. */
  readonly id?: string;
  /** Where it really came from. These three are recorded for the leak audit and never shown. */
  readonly channel: string;
  readonly sender: string;
  /** Null for a step that ran before round 0. */
  readonly round: number | null;
  /** The heading it is shown under: its channel, unless an anonymizer moves it. */
  section: string;
  /** The sender's role label, as shown. */
  role: string | null;
  /** The model name, as shown. */
  identity: string | null;
  /** The opinion, as shown. Empty for a message of text alone. */
  answer: string;
  text: string;
  /** The sender's stated confidence from 0 to 1, where it is shown. */
  confidence?: number;
}

/**
 * What an anonymizer promises to keep from the recipient: the true model name anywhere in a message, the role label,
 * the free text, which message is the recipient's own, the senders' order, or the whole message.
 */
export const HIDDEN = ["identity", "role", "text", "self", "order", "message"] as const;
export type Hidden = (typeof HIDDEN)[number];

export interface AnonymizerContext {
  recipient: string;
  round: number | null;
  item: Item;
  /** The study's question, to read an answer or to show another. */
  question: Question;
  /** Every model id and identity in this deliberation. */
  identities: readonly string[];
  /** The ids of all agents, steps and the supervisor. */
  nodes: readonly string[];
  random: RandomAt;
}

export interface Anonymizer {
  hides: readonly Hidden[];
  /** Returns new messages and leaves the given ones as they are. A message that is left out is not heard at all. */
  apply(inbox: readonly Message[], context: AnonymizerContext): Message[];
}

export interface TopologyView {
  agents: readonly string[];
  /** The round about to be played, from 1. */
  round: number;
  /** The previous round's opinions, agent by agent. A missing answer is NaN. Empty when the graph never varies. */
  opinions: Float64Array;
  dimensionCount: number;
  random: Random;
}

export interface Topology {
  /** How often the graph is made anew. The default is once per deliberation. */
  varies?: "never" | "deliberation" | "round";
  /**
   * Nodes are agent ids. An edge's target hears its source, with its `weight` or 1; an undirected edge goes both ways.
   * Lists of the agents' indices serve too, and are much faster to build for a large graph.
   */
  graph(view: TopologyView): AbstractGraph | EdgeLists;
}
