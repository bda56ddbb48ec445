import { defineTopology, emptyGraph, InputError, type Topology } from "@delibera/core";

const everyoneHearsEveryone: Topology = {
  varies: "never",
  graph({ agents }) {
    const graph = emptyGraph(agents);
    for (const source of agents) for (const target of agents) if (source !== target) graph.addEdge(source, target);
    return graph;
  },
};

export const complete = defineTopology({
  name: "complete",
  description: "Everyone hears everyone else",
  create: () => everyoneHearsEveryone,
});

export const triad = defineTopology({
  name: "triad",
  description: "Exactly three agents, each hearing the other two",
  create(_, { agents }) {
    if (agents.length !== 3)
      throw new InputError(`a triad needs 3 agents, and there are ${agents.length}. Use \`complete\`.`);
    return everyoneHearsEveryone;
  },
});

export const ring = defineTopology({
  name: "ring",
  description: "Each agent hears the one before it",
  create: () => ({
    varies: "never",
    graph({ agents }) {
      const graph = emptyGraph(agents);
      if (agents.length > 1) for (const [index, agent] of agents.entries()) graph.addEdge(agents.at(index - 1), agent);
      return graph;
    },
  }),
});
