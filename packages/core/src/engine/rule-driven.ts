import type { NumericRule, Scene, Step, Stepper } from "../contracts/agent.js";
import { InputError } from "../errors.js";
import type { AgentStates } from "./agent-states.js";
import { startOf } from "./briefing.js";
import { type LogEntry, logEntry } from "./message-log.js";
import type { Group } from "./protocol.js";

/** NaN means a missing answer, so a rule that produced one would pass for a failed model. */
function notFinite(group: string, round: number): InputError {
  return new InputError(`The rule of group "${group}" gave an opinion that is not a finite number in round ${round}.`);
}

function allFinite(opinions: Float64Array, members: ArrayLike<number>, size: number): boolean {
  if (members.length * size === opinions.length) {
    // Four at a time, since each addition to one total must wait for the last.
    let total = 0;
    let slot = 0;
    for (; slot + 3 < opinions.length; slot += 4)
      total += opinions[slot] + opinions[slot + 1] + (opinions[slot + 2] + opinions[slot + 3]);
    for (; slot < opinions.length; slot++) total += opinions[slot];
    return Number.isFinite(total);
  }
  for (let member = 0; member < members.length; member++) {
    for (let slot = members[member] * size, end = slot + size; slot < end; slot++) {
      if (!Number.isFinite(opinions[slot])) return false;
    }
  }
  return true;
}

/** The rule-driven groups of one deliberation. */
export class RuleDrivenAgents {
  readonly #byGroup = new Map<string, Stepper>();
  /** The round of the statements that can be heard from each phase. */
  readonly #roundBySince = new Map<number, number>();
  /** Kept for each agent's other listeners, until opinions change. */
  readonly #entries = new Map<string, LogEntry>();

  constructor(
    private readonly scene: Scene,
    private readonly states: AgentStates,
  ) {}

  /** Gives those of `members` that have no opinion yet their first, and returns the others. */
  enter(group: Group, rule: NumericRule, members: ArrayLike<number>, next: Float64Array): ArrayLike<number> {
    const { states } = this;
    if (states.waitingCount === 0) return members;
    if (!this.#byGroup.has(group.name)) this.#start(group, rule);
    const size = this.scene.question.dimensions.length;
    const others: number[] = [];
    for (let index = 0; index < members.length; index++) {
      const member = members[index];
      if (!states.isWaiting(member)) others.push(member);
      else for (let slot = member * size, end = slot + size; slot < end; slot++) next[slot] = states.initial[slot];
    }
    return others;
  }

  #start({ name, members }: Group, rule: NumericRule): void {
    const { question, random, agents, item } = this.scene;
    const { initial } = this.states;
    const stepper = rule.begin({
      ...this.scene,
      members,
      random: (...coordinates) => random("rule", name, ...coordinates),
    });
    this.#byGroup.set(name, stepper);
    const draws = random("start", name);
    const draw = question.draw.bind(question);
    const size = question.dimensions.length;
    for (let member = 0; member < members.length; member++) initial.set(draw(draws), members[member] * size);
    stepper.start?.(initial);
    for (let member = 0; member < members.length; member++) {
      const given = startOf(agents[members[member]], item, question);
      if (given) initial.set(given, members[member] * size);
    }
    if (!allFinite(initial, members, size)) throw notFinite(name, 0);
  }

  step(group: string, step: Step): void {
    this.#byGroup.get(group)?.step(step);
    if (!allFinite(step.next, step.members, step.dimensionCount)) throw notFinite(group, step.round);
  }

  /** Call it when a phase of `round` has ended, and the phase `next` begins. */
  endPhase(round: number, next: number): void {
    this.#roundBySince.set(next, round);
    if (this.#entries.size > 0) this.#entries.clear();
  }

  /** A rule-driven agent's present opinion as a statement. Undefined for any other node, and until it has spoken. */
  entryOf(node: string): LogEntry | undefined {
    if (this.#byGroup.size === 0 || this.#entries.has(node)) return this.#entries.get(node);
    const agent = this.states.indexOf(node);
    if (agent === undefined) return undefined;
    const { group, role, identity = null } = this.scene.agents[agent];
    const stepper = this.#byGroup.get(group);
    const since = this.states.since[agent];
    const round = this.#roundBySince.get(since);
    if (!stepper || round === undefined) return undefined;
    const answer = this.scene.question.show(this.states.opinionOf(agent));
    const entry = logEntry(node, since, { round, role, identity, answer, text: stepper.says?.(agent, round) ?? "" });
    this.#entries.set(node, entry);
    return entry;
  }
}
