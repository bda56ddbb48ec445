import { defineTask, InputError, InvalidReplyError, type Question, readNumber } from "@delibera/core";
import { z } from "zod";
import { answerForms, answerOptions } from "./answer-forms.js";
import { INSTRUCTION_NEEDS_PROSE, replyInWords } from "./prose.js";
import { explanation, fieldsOf, numeric, readReply } from "./reply.js";

/** Enough for any answer that a model gives, while a rule's long decimals are cut. */
const SHOWN_DIGITS = 12;
const SHOWN_DECIMAL_DIGITS = 6;

function shown(value: number): number {
  const exact = Number(value.toPrecision(SHOWN_DIGITS));
  return exact === value || Math.abs(value) >= 10 ** SHOWN_DECIMAL_DIGITS
    ? value
    : Number(value.toPrecision(SHOWN_DECIMAL_DIGITS));
}

function describeBounds(min?: number, max?: number): string {
  if (min !== undefined && max !== undefined) return ` from ${min} to ${max}`;
  if (min !== undefined) return `, ${min} or more`;
  return max === undefined ? "" : `, ${max} or less`;
}

export const number = defineTask({
  name: "number",
  description: "One number, such as an estimate or a position on a scale",
  options: z
    .strictObject({
      min: z.number().optional().describe("The lowest answer allowed"),
      max: z.number().optional().describe("The highest answer allowed"),
      ...answerOptions,
    })
    .refine(...INSTRUCTION_NEEDS_PROSE)
    .refine(({ min = -Infinity, max = Infinity }) => min < max, "max must lie above min."),
  expects: () => "number",
  describe: ({ min, max, ...asked }) =>
    `each answer was a number${min === undefined ? "" : ` from ${min}`}${max === undefined ? "" : ` up to ${max}`}${replyInWords(asked)}`,
  create({ min, max, ...asked }) {
    const wanted = `a number${describeBounds(min, max)}`;
    const fits = (value: number): boolean =>
      Number.isFinite(value) && value >= (min ?? value) && value <= (max ?? value);
    const reply = fieldsOf({ explanation, answer: numeric.refine(fits, `expected ${wanted}`) });
    const read = (text: string, subject: string): number => {
      const value = text.trim() === "" ? Number.NaN : Number(text);
      if (!fits(value)) throw new InputError(`${subject} "${text}" is not ${wanted}. Write it as in 1234.5.`);
      return value;
    };
    const low = min ?? (max ?? 1) - 1;
    const high = max ?? low + 1;
    const question: Question = {
      kind: "number",
      dimensions: ["answer"],
      range: min !== undefined && max !== undefined ? [min, max] : undefined,
      ...answerForms(asked, {
        ending: `your final answer, ${wanted}, in the form \\boxed{answer}`,
        extract(prose, heard) {
          const value = readNumber(prose, (one) => heard.includes(shown(one)));
          // A follow-up would force another number on a reply that gave this one.
          if (value !== null && !fits(value)) throw new InvalidReplyError(`its answer is not ${wanted}`);
          return value === null ? undefined : Float64Array.of(value);
        },
        description: `"answer": ${wanted}.`,
        schema: {
          type: "number",
          ...(min !== undefined && { minimum: min }),
          ...(max !== undefined && { maximum: max }),
        },
        parse: (json) => Float64Array.of(readReply(reply, json).answer),
      }),
      show: ([value]) => JSON.stringify({ answer: shown(value) }),
      read: (answer) => Float64Array.of(read(answer, "the answer")),
      draw: (random) => Float64Array.of(low + random.uniform() * (high - low)),
    };
    return {
      maySkip: false,
      ask: ({ id, gold }) =>
        gold === undefined ? question : { ...question, goldValue: read(gold, `item "${id}": the right answer`) },
    };
  },
});
