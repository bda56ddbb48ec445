import { defineTopology, emptyGraph, z } from "delibera";

export default defineTopology({
  name: "committees",
  description: "Agents talk within small committees, and only the chairs talk across them",
  options: z.strictObject({ size: z.int().min(2).default(3).describe("Agents in a committee") }),
  create: ({ size }) => ({
    graph({ agents, random }) {
      const graph = emptyGraph(agents);
      // Seats are drawn anew for each deliberation, so that no agent is always a chair.
      const seated = random.shuffled(agents);
      const link = (members: string[]): void => {
        for (const source of members)
          for (const target of members) if (source !== target) graph.addEdge(source, target);
      };
      for (let first = 0; first < seated.length; first += size) link(seated.slice(first, first + size));
      link(seated.filter((_, seat) => seat % size === 0));
      return graph;
    },
  }),
});
