import type { SparseRows } from "@delibera/stats";
import type { Message, RandomAt } from "./channel.js";
import type { Voice } from "./model.js";
import type { Answer, Item, Question } from "./task.js";

export interface Agent {
  id: string;
  /** The label that others are shown. */
  role: string;
  group: string;
  /** The model name that others are shown. The default is that of the model that answered. */
  identity?: string;
  persona?: string;
  voice?: Voice;
  /** The columns of its row in a table of agents, and its `side` in this deliberation. Templates may use them. */
  attributes?: Readonly<Record<string, string>>;
  /** Its first opinion, which it is not asked for. It may use the item's fields and its own. */
  start?: string;
  /** Its own replies are assistant turns, and each user turn holds only what is new. */
  history?: "chat";
  /** Its stated confidence is shown to those who hear it. */
  showsConfidence?: boolean;
}

/** What stays the same through one deliberation. */
export interface Scene {
  item: Item;
  question: Question;
  agents: readonly Agent[];
  random: RandomAt;
  /** Like `random`, but with the same draws in every replicate of the item. */
  itemRandom: RandomAt;
}

/** Opinions are laid out agent by agent: dimension `d` of agent `i` is at `i * dimensionCount + d`. */
export interface Step {
  round: number;
  /** The agents to update. */
  members: ArrayLike<number>;
  dimensionCount: number;
  /** The `peer` graph, less the agents that failed to answer and the messages that an anonymizer dropped. */
  graph: SparseRows;
  /** Each agent's first opinion. */
  initial: Float64Array;
  previous: Float64Array;
  /** Holds the previous opinions, for the rule to overwrite those of its members. */
  next: Float64Array;
}

export interface Stepper {
  /** Writes the members' opinions of round 0. The default is the task's random draw. */
  start?(opinions: Float64Array): void;
  step(step: Step): void;
  /** The text that goes with an agent's opinion to prompted recipients. */
  says?(agent: number, round: number): string;
}

export interface Checked {
  /** Throws `InputError` for an item or a task that does not suit it. Called for every item before any model is. */
  check?(question: Question, item: Item): void;
}

/** Steps a whole group at once, on typed arrays. */
export interface NumericRule extends Checked {
  /** Called once per deliberation, so that the stepper may keep state. */
  begin(scene: Scene & { members: ArrayLike<number> }): Stepper;
}

export interface Speaking extends Scene {
  agent: Agent;
  round: number;
  /** After anonymization. */
  inbox: readonly Message[];
  /** Prompts the agent's model with the inbox. Null is a failed turn. Asking again draws a fresh sample. */
  ask(): Promise<Answer | null>;
}

/** Speaks for one agent at a time, from its messages. */
export interface SpeakingRule extends Checked {
  /** Whether its agents must have a model. */
  needsModel: boolean;
  /** Its answers of round 0 only fill the place, so no pull can be measured from that round. */
  hasPlaceholders?: boolean;
  speak(turn: Speaking): Promise<Answer | null> | Answer | null;
}

export type UpdateRule = NumericRule | SpeakingRule;

export interface Verdict {
  opinion?: number[];
  /** The winning dimension's name. */
  label?: string;
  score?: number;
  grade?: string;
  text?: string;
}

export interface Decision {
  action: "continue" | "stop";
  /** Whether the agents agree by this supervisor's standard. Trigger and consensus rates are counted from it. */
  agreed?: boolean;
  verdict?: Verdict;
  /** Reaches the agents in the next round. */
  feedback?: string;
  measures?: Record<string, number>;
}

export interface Review extends Scene {
  round: number;
  /** No round follows, whatever the decision, so a verdict is due. */
  isLast: boolean;
  /** The agents that it hears, in order. Those that failed to answer are left out. */
  heard: readonly number[];
  /** The agents that it would have heard, had they answered. */
  missing: readonly number[];
  /** Every round's opinions so far, this one last. */
  history: readonly Float64Array[];
  /**
   * Round 0, and each later round that ended a pass. In a pass, every agent that may still speak is asked the study's
   * question, and where the schedule picks whom they hear, its picks link all agents that could hear one another.
   */
  passEnds: readonly number[];
  opinionOf(agent: number): Float64Array;
  confidenceOf(agent: number): number | undefined;
  /** Prompts a model with the supervisor's inbox, on the study's question unless given another. Null is a failure. */
  ask(voice: Voice, question?: Question): Promise<Answer | null>;
}

export interface Supervisor extends Checked {
  /** Whether it writes to the agents. If it does not say, their templates are checked when it first does. */
  givesFeedback?: boolean;
  review(review: Review): Decision | Promise<Decision>;
}
