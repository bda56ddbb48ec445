import type { Coordinate } from "@delibera/stats";
import type { Agent, Scene } from "../contracts/agent.js";
import type { Message } from "../contracts/channel.js";
import type { Voice } from "../contracts/model.js";
import type { Turn } from "../contracts/run.js";
import type { Answer, Question } from "../contracts/task.js";
import type { Board } from "./board.js";
import type { Mailroom } from "./mailroom.js";
import type { Protocol } from "./protocol.js";
import { type Ask, takeTurn } from "./take-turn.js";

/** What the parts of one deliberation share. */
export interface Chamber {
  protocol: Protocol;
  /** The deliberation's coordinates in the study. */
  place: readonly Coordinate[];
  scene: Scene;
  board: Board;
  mailroom: Mailroom;
  ask: Ask;
  /** Every turn so far, in speaking order. */
  turns: Turn[];
}

/** One node's go at speaking: its inbox, and the turns that its models took. */
export class Floor {
  readonly turns: Turn[] = [];
  #delivered?: Message[];
  #inbox?: Message[];

  /** `earlierSamples` counts the node's turns in earlier phases of the round, so that no two share a call or a seed. */
  constructor(
    private readonly chamber: Chamber,
    private readonly agent: Agent,
    private readonly round: number | null,
    private readonly earlierSamples = 0,
  ) {}

  /** Takes what is on the board into the node's memory, once. */
  listen(): Message[] {
    this.#delivered ??= this.chamber.mailroom.deliver(this.agent.id);
    return this.#delivered;
  }

  inbox(): readonly Message[] {
    this.#inbox ??= this.chamber.mailroom.anonymize(this.listen(), this.agent.id, this.round);
    return this.#inbox;
  }

  async prompt(voice: Voice, question: Question): Promise<Answer | null> {
    const { agent, round, turns } = this;
    const { protocol, scene, ask } = this.chamber;
    // The slot is taken at once, so that samples asked for together keep their order.
    const slot = turns.length++;
    const request = {
      voice,
      agent,
      item: scene.item,
      question,
      round,
      inbox: this.inbox(),
      showRounds: protocol.memory > 1,
      place: [...this.chamber.place, agent.id, round ?? "before", this.earlierSamples + slot],
      reasks: protocol.reasks,
    };
    const { turn, answer } = await takeTurn(request, ask);
    turns[slot] = turn;
    return answer;
  }

  /** Records the turns, and puts the answer on the board. Without a question, the answer is text alone. */
  post(answer: Answer | null, question?: Question): void {
    const { agent, round, turns } = this;
    this.chamber.turns.push(...turns);
    this.chamber.board.post(
      agent.id,
      answer && {
        round,
        role: agent.role,
        identity: turns.at(-1)?.identity ?? agent.identity ?? null,
        answer: question?.show(answer.opinion) ?? "",
        text: answer.text,
        confidence: answer.confidence,
      },
    );
  }
}
