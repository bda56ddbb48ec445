import { type Coordinate, Random, remembered, type SparseRows, sparseRows } from "@delibera/stats";
import { PEER, type RandomAt, type Topology, type TopologyView } from "../contracts/channel.js";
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
      const view = { round, opinions, dimensionCount: this.dimensionCount };
      this.#graphs.set(
        name,
        topology.varies === "never"
          ? fixedGraph(this.protocol, name, topology)
          : build(this.protocol, topology, { ...view, random: this.random("topology", name, round) }),
      );
    }
    return new Map(this.#graphs);
  }
}

function build(protocol: Protocol, topology: Topology, view: Omit<TopologyView, "agents">): SparseRows {
  const agents = protocol.agents.map(({ id }) => id);
  return compileGraph(topology.graph({ agents, ...view }), agents);
}

/** Whichever deliberation gets here first builds it for all, so nothing of that deliberation may shape it. */
function fixedGraph(protocol: Protocol, channel: string, topology: Topology): SparseRows {
  return remembered(fixedGraphs, topology, () => {
    const random = new Random(...studyPlace(protocol), "topology", channel);
    const view = { round: 1, opinions: new Float64Array(), dimensionCount: 0, random };
    return build(protocol, topology, view);
  });
}

/** The `peer` graph, if all deliberations share one. */
export function fixedPeerGraph(protocol: Protocol): SparseRows | undefined {
  const peer = protocol.channels.find(({ name }) => name === PEER);
  return peer && "topology" in peer && peer.topology.varies === "never"
    ? fixedGraph(protocol, PEER, peer.topology)
    : undefined;
}

function studyPlace({ seed, pairing, condition }: Protocol): Coordinate[] {
  return pairing === "independent" ? [seed, condition] : [seed];
}

const emptyGraphs = new WeakMap<Protocol["agents"], SparseRows>();

export function noEdges(agents: Protocol["agents"]): SparseRows {
  return remembered(emptyGraphs, agents, () => sparseRows(agents.length, { sources: [], targets: [] }));
}

/** The graph with some of its edges. Each listener's weights are scaled to sum to 1 again. */
export function keepEdges(graph: SparseRows, keeps: (source: number, target: number) => boolean): SparseRows {
  const { offsets, sources, weights } = graph;
  const targets = new Int32Array(sources.length);
  const kept = new Float64Array(sources.length);
  let isWhole = true;
  for (let target = 0, edge = 0; edge < sources.length; edge++) {
    while (edge >= offsets[target + 1]) target++;
    targets[edge] = target;
    if (keeps(sources[edge], target)) kept[edge] = weights[edge];
    else isWhole = false;
  }
  return isWhole ? graph : sparseRows(offsets.length - 1, { sources, targets, weights: kept });
}
