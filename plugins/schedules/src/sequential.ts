import { defineSchedule } from "@delibera/core";
import { z } from "zod";

export const sequential = defineSchedule({
  name: "sequential",
  description: "Agents speak one at a time, each hearing what was said before it in the same round",
  options: z.strictObject({
    order: z
      .enum(["written", "rotating", "random"])
      .default("written")
      .describe("As the agents are written, starting one later each round, or shuffled each round"),
  }),
  describe: ({ order }) =>
    `agents spoke one at a time in a ${order === "written" ? "fixed" : order} order, each able to hear those before it in the same round`,
  create: ({ order }) => ({
    asksEveryone: true,
    speaksInTurn: true,
    plan({ round, agentCount, random }) {
      const first = order === "rotating" ? round - 1 : 0;
      const phases = Array.from({ length: agentCount }, (_, turn) => [(first + turn) % agentCount]);
      return { phases: order === "random" ? random.shuffled(phases) : phases };
    },
  }),
});
