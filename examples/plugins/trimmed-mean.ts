import { defineRule, InputError, sourcesOf, sum, z } from "delibera";

export default defineRule({
  name: "trimmed-mean",
  description: "Averages with its neighbours after dropping the most extreme, so that a few zealots cannot drag it",
  options: z.strictObject({ trim: z.int().min(0).default(1).describe("Values dropped above its own, and below") }),
  create: ({ trim }) => ({
    check({ kind }) {
      if (kind !== "number" && kind !== "scores") throw new InputError("this rule needs a `number` or `scores` task.");
    },
    begin: () => ({
      step({ members, dimensionCount, graph, previous, next }) {
        for (const agent of Array.from(members)) {
          for (let dimension = 0; dimension < dimensionCount; dimension++) {
            const opinionOf = (other: number): number => previous[other * dimensionCount + dimension];
            const own = opinionOf(agent);
            const gaps = Float64Array.from(sourcesOf(graph, agent), (other) => opinionOf(other) - own).sort();
            const kept = gaps.filter((gap, rank) => !(gap < 0 ? rank < trim : gap > 0 && rank >= gaps.length - trim));
            next[agent * dimensionCount + dimension] = own + sum(kept) / (kept.length + 1);
          }
        }
      },
    }),
  }),
});
