import { defineRule, InputError } from "@delibera/core";
import { z } from "zod";

export const setGap = defineRule({
  name: "set-gap",
  description: "Scores a set distance from the agent that it hears, in every dimension",
  options: z.strictObject({
    gap: z.int().min(1).default(1).describe("The distance, in steps of the scale"),
    side: z.enum(["above", "below"]).default("above").describe("At an end of the scale, it takes the other side"),
    channel: z.string().default("cue").describe("The channel on which it hears that agent, and nobody else"),
  }),
  describe: ({ gap, side }) =>
    `each agent was scripted to score ${gap} ${gap === 1 ? "step" : "steps"} ${side} the agent that it heard`,
  create: ({ gap, side, channel }) => ({
    needsModel: false,
    hasPlaceholders: true,
    check({ kind, range }) {
      if (kind !== "scores" || !range) throw new InputError("set-gap needs the task `scores`.");
      // Otherwise a score in the middle has no room on either side.
      const widest = Math.ceil((range[1] - range[0]) / 2);
      if (gap > widest)
        throw new InputError(`set-gap: a scale from ${range.join(" to ")} allows a gap of at most ${widest}.`);
    },
    speak({ agent, question, inbox, round }) {
      const [min, max] = question.range as [number, number];
      const middle = new Float64Array(question.dimensions.length).fill(Math.round((min + max) / 2));
      if (round === 0) return { opinion: middle, text: "" };
      const heard = inbox.filter((message) => message.channel === channel);
      if (new Set(heard.map(({ sender }) => sender)).size > 1)
        throw new InputError(`set-gap: "${agent.id}" must hear only one agent on the channel "${channel}".`);
      const latest = heard.at(-1);
      if (!latest) return null;
      const step = side === "above" ? gap : -gap;
      const { opinion: scores } = question.parse(JSON.parse(latest.answer));
      const opinion = scores.map((score) => (score + step >= min && score + step <= max ? score + step : score - step));
      return { opinion, text: "" };
    },
  }),
});
