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
  description: "Stops once opinions stop changing, whether or not they agree. The verdict is their mean",
  options: z.strictObject({
    tolerance: z.number().min(0).default(0.001).describe("The largest change in any value that counts as none"),
    patience: z.int().min(1).default(1).describe("How many rounds in a row must bring no change"),
    among,
  }),
  describe: ({ tolerance, patience, among }) =>
    `the verdict was the mean answer of ${amongInWords(among)}, and revision stopped once no value had changed by more than ${tolerance} in ${patience > 1 ? `${patience} rounds running` : "a round"}`,
  create(options, context) {
    const panel = panelOf(options.among, context);
    return {
      givesFeedback: false,
      check: requireQuantities,
      review(review) {
        const { question, wasAsked } = review;
        const history = review.history.filter((_, round) => wasAsked(round));
        const round = history.length - 1;
        const members = panel(review);
        if (isIncomplete(members)) return { action: "continue" };
        const changeIn = (late: number): number =>
          late < 1
            ? Number.NaN
            : largestChange(history[late - 1], history[late], members.heard, question.dimensions.length);
        const isStill = (size: number): boolean =>
          size <= options.tolerance + TOLERANCE * Math.min(1, options.tolerance);
        const change = changeIn(round);
        let calm = Number(isStill(change));
        while (calm > 0 && calm < options.patience && isStill(changeIn(round - calm))) calm++;
        const centres = columnsOf(review, members.heard).map((values) => mean(values) as number);
        return {
          action: calm === options.patience ? "stop" : "continue",
          verdict: verdictOf(centres, review),
          measures: Number.isNaN(change) ? undefined : { change },
        };
      },
    };
  },
});
