import { defineTask, InputError, type Question } from "@delibera/core";
import { listInWords } from "@delibera/stats";
import { z } from "zod";
import {
  describeFields,
  explanationField,
  explanationIn,
  explanationOption,
  fieldsOf,
  numeric,
  objectSchema,
  readReply,
  rounded,
} from "./reply.js";

const MOST_STEPS = 100;

export const scores = defineTask({
  name: "scores",
  expects: () => "text",
  description: "A whole-number score on each of several dimensions",
  options: z
    .strictObject({
      dimensions: z.array(z.string().min(1)).min(1).default(["score"]).describe("What is scored"),
      min: z.int().default(1).describe("The lowest score"),
      max: z.int().default(5).describe("The highest score"),
      explanation: explanationOption.default(600),
    })
    .refine(({ min, max }) => min < max && max - min <= MOST_STEPS, `max must lie above min, by at most ${MOST_STEPS}.`)
    .refine(
      ({ dimensions }) => new Set([...dimensions, "explanation"]).size > dimensions.length,
      'dimensions must differ, and none may be named "explanation".',
    ),
  describe: ({ dimensions, min, max, explanation }) =>
    `each answer was a whole score from ${min} to ${max}${dimensions.length > 1 ? ` on each of ${listInWords(dimensions)}` : ""}, ${explanation ? "with" : "without"} an explanation`,
  create({ dimensions, min, max, explanation: length }) {
    const explained = explanationField(length);
    const scale = Array.from({ length: max - min + 1 }, (_, step) => min + step);
    const score = numeric.pipe(z.literal(scale, { error: `expected a whole number from ${min} to ${max}` }));
    const each = <T>(value: (index: number) => T): Record<string, T> =>
      Object.fromEntries(dimensions.map((name, index) => [name, value(index)]));
    const scoresOnly = fieldsOf(each(() => score));
    const question: Question = {
      kind: "scores",
      dimensions,
      range: [min, max],
      rounding: { step: 1 },
      instructions: describeFields([
        ...explained.instructions,
        ...dimensions.map((name) => `"${name}": a whole number from ${min} to ${max}.`),
      ]),
      schema: objectSchema({ ...explained.properties, ...each(() => ({ type: "integer", enum: scale })) }),
      parse(reply) {
        const given = readReply(scoresOnly, reply);
        return {
          opinion: Float64Array.from(dimensions, (name) => given[name]),
          text: explanationIn(reply),
        };
      },
      show: (opinion) => JSON.stringify(each((index) => rounded(opinion[index]))),
      read(answer) {
        const values = answer
          .trim()
          .split(/[\s,|]+/)
          .map((part) => (part === "" ? Number.NaN : Number(part)));
        if (![1, dimensions.length].includes(values.length) || !values.every((value) => value >= min && value <= max)) {
          throw new InputError(
            `"${answer}" is no answer here. Give one number from ${min} to ${max}, or one for each of ${dimensions.join(", ")}.`,
          );
        }
        return Float64Array.from(dimensions, (_, index) => values[index % values.length]);
      },
      draw: (random) => new Float64Array(dimensions.length).map(() => min + random.uniform() * (max - min)),
    };
    return { maySkip: false, ask: () => question };
  },
});
