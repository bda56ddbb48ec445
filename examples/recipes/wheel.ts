import { defineTopology, emptyGraph } from "delibera";

export default defineTopology({
  name: "wheel",
  description: "Everyone hears the first agent, and the others also hear a neighbour on a ring",
  create: () => ({
    varies: "never",
    graph({ agents }) {
      const graph = emptyGraph(agents);
      const [hub, ...rim] = agents;
      for (const [place, agent] of rim.entries()) {
        // The target of an edge hears its source.
        graph.addEdge(hub, agent);
        graph.addEdge(rim[(place + 1) % rim.length], agent);
      }
      return graph;
    },
  }),
});
