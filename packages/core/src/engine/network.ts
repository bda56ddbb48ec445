import { type SparseRows, sparseRows } from "@delibera/stats";
import type { RandomAt, Topology } from "../contracts/channel.js";
import { compileGraph } from "../graph.js";
import type { Protocol } from "./protocol.js";

/** Graphs that never vary are compiled once for all deliberations. */
const fixedGraphs = new WeakMap<Topology, SparseRows>();

/** The graphs of one deliberation, each made as often as its topology says. */
export class Network {
  readonly #graphs = new Map<string, SparseRows>();

  constructor(
    private readonly protocol: Protocol,
    private readonly dimensionCount: number,
    private readonly random: RandomAt,
  ) {}

  /** The graph of each channel that has a topology, for the round about to be played. */
  graphsFor(round: number, opinions: Float64Array): Map<string, SparseRows> {
    for (const channel of this.protocol.channels) {
      if (!("topology" in channel)) continue;
      const { name, topology } = channel;
      if (this.#graphs.has(name) && topology.varies !== "round") continue;
      let graph = fixedGraphs.get(topology);
      if (!graph) {
        const agents = this.protocol.agents.map(({ id }) => id);
        const random = this.random("topology", name, round);
        graph = compileGraph(
          topology.graph({ agents, round, opinions, dimensionCount: this.dimensionCount, random }),
          agents,
        );
        if (topology.varies === "never") fixedGraphs.set(topology, graph);
      }
      this.#graphs.set(name, graph);
    }
    return new Map(this.#graphs);
  }
}

export function noEdges(agentCount: number): SparseRows {
  return sparseRows(agentCount, { sources: [], targets: [] });
}
