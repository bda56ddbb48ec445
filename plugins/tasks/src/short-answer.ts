import {
  defineTask,
  InputError,
  InvalidReplyError,
  type Item,
  LONGEST_OPEN_ANSWER,
  openAnswer,
  openOpinion,
  openSpace,
  type Question,
  readShortAnswer,
} from "@delibera/core";
import { z } from "zod";
import { answerForms, answerOptions } from "./answer-forms.js";
import { INSTRUCTION_NEEDS_PROSE, replyInWords, replyOption } from "./prose.js";
import { readReply, textReply } from "./reply.js";

const options = z
  .strictObject({ ...answerOptions, reply: replyOption.default("prose") })
  .refine(...INSTRUCTION_NEEDS_PROSE);

/** In JSON, a model may write \frac or \times with one backslash, which makes a control character of it. */
const withBackslashes = (answer: string): string =>
  answer.replace(/[\b\f\t\r](?=[a-z])/g, (control) => JSON.stringify(control).slice(1, -1));

const fits = (answer: string): boolean => /[^\s.]/.test(answer) && Buffer.byteLength(answer) <= LONGEST_OPEN_ANSWER;
const PROBLEM = `is empty or longer than ${LONGEST_OPEN_ANSWER} bytes`;

function questionOn(item: Item, keyOf: (answer: string) => string, settings: z.output<typeof options>): Question {
  const opinionOf = (answer: string): Float64Array => openOpinion(keyOf(answer), answer);
  const parse = (json: unknown): Float64Array => {
    const written = withBackslashes(readReply(textReply, json).answer).trim();
    const answer = /^\$*\\boxed\{(.*)\}\$*$/s.exec(written)?.[1] ?? written;
    if (!fits(answer)) throw new InvalidReplyError(`"answer" ${PROBLEM}`);
    // Held to a schema, a small model may fill the field with stray punctuation.
    if (/^[,;:)}]|^[\s.,;:()[\]"']*$/.test(answer)) throw new InvalidReplyError('"answer" is no answer');
    return opinionOf(answer);
  };
  if (item.gold !== undefined && !fits(item.gold))
    throw new InputError(`item "${item.id}": the right answer ${PROBLEM}, so it is no short answer.`);
  const space = openSpace(item.gold && keyOf(item.gold));
  return {
    ...space,
    ...answerForms(settings, {
      ending: "your final answer, as short as it can be, in the form \\boxed{answer}",
      extract(prose, heard) {
        const isHeard = (key: string): boolean => heard.some((one) => keyOf(String(one)) === key);
        const answer = readShortAnswer(prose, keyOf, isHeard);
        return answer !== null && fits(answer) ? opinionOf(answer) : undefined;
      },
      description: '"answer": the answer alone, such as a number, a formula or a name.',
      schema: { type: "string", minLength: 1, maxLength: LONGEST_OPEN_ANSWER },
      parse,
    }),
    show: (opinion) => JSON.stringify({ answer: openAnswer(opinion) }),
    read(answer) {
      if (!fits(answer)) throw new InputError(`the answer "${answer.slice(0, 80)}" ${PROBLEM}.`);
      return opinionOf(answer.trim());
    },
    // There is nothing to draw from, so a rule must give its agents their answers.
    draw: () => new Float64Array(space.dimensions.length).fill(Number.NaN),
  };
}

export const shortAnswer = defineTask({
  name: "short-answer",
  description: "A number, a formula or a few words. Equal answers, such as 1/2 and 0.5, count as one",
  options,
  expects: () => "answer",
  describe: (settings) =>
    `each answer was a number, a formula or a few words${replyInWords(settings)}, and answers of equal value counted as one`,
  async create(settings) {
    const { answerKeys } = await import("./answer-key.js");
    return { maySkip: false, ask: (item) => questionOn(item, answerKeys(item), settings) };
  },
});
