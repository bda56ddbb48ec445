import { type Coordinate, groupBy, Random, type SparseRows } from "@delibera/stats";
import type { Agent, Decision, Scene, SpeakingRule, Stepper, Supervisor } from "../contracts/agent.js";
import { type Message, PEER, SUPERVISOR } from "../contracts/channel.js";
import type { Voice } from "../contracts/model.js";
import type { RunStatus, Transcript, Turn } from "../contracts/run.js";
import type { Answer, Item, Question } from "../contracts/task.js";
import { InputError, ParkedError } from "../errors.js";
import type { StudyEvents } from "../events.js";
import { Board, type Statement } from "./board.js";
import { Mailroom } from "./mailroom.js";
import { Network, noEdges } from "./network.js";
import type { Group, Protocol } from "./protocol.js";
import { type Ask, takeTurn } from "./take-turn.js";

export interface DeliberationInput {
  protocol: Protocol;
  item: Item;
  replicate: number;
  ask: Ask;
  events?: StudyEvents;
}

/** One node's go at speaking: its inbox, and the turns that its models took. */
interface Floor {
  agent: Agent;
  round: number | null;
  inbox: () => readonly Message[];
  turns: Turn[];
}

/** Runs one item under one condition. The result is a function of the replies alone, whenever they arrive. */
export function deliberate(input: DeliberationInput): Promise<Transcript> {
  return new Deliberation(input).run();
}

/** Waits for all, so that every ready call is asked before a parked one ends the deliberation. */
async function settleAll<T>(promises: Promise<T>[]): Promise<T[]> {
  const results = await Promise.allSettled(promises);
  const errors = results.flatMap((result) => (result.status === "rejected" ? [result.reason] : []));
  if (errors.length > 0) throw errors.find((error) => !(error instanceof ParkedError)) ?? errors[0];
  return results.map((result) => (result as PromiseFulfilledResult<T>).value);
}

class Deliberation {
  readonly #record: Omit<Transcript, "status"> = { rounds: [], graphs: [], decisions: [], turns: [] };
  readonly #protocol: Protocol;
  readonly #place: Coordinate[];
  readonly #scene: Scene;
  readonly #board: Board;
  readonly #mailroom: Mailroom;
  readonly #network: Network;
  readonly #steppers = new Map<string, Stepper>();
  #hadSilence = false;

  constructor(private readonly input: DeliberationInput) {
    const { protocol, item, replicate } = input;
    const { agents, before, seed, pairing, condition } = protocol;
    const question = protocol.task.ask(item);
    for (const { rule } of protocol.groups) rule.check?.(question, item);
    protocol.supervisor?.check?.(question, item);
    this.#protocol = protocol;
    this.#place = [seed, item.id, replicate, ...(pairing === "independent" ? [condition] : [])];
    this.#scene = { item, question, agents, random: (...coordinates) => new Random(...this.#place, ...coordinates) };
    this.#board = new Board(
      agents,
      question,
      (agent, round) => this.#steppers.get(agents[agent].group)?.says?.(agent, round) ?? "",
    );
    this.#mailroom = new Mailroom(protocol, this.#scene, this.#board);
    this.#network = new Network(protocol, question.dimensions.length, this.#scene.random);
    for (const { identity, voice } of [...before.map(({ agent }) => agent), ...agents]) {
      if (identity) this.#board.identities.add(identity);
      if (voice) this.#board.identities.add(voice.model.id);
    }
  }

  async run(): Promise<Transcript> {
    const status = (await this.#runSteps()) ?? (await this.#runRounds());
    return { status, ...this.#record };
  }

  async #runSteps(): Promise<RunStatus | undefined> {
    for (const { agent, task } of this.#protocol.before) {
      const floor = this.#floorFor(agent, null);
      const question = task.ask(this.#scene.item);
      const answer = await this.#prompt(floor, agent.voice, question);
      this.#post(floor, answer, question);
      if (!answer) return "failed";
      if (answer.skip) return "skipped";
    }
    return undefined;
  }

  async #runRounds(): Promise<RunStatus> {
    const { condition, rounds, supervisor, agents } = this.#protocol;
    const { item, replicate, events } = this.input;
    for (let round = 0; round <= rounds; round++) {
      const opinions = await this.#playRound(round);
      this.#record.rounds.push(opinions);
      events?.emit("round.completed", { condition, item: item.id, replicate, round, opinions });
      if (this.#board.silentCount === agents.length) return "failed";
      if (!supervisor) continue;
      const decision = await this.#review(supervisor, round);
      if (!decision) return "failed";
      this.#record.decisions.push(decision);
      if (decision.action === "stop") break;
    }
    return this.#hadSilence ? "partial" : "valid";
  }

  async #playRound(round: number): Promise<Float64Array> {
    const board = this.#board;
    const { phases, graph } = this.#planRound(round);
    const next = board.opinions.slice();
    const size = this.#scene.question.dimensions.length;
    // With several phases the board changes within the round, and the recorded round must not.
    if (phases.length > 1) board.opinions = board.opinions.slice();
    let audible: SparseRows | undefined;

    for (const phase of phases) {
      const speeches: Promise<{ index: number; floor: Floor; answer: Answer | null }>[] = [];
      for (const [group, members] of phase) {
        if ("speak" in group.rule) continue;
        if (round === 0) this.#start(group, next);
        else {
          audible ??= this.#mailroom.audible(graph, round);
          const step = {
            round,
            members,
            dimensionCount: size,
            graph: audible,
            initial: this.#record.rounds[0],
            previous: board.opinions,
            next,
          };
          this.#steppers.get(group.name)?.step(step);
        }
        this.#checkFinite(group, members, next, round);
      }
      for (const [{ rule }, members] of phase) {
        if ("speak" in rule) speeches.push(...Array.from(members, (index) => this.#speak(rule, index, round)));
      }
      for (const { index, floor, answer } of speeches.length > 0 ? await settleAll(speeches) : []) {
        if (answer) next.set(answer.opinion, index * size);
        else next.fill(Number.NaN, index * size, (index + 1) * size);
        this.#post(floor, answer, this.#scene.question);
        this.#hadSilence ||= !answer;
        audible = undefined;
      }
      for (const [, members] of phase) {
        for (let member = 0; member < members.length; member++) {
          const agent = members[member];
          board.spokeIn[agent] = round;
          if (phases.length > 1) board.opinions.set(next.subarray(agent * size, (agent + 1) * size), agent * size);
        }
      }
    }
    board.opinions = next;
    return next;
  }

  /** Who speaks in each phase, by group, and on which `peer` graph. */
  #planRound(round: number): { phases: [Group, ArrayLike<number>][][]; graph: SparseRows } {
    const { agents, groups, schedule } = this.#protocol;
    const everyone = [groups.map((group): [Group, ArrayLike<number>] => [group, group.members])];
    if (round === 0) return { phases: everyone, graph: noEdges(agents.length) };
    const graphs = this.#network.graphsFor(round, this.#board.opinions);
    const offered = graphs.get(PEER) ?? noEdges(agents.length);
    const { phases, graph = offered } = schedule.plan({
      round,
      agentCount: agents.length,
      graph: offered,
      random: this.#scene.random("schedule", round),
    });
    this.#mailroom.graphs = graphs.set(PEER, graph);
    this.#record.graphs.push(graph);
    const groupOf = (agent: number): Group => groups.find(({ name }) => name === agents[agent].group) as Group;
    return { phases: phases?.map((phase) => [...groupBy(phase, groupOf)]) ?? everyone, graph };
  }

  #start({ name, members, rule }: Group, opinions: Float64Array): void {
    if (!("begin" in rule)) return;
    const { question, random } = this.#scene;
    const stepper = rule.begin({
      ...this.#scene,
      members,
      random: (...coordinates) => random("rule", name, ...coordinates),
    });
    this.#steppers.set(name, stepper);
    const draws = random("start", name);
    const { draw, dimensions } = question;
    for (const agent of members) opinions.set(draw(draws), agent * dimensions.length);
    stepper.start?.(opinions);
  }

  /** NaN means a missing answer, so a rule that produced one would pass for a failed model. */
  #checkFinite(group: Group, members: ArrayLike<number>, opinions: Float64Array, round: number): void {
    const size = this.#scene.question.dimensions.length;
    let total = 0;
    for (let member = 0; member < members.length; member++) {
      for (let slot = members[member] * size, end = slot + size; slot < end; slot++) total += opinions[slot];
    }
    if (!Number.isFinite(total)) {
      throw new InputError(
        `The rule of group "${group.name}" gave an opinion that is not a finite number in round ${round}.`,
      );
    }
  }

  async #speak(
    rule: SpeakingRule,
    index: number,
    round: number,
  ): Promise<{ index: number; floor: Floor; answer: Answer | null }> {
    const agent = this.#protocol.agents[index];
    const floor = this.#floorFor(agent, round);
    const ask = (): Promise<Answer | null> => {
      if (!agent.voice)
        throw new InputError(`The rule of agent "${agent.id}" asks a model. Give its group a \`model\`.`);
      return this.#prompt(floor, agent.voice, this.#scene.question);
    };
    return { index, floor, answer: await rule.speak({ ...this.#scene, agent, round, inbox: floor.inbox(), ask }) };
  }

  /** Undefined when the supervisor's model failed. */
  async #review(supervisor: Supervisor, round: number): Promise<Decision | undefined> {
    const board = this.#board;
    const floor = this.#floorFor({ id: SUPERVISOR, role: SUPERVISOR, group: SUPERVISOR }, round);
    let audience: { heard: number[]; missing: number[] } | undefined;
    const supervised = () => {
      audience ??= this.#mailroom.supervised(round);
      return audience;
    };
    const decision = await supervisor.review({
      ...this.#scene,
      round,
      isLast: round === this.#protocol.rounds,
      history: this.#record.rounds,
      get heard() {
        return supervised().heard;
      },
      get missing() {
        return supervised().missing;
      },
      opinionOf: (agent) => board.opinionOf(agent),
      confidenceOf: (agent) => board.confidenceOf(agent),
      ask: (voice, question = this.#scene.question) => this.#prompt(floor, voice, question),
    });
    this.#post(floor, decision.feedback ? { opinion: new Float64Array(), text: decision.feedback } : null);
    return floor.turns.every(({ outcome }) => outcome === "valid") ? decision : undefined;
  }

  #floorFor(agent: Agent, round: number | null): Floor {
    let inbox: Message[] | undefined;
    return {
      agent,
      round,
      turns: [],
      inbox: () => {
        inbox ??= this.#mailroom.inboxFor(agent.id, round);
        return inbox;
      },
    };
  }

  async #prompt(floor: Floor, voice: Voice, question: Question): Promise<Answer | null> {
    const { agent, round, turns } = floor;
    const { reasks, memory } = this.#protocol;
    // The slot is taken at once, so that samples asked for together keep their order.
    const sample = turns.length++;
    const place = [...this.#place, agent.id, round ?? "before", sample];
    const request = {
      voice,
      agent,
      item: this.#scene.item,
      question,
      round,
      inbox: floor.inbox(),
      showRounds: memory > 1,
      place,
      reasks,
    };
    const { turn, answer } = await takeTurn(request, this.input.ask);
    turns[sample] = turn;
    return answer;
  }

  #post({ agent, round, turns }: Floor, answer: Answer | null, question?: Question): void {
    this.#record.turns.push(...turns);
    const statement: Statement | null = answer && {
      round,
      role: agent.role,
      identity: turns.at(-1)?.identity ?? agent.identity ?? null,
      answer: question?.show(answer.opinion) ?? "",
      text: answer.text,
      confidence: answer.confidence,
    };
    this.#board.post(agent.id, statement);
  }
}
