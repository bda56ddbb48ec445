import { defineSupervisor } from "@delibera/core";
import { mean } from "@delibera/stats";
import { z } from "zod";
import { verdictOf } from "./grading.js";
import { among, amongInWords, columnsOf, isIncomplete, panelOf, requireQuantities, TOLERANCE } from "./panel.js";

export const fixedRounds = defineSupervisor({
  name: "fixed-rounds",
  description: "Plays every round and gives no verdict, as a scenario without a supervisor does",
  describe: () => "every round was played, and no verdict was given",
  create: () => ({ givesFeedback: false, review: ({ isLast }) => ({ action: isLast ? "stop" : "continue" }) }),
});

/** NaN when one of the agents gave no answer in one of the two rounds. */
function largestChange(before: Float64Array, after: Float64Array, agents: readonly number[], size: number): number {
  let largest = 0;
  for (const agent of agents) {
    for (let slot = agent * size; slot < (agent + 1) * size; slot++)
      largest = Math.max(largest, Math.abs(after[slot] - before[slot]));
  }
  return largest;
}

export const convergence = defineSupervisor({
  name: "convergence",
  revision: 2,
  description: "Stops once opinions stop changing, whether or not they agree. The verdict is their mean",
  options: z.strictObject({
    tolerance: z.number().min(0).default(0.001).describe("The largest change in any value that counts as none"),
    patience: z
      .int()
      .min(1)
      .default(1)
      .describe(
        "How many passes in a row must bring no change. A pass is a round, or as many as give every agent its turn",
      ),
    among,
  }),
  describe: ({ tolerance, patience, among }) =>
    `the verdict was the mean answer of ${amongInWords(among)}, and revision stopped once no value had changed by more than ${tolerance} in ${patience > 1 ? `${patience} passes running` : "a pass"}, a pass being the rounds that give every agent its turn`,
  create(options, context) {
    const panel = panelOf(options.among, context);
    return {
      givesFeedback: false,
      check: requireQuantities,
      review(review) {
        const { question, history, round, passEnds } = review;
        const members = panel(review);
        if (isIncomplete(members)) return { action: "continue" };
        const changeIn = (late: number): number =>
          late < 1
            ? Number.NaN
            : largestChange(history[late - 1], history[late], members.heard, question.dimensions.length);
        const isStill = (size: number): boolean =>
          size <= options.tolerance + TOLERANCE * Math.min(1, options.tolerance);
        const change = changeIn(round);
        const start = passEnds.at(-1 - options.patience) ?? Number.NaN;
        let calm = Number(passEnds.at(-1) === round && isStill(change));
        while (calm > 0 && calm < round - start && isStill(changeIn(round - calm))) calm++;
        const centres = columnsOf(review, members.heard).map((values) => mean(values) as number);
        return {
          action: calm === round - start ? "stop" : "continue",
          verdict: verdictOf(centres, review),
          measures: Number.isNaN(change) ? undefined : { change },
        };
      },
    };
  },
});
