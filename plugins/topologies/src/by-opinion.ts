import { defineTopology, InputError } from "@delibera/core";
import { squaredDistance } from "@delibera/stats";
import { z } from "zod";
import { Edges } from "./edges.js";

/** Every pair of agents is compared in every round. */
const MOST_AGENTS = 2000;

/** The first `count` of a stable sort by cost. Plain numbers sort much faster, so they are sorted first to find the cut. */
function cheapest(agents: readonly number[], count: number, costOf: (agent: number) => number): number[] {
  const costs = new Float64Array(agents.length);
  for (let at = 0; at < costs.length; at++) costs[at] = costOf(agents[at]);
  const most = costs.toSorted()[Math.min(count, costs.length) - 1];
  const places: number[] = [];
  for (let at = 0; at < costs.length; at++) if (costs[at] <= most) places.push(at);
  return places
    .sort((a, b) => costs[a] - costs[b])
    .slice(0, count)
    .map((at) => agents[at]);
}

export const byOpinion = defineTopology({
  name: "by-opinion",
  description: "Each round, every agent hears those whose last opinions were nearest to its own, or farthest",
  options: z.strictObject({
    degree: z.int().min(1).default(2).describe("How many agents each one hears"),
    prefer: z.enum(["similar", "different"]).default("similar").describe("An echo chamber, or its opposite"),
  }),
  describe: ({ degree, prefer }) =>
    `in each round, each agent heard the ${degree} whose last opinions were ${prefer === "similar" ? "nearest to" : "farthest from"} its own`,
  create({ degree, prefer }, context) {
    if (context.agents.length > MOST_AGENTS)
      throw new InputError(
        `this topology takes at most ${MOST_AGENTS} agents. For more, use the rule \`hegselmann-krause\`.`,
      );
    const sign = prefer === "similar" ? 1 : -1;
    return {
      varies: "round",
      graph({ agents, opinions, dimensionCount, random }) {
        const edges = new Edges(false);
        const answered = [...agents.keys()].filter((agent) => !Number.isNaN(opinions[agent * dimensionCount]));
        for (const agent of agents.keys()) {
          // Shuffled, so that the seed breaks ties. An agent whose last turn failed is equally far from all.
          const others = random.shuffled(answered.filter((other) => other !== agent));
          const costOf = (other: number): number =>
            sign * (squaredDistance(opinions, dimensionCount, agent, other) || 0);
          for (const other of cheapest(others, degree, costOf)) edges.add(other, agent);
        }
        return edges.lists();
      },
    };
  },
});
