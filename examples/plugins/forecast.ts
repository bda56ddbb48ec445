import { defineTask, InputError, InvalidReplyError, z } from "delibera";

const OUTCOMES = ["yes", "no"];
const reply = z.object({ explanation: z.string().max(600), percent: z.int().min(0).max(100) });
const opinionOf = (percent: number): Float64Array => Float64Array.of(percent / 100, 1 - percent / 100);

function goldOf(gold?: string): number | undefined {
  const index = gold === undefined ? undefined : OUTCOMES.indexOf(gold.toLowerCase());
  if (index === -1) throw new InputError(`the right answer "${gold}" is neither yes nor no.`);
  return index;
}

export default defineTask({
  name: "forecast",
  description: "The chance that a statement is true, in percent. An item's `gold` is yes or no",
  create: () => ({
    ask: ({ gold }) => ({
      kind: "distribution",
      dimensions: OUTCOMES,
      gold: goldOf(gold),
      instructions: 'Reply with JSON: "explanation", then "percent", the chance from 0 to 100 that it is true.',
      schema: z.toJSONSchema(reply),
      parse(json) {
        const { data } = reply.safeParse(json);
        if (!data) throw new InvalidReplyError('give a short "explanation" and a whole "percent" from 0 to 100');
        return { opinion: opinionOf(data.percent), text: data.explanation };
      },
      show: (opinion) => JSON.stringify({ percent: Math.round(opinion[0] * 100) }),
      read(answer) {
        if (!/^(100|\d\d?)$/.test(answer)) throw new InputError(`"${answer}" is no whole number from 0 to 100.`);
        return opinionOf(Number(answer));
      },
      draw: (random) => opinionOf(random.integer(101)),
    }),
  }),
});
