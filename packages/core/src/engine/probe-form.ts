// How a probe poses a question, so that the order of the options favours none of them.

import type { Random } from "@delibera/stats";
import type { LetteredOptions } from "../contracts/model.js";
import type { Item, OpinionSpace, Question } from "../contracts/task.js";
import { InvalidReplyError } from "../errors.js";
import { LETTERS } from "../prose/choice-names.js";
import { spaceOf } from "../series.js";
import { enumFields } from "./expected.js";
import type { Probe, Protocol } from "./protocol.js";

/** One call of a probe. The opinions of all its calls, each times its weight, add up to the reading. */
export interface Posing {
  question: Question;
  weight: number;
  /** The list that ends the prompt. */
  listing?: string;
  lettered?: Pick<LetteredOptions, "options" | "dimension">;
}

export interface ProbeForm {
  /** The task's own question, and the space of the readings. */
  question: Question;
  space: OpinionSpace;
  /** Whether its answers can be read from token probabilities. */
  isClosed: boolean;
  pose(random: Random): Posing[];
}

/** Asks for one of `options`. Past Z they are asked for by name. */
function posing(base: Question, options: (string | number)[], weight: number, dimension?: string): Posing {
  const hasLetters = options.length <= LETTERS.length;
  const keys = hasLetters ? [...LETTERS.slice(0, options.length)] : options.map(String);
  const lines = options.map((option, index) => `${hasLetters ? `${keys[index]}.` : "-"} ${option}`);
  const what = hasLetters ? "the letter of one option" : "one option, exactly as it is listed";
  const at = dimension === undefined ? -1 : base.dimensions.indexOf(dimension);
  const question: Question = {
    ...base,
    prose: undefined,
    instructions: `Reply with one JSON object that has this field:\n"answer": ${what}.`,
    schema: {
      type: "object",
      properties: { answer: { type: "string", enum: keys } },
      required: ["answer"],
      additionalProperties: false,
    },
    parse(reply) {
      const answer = String(Object(reply).answer).trim();
      const chosen = keys.findIndex((key, index) => answer === key || answer === `${key}.` || answer === lines[index]);
      if (chosen < 0) throw new InvalidReplyError(`"answer" is not ${what}`);
      const opinion = new Float64Array(base.dimensions.length);
      if (at < 0) opinion[base.dimensions.indexOf(String(options[chosen]))] = 1;
      else opinion[at] = Number(options[chosen]);
      return { opinion, text: "" };
    },
    show: (opinion) =>
      JSON.stringify(
        dimension === undefined ? { answer: base.dimensions[opinion.indexOf(1)] } : { [dimension]: opinion[at] },
      ),
  };
  const heading = dimension === undefined ? "Options:" : `Options for "${dimension}":`;
  return { question, weight, listing: [heading, ...lines].join("\n"), lettered: { options, dimension } };
}

/** Every label takes every place once. With fewer orders than labels, the shuffle turns what is left into noise. */
function rotations(question: Question, most: number, random: Random): Posing[] {
  const labels = random.shuffled(question.dimensions);
  const count = Math.min(most, labels.length);
  return Array.from({ length: count }, (_, order) => {
    const start = Math.floor((order * labels.length) / count);
    return posing(question, [...labels.slice(start), ...labels.slice(0, start)], 1 / count);
  });
}

/** A scale keeps its order, so it is listed upwards and downwards. */
function directions(question: Question, scale: number[], most: number, random: Random): Posing[] {
  return question.dimensions.flatMap((dimension) => {
    const orders = random.shuffled([scale, scale.toReversed()]).slice(0, most);
    return orders.map((options) => posing(question, options, 1 / orders.length, dimension));
  });
}

function scaleOf({ kind, range, rounding }: Question): number[] | undefined {
  if (kind !== "scores" || !range || !rounding) return undefined;
  const length = Math.round((range[1] - range[0]) / rounding.step) + 1;
  if (length > LETTERS.length) return undefined;
  return Array.from({ length }, (_, point) => Number((range[0] + point * rounding.step).toPrecision(12)));
}

/** A probe with a task of its own asks something else, to which the item's right answer does not apply. */
export function probeFormOf({ task, orders, read }: Probe, protocol: Pick<Protocol, "task">, item: Item): ProbeForm {
  const question = task ? task.ask({ ...item, gold: undefined }) : protocol.task.ask(item);
  const space = { ...spaceOf(question), rounding: undefined };
  if (question.kind === "choice" || question.kind === "distribution") {
    const pose = (random: Random): Posing[] => rotations(question, orders, random);
    return { question, space: { ...space, kind: "distribution" }, isClosed: true, pose };
  }
  const scale = scaleOf(question);
  if (scale) return { question, space, isClosed: true, pose: (random) => directions(question, scale, orders, random) };
  return {
    question,
    space: read === "sample" ? spaceOf(question) : space,
    isClosed: enumFields(question.schema).length > 0,
    pose: () => [{ question, weight: 1 }],
  };
}
