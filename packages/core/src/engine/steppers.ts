import { sum } from "@delibera/stats";
import type { NumericRule, Scene, Step, Stepper } from "../contracts/agent.js";
import { InputError } from "../errors.js";
import type { Group } from "./protocol.js";

/** NaN means a missing answer, so a rule that produced one would pass for a failed model. */
function notFinite(group: string, round: number): InputError {
  return new InputError(`The rule of group "${group}" gave an opinion that is not a finite number in round ${round}.`);
}

function allFinite(opinions: Float64Array, members: ArrayLike<number>, size: number): boolean {
  if (members.length * size === opinions.length) return Number.isFinite(sum(opinions));
  for (let member = 0; member < members.length; member++) {
    for (let slot = members[member] * size, end = slot + size; slot < end; slot++) {
      if (!Number.isFinite(opinions[slot])) return false;
    }
  }
  return true;
}

/** The rule-driven groups of one deliberation. */
export class Steppers {
  readonly #byGroup = new Map<string, Stepper>();

  constructor(private readonly scene: Scene) {}

  /** Writes the group's opinions of round 0. */
  start({ name, members }: Group, rule: NumericRule, opinions: Float64Array): void {
    const { question, random } = this.scene;
    const stepper = rule.begin({
      ...this.scene,
      members,
      random: (...coordinates) => random("rule", name, ...coordinates),
    });
    this.#byGroup.set(name, stepper);
    const draws = random("start", name);
    const draw = question.draw.bind(question);
    const size = question.dimensions.length;
    for (let member = 0; member < members.length; member++) opinions.set(draw(draws), members[member] * size);
    stepper.start?.(opinions);
    if (!allFinite(opinions, members, size)) throw notFinite(name, 0);
  }

  step(group: string, step: Step): void {
    this.#byGroup.get(group)?.step(step);
    if (!allFinite(step.next, step.members, step.dimensionCount)) throw notFinite(group, step.round);
  }

  wordsOf(agent: number, round: number): string {
    return this.#byGroup.get(this.scene.agents[agent].group)?.says?.(agent, round) ?? "";
  }
}
