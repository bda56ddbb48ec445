import { Random } from "@delibera/stats";
import type { Scene } from "../contracts/agent.js";
import { PEER } from "../contracts/channel.js";
import type { RunStatus, Transcript } from "../contracts/run.js";
import type { Item } from "../contracts/task.js";
import type { StudyEvents } from "../events.js";
import { Board } from "./board.js";
import { type Chamber, Floor } from "./floor.js";
import { Mailroom } from "./mailroom.js";
import { Network } from "./network.js";
import { planRound } from "./plan-round.js";
import type { Protocol } from "./protocol.js";
import { review } from "./review.js";
import { Round } from "./round.js";
import { Steppers } from "./steppers.js";
import type { Ask } from "./take-turn.js";

export interface DeliberationInput {
  protocol: Protocol;
  item: Item;
  replicate: number;
  ask: Ask;
  events?: StudyEvents;
}

/** Runs one item under one condition. The result is a function of the replies alone, whenever they arrive. */
export async function deliberate(input: DeliberationInput): Promise<Transcript> {
  return new Deliberation(input).run();
}

class Deliberation {
  readonly #record: Omit<Transcript, "status"> = { rounds: [], graphs: [], decisions: [], turns: [] };
  readonly #chamber: Chamber;
  readonly #steppers: Steppers;

  constructor(private readonly input: DeliberationInput) {
    const { protocol, item, replicate, ask } = input;
    const { agents, before, seed, pairing, condition } = protocol;
    const question = protocol.task.ask(item);
    for (const { rule } of protocol.groups) rule.check?.(question, item);
    protocol.supervisor?.check?.(question, item);
    const arm = pairing === "independent" ? [condition] : [];
    const place = [seed, item.id, replicate, ...arm];
    const scene: Scene = {
      item,
      question,
      agents,
      random: (...coordinates) => new Random(...place, ...coordinates),
      itemRandom: (...coordinates) => new Random(seed, item.id, "every replicate", ...arm, ...coordinates),
    };
    this.#steppers = new Steppers(scene);
    const board = new Board(agents, question, (agent, round) => this.#steppers.wordsOf(agent, round));
    for (const { identity, voice } of [...before.map(({ agent }) => agent), ...agents]) {
      if (identity) board.identities.add(identity);
      if (voice) board.identities.add(voice.model.id);
    }
    const mailroom = new Mailroom(protocol, scene, board);
    this.#chamber = { protocol, place, scene, board, mailroom, ask, turns: this.#record.turns };
  }

  async run(): Promise<Transcript> {
    const status = (await this.#runSteps()) ?? (await this.#runRounds());
    return { status, ...this.#record };
  }

  async #runSteps(): Promise<RunStatus | undefined> {
    for (const { agent, task } of this.input.protocol.before) {
      const floor = new Floor(this.#chamber, agent, null);
      const question = task.ask(this.input.item);
      const answer = await floor.prompt(agent.voice, question);
      floor.post(answer, question);
      if (!answer) return "failed";
      if (answer.skip) return "skipped";
    }
    return undefined;
  }

  async #runRounds(): Promise<RunStatus> {
    const { protocol, item, replicate, events } = this.input;
    const { condition, supervisor, agents } = protocol;
    const { scene, board } = this.#chamber;
    const { rounds, graphs, decisions } = this.#record;
    const network = new Network(protocol, scene.question.dimensions.length, scene.random);
    let status: RunStatus = "valid";
    for (let round = 0; round <= protocol.rounds; round++) {
      const plan = planRound(round, this.#chamber, network);
      const playing = new Round(plan, this.#chamber, this.#steppers, rounds[0]);
      const opinions = await playing.play();
      const graph = plan.graphs.get(PEER);
      if (graph) graphs.push(graph);
      rounds.push(opinions);
      events?.emit("round.completed", { condition, item: item.id, replicate, round, opinions });
      if (board.silentCount === agents.length) return "failed";
      if (playing.hadFailure) status = "partial";
      if (!supervisor) continue;
      const decision = await review(supervisor, this.#chamber, rounds);
      if (!decision) return "failed";
      decisions.push(decision);
      if (decision.action === "stop") break;
    }
    return status;
  }
}
