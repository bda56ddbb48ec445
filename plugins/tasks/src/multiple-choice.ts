import {
  defineTask,
  InputError,
  InvalidReplyError,
  type Item,
  LETTERS,
  placeOfLetter,
  plainText,
  type Question,
  readLetter,
  readShortAnswer,
} from "@delibera/core";
import { z } from "zod";
import { answerForms, answerOptions } from "./answer-forms.js";
import { hasOwnChoices, type LabelSource, type Labels, labelSource, labelsOption } from "./labels.js";
import { INSTRUCTION_NEEDS_PROSE, replyInWords } from "./prose.js";
import { readReply, rounded, textReply } from "./reply.js";

const BARE_LETTER = /^\s*\(?[a-z][.):]?\s*$/i;

const options = z.strictObject({ labels: labelsOption, ...answerOptions }).refine(...INSTRUCTION_NEEDS_PROSE);

const isLettered = (labels: Labels): boolean => labels.names.length <= LETTERS.length;

const byLetter = (answer: string, labels: Labels): number | undefined =>
  isLettered(labels) ? placeOfLetter(answer, labels.names.length, (text) => labels.find(text)) : undefined;

/** A choice may itself be a letter, as a vitamin or a blood group is, so the whole file decides how `gold` is read. */
function goldReader(items: readonly Item[], source: LabelSource): (item: Item) => number | undefined {
  const readingsOf = (item: Item, gold: string) => {
    const labels = source.labelsOf(item);
    return { text: labels.find(gold), letter: byLetter(gold, labels) };
  };
  const fitsAll = (way: "text" | "letter"): boolean =>
    items.every((item) => item.gold === undefined || readingsOf(item, item.gold)[way] !== undefined);
  let style: "text" | "letter" | undefined;
  return (item) => {
    if (item.gold === undefined) return undefined;
    const readings = readingsOf(item, item.gold);
    const { text, letter } = readings;
    if (text === undefined || letter === undefined || text === letter) return text ?? letter ?? source.goldOf(item);
    style ??= (["text", "letter"] as const).find(fitsAll);
    if (style) return readings[style];
    throw new InputError(
      `item "${item.id}": the right answer "${item.gold}" is one choice's text and another's letter. Give every right answer as text, or every one as a letter.`,
    );
  };
}

function statedLetter(prose: string, { names }: Labels, heard: unknown[]): number | undefined {
  const letter = readLetter(prose, names, (one) => heard.includes(names[LETTERS.indexOf(one)]));
  return letter === null ? undefined : LETTERS.indexOf(letter);
}

function statedText(prose: string, labels: Labels, heard: unknown[]): number | undefined {
  const find = (text: string): number | undefined => labels.find(text) ?? labels.find(plainText(text));
  const nameOf = (text: string): string => labels.names[find(text) ?? -1] ?? text;
  const text = readShortAnswer(prose, nameOf, (name) => heard.includes(name));
  return text === null ? undefined : find(text);
}

const listing = (lines: string[]): string => `Choices:\n${lines.join("\n")}`;

function questionOver(labels: Labels, settings: z.output<typeof options>): Question {
  const { names } = labels;
  const listed = names.map((name, index) => `${isLettered(labels) ? `${LETTERS[index]}.` : "-"} ${name}`);
  const find = (answer: string): number | undefined => labels.find(answer) ?? byLetter(answer, labels);
  // Among vitamins C, D and K, the reply "A" may name another vitamin as well as the first choice.
  const hasLetterChoices = names.some((name) => BARE_LETTER.test(name));

  const opinionOf = (json: unknown): Float64Array => {
    const { answer } = readReply(textReply, json);
    const index = hasLetterChoices && BARE_LETTER.test(answer) ? labels.find(answer) : find(answer);
    if (index === undefined) throw new InvalidReplyError('"answer" is not one of the choices');
    return labels.oneHot(index);
  };
  const namesByLetter = isLettered(labels) && !hasLetterChoices;
  return {
    kind: "choice",
    dimensions: names,
    range: [0, 1],
    rounding: { step: 1, top: 1 },
    ...answerForms(settings, {
      preamble: { json: listing(listed), prose: listing(namesByLetter ? listed : names.map((name) => `- ${name}`)) },
      ending: namesByLetter
        ? '"The answer is (X)", where X is the letter of your choice'
        : "the text of your choice, exactly as it is listed, in the form \\boxed{answer}",
      extract(prose, heard) {
        const index = (namesByLetter ? statedLetter : statedText)(prose, labels, heard);
        return index === undefined ? undefined : labels.oneHot(index);
      },
      description: '"answer": the text of one choice, exactly as it is listed, with nothing before it.',
      schema: { type: "string", enum: names },
      parse: opinionOf,
    }),
    show(opinion) {
      const largest = Math.max(...opinion);
      const answer = names[opinion.indexOf(largest)];
      if (largest === 1) return JSON.stringify({ answer });
      // An averaging rule holds a mixture of the choices.
      const shares = names.flatMap((name, index) => (opinion[index] > 0 ? [[name, rounded(opinion[index])]] : []));
      return JSON.stringify({ answer, shares: Object.fromEntries(shares) });
    },
    read: (answer) => labels.oneHot(find(answer) ?? labels.require(answer, "the answer")),
    draw: (random) => labels.oneHot(random.integer(names.length)),
  };
}

export const multipleChoice = defineTask({
  name: "multiple-choice",
  description: "One of the item's `choices`. The right answer is a choice's text or its letter",
  options,
  expects: ({ labels }) => (labels === undefined ? "choices" : "labels"),
  describe: (asked) => `each answer was one of the item's choices${replyInWords(asked)}`,
  create(settings, context) {
    const bare = settings.labels === undefined && context.items.find((item) => !hasOwnChoices(item));
    if (bare) {
      const fix =
        "Add a `choices` column with | between them, name yours with --column choices=NAME, or set the task's `labels`.";
      throw new InputError(
        `item "${bare.id}" has no choices. ${fix} If the answers are numbers, add --set task=number.`,
      );
    }
    const source = labelSource(settings.labels, context);
    const goldOf = goldReader(context.items, source);
    return {
      maySkip: false,
      ask: (item) => ({ ...questionOver(source.labelsOf(item), settings), gold: goldOf(item) }),
    };
  },
});
