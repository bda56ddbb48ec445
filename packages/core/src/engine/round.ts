import type { SparseRows } from "@delibera/stats";
import type { SpeakingRule } from "../contracts/agent.js";
import { PEER } from "../contracts/channel.js";
import type { Answer } from "../contracts/task.js";
import { InputError, ParkedError } from "../errors.js";
import { type Chamber, Floor } from "./floor.js";
import type { Phase, PlannedRound } from "./plan-round.js";
import type { Steppers } from "./steppers.js";

interface Speech {
  index: number;
  floor: Floor;
  answer: Answer | null;
}

/** Waits for all, so that every ready call is asked before a parked one ends the deliberation. */
async function settleAll<T>(promises: Promise<T>[]): Promise<T[]> {
  const results = await Promise.allSettled(promises);
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length > 0) throw errors.find((error) => !(error instanceof ParkedError)) ?? errors[0];
  return results.map((result) => (result as PromiseFulfilledResult<T>).value);
}

/** One round in play. Speakers read the board and write to `#next`, which reaches the board when their phase ends. */
export class Round {
  hadFailure = false;
  readonly #next: Float64Array;
  readonly #size: number;
  readonly #samplesTaken = new Map<number, number>();

  constructor(
    private readonly plan: PlannedRound,
    private readonly chamber: Chamber,
    private readonly steppers: Steppers,
    private readonly initial: Float64Array,
  ) {
    this.#next = chamber.board.opinions.slice();
    this.#size = chamber.scene.question.dimensions.length;
  }

  async play(): Promise<Float64Array> {
    const { board, mailroom } = this.chamber;
    const { phases, graphs } = this.plan;
    mailroom.graphs = graphs;
    // With several phases the board changes within the round, and the recorded round before it must not.
    if (phases.length > 1) board.opinions = board.opinions.slice();
    for (const phase of phases) {
      this.#stepRules(phase);
      const speeches = this.#startSpeeches(phase);
      // Posted in the agents' order once all are in, so that nothing depends on which reply came first.
      if (speeches.length > 0) for (const speech of await settleAll(speeches)) this.#post(speech);
      for (const [, members] of phase) this.#publish(members, phases.length > 1);
    }
    board.opinions = this.#next;
    return this.#next;
  }

  #stepRules(phase: Phase): void {
    const { board, mailroom } = this.chamber;
    const { round, graphs } = this.plan;
    for (const [group, members] of phase) {
      if ("speak" in group.rule) continue;
      if (round === 0) this.steppers.start(group, group.rule, this.#next);
      else {
        this.steppers.step(group.name, {
          round,
          members,
          dimensionCount: this.#size,
          graph: mailroom.audible(graphs.get(PEER) as SparseRows, members, round),
          initial: this.initial,
          previous: board.opinions,
          next: this.#next,
        });
      }
    }
  }

  #startSpeeches(phase: Phase): Promise<Speech>[] {
    const speeches: Promise<Speech>[] = [];
    for (const [{ rule }, members] of phase) {
      if ("speak" in rule) for (const index of Array.from(members)) speeches.push(this.#speak(rule, index));
    }
    return speeches;
  }

  async #speak(rule: SpeakingRule, index: number): Promise<Speech> {
    const { scene } = this.chamber;
    const { round } = this.plan;
    const agent = scene.agents[index];
    const floor = new Floor(this.chamber, agent, round, this.#samplesTaken.get(index));
    const ask = (): Promise<Answer | null> => {
      if (!agent.voice)
        throw new InputError(`The rule of agent "${agent.id}" asks a model. Give its group a \`model\`.`);
      return floor.prompt(agent.voice, scene.question);
    };
    const answer = await rule.speak({ ...scene, agent, round, inbox: floor.inbox(), ask });
    return { index, floor, answer };
  }

  #post({ index, floor, answer }: Speech): void {
    if (answer) this.#next.set(answer.opinion, index * this.#size);
    else this.#next.fill(Number.NaN, index * this.#size, (index + 1) * this.#size);
    floor.post(answer, this.chamber.scene.question);
    this.#samplesTaken.set(index, (this.#samplesTaken.get(index) ?? 0) + floor.turns.length);
    this.hadFailure ||= !answer;
  }

  #publish(members: ArrayLike<number>, withOpinions: boolean): void {
    const { board } = this.chamber;
    const { opinions } = board;
    const size = this.#size;
    board.spoke(members, this.plan.round);
    for (let member = 0; withOpinions && member < members.length; member++) {
      for (let slot = members[member] * size, end = slot + size; slot < end; slot++) opinions[slot] = this.#next[slot];
    }
  }
}
