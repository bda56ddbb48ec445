import { InputError, matchNodes, type NamedEdge, type NamedGraph, type Topology } from "@delibera/core";
import type { EdgeLists } from "@delibera/stats";

/** Edges between the nodes' positions in `nodes`, so that matching the nodes to agents looks up no edge's names. */
export interface NumberedGraph {
  nodes: NamedGraph["nodes"];
  sources: Int32Array;
  targets: Int32Array;
  weights: Float64Array;
}

export function numbered({ nodes, edges }: Pick<NamedGraph, "nodes" | "edges">): NumberedGraph {
  const positions = new Map(Array.from(nodes.keys(), (name, position) => [name, position]));
  const [sources, targets] = [new Int32Array(edges.length), new Int32Array(edges.length)];
  const weights = new Float64Array(edges.length);
  edges.forEach(({ source, target, weight }, edge) => {
    sources[edge] = positions.get(source) as number;
    targets[edge] = positions.get(target) as number;
    weights[edge] = weight;
  });
  return { nodes, sources, targets, weights };
}

/** An edge that is listed again, or in a two-way list from its other end, is the same edge. */
export function distinct(graph: NumberedGraph, isTwoWay: boolean): NumberedGraph {
  const names = [...graph.nodes.keys()];
  const weightsFrom = names.map(() => new Map<number, number>());
  const most = graph.sources.length * (isTwoWay ? 2 : 1);
  const [sources, targets, weights] = [new Int32Array(most), new Int32Array(most), new Float64Array(most)];
  let count = 0;
  const add = (source: number, target: number, weight: number): void => {
    const earlier = weightsFrom[source].get(target);
    if (earlier === weight) return;
    if (earlier !== undefined)
      throw new InputError(
        `the edge from ${names[source]} to ${names[target]} is listed twice, with different weights.`,
      );
    weightsFrom[source].set(target, weight);
    sources[count] = source;
    targets[count] = target;
    weights[count++] = weight;
  };
  graph.weights.forEach((weight, edge) => {
    add(graph.sources[edge], graph.targets[edge], weight);
    if (isTwoWay) add(graph.targets[edge], graph.sources[edge], weight);
  });
  return {
    ...graph,
    sources: sources.slice(0, count),
    targets: targets.slice(0, count),
    weights: weights.slice(0, count),
  };
}

export function fromList(edges: readonly NamedEdge[], isTwoWay: boolean): NumberedGraph {
  const nodes = new Map<string, string>();
  for (const { source, target } of edges) nodes.set(source, source).set(target, target);
  return distinct(numbered({ nodes, edges }), isTwoWay);
}

/** Plays the graphs in turn from round 1. Nodes are matched now, so that a wrong one is found before any call. */
export function inTurn(given: readonly NumberedGraph[], agents: readonly string[]): Topology {
  // Matched together, so that a numbered node is the same agent in every round.
  const { indices } = matchNodes(new Map(given.flatMap(({ nodes }) => [...nodes])), agents);
  const graphs = given.map(({ nodes, sources, targets, weights }): EdgeLists => {
    const agentAt = Int32Array.from(nodes.keys(), (name) => indices.get(name) as number);
    return { sources: sources.map((node) => agentAt[node]), targets: targets.map((node) => agentAt[node]), weights };
  });
  return { varies: graphs.length > 1 ? "round" : "never", graph: ({ round }) => graphs[(round - 1) % graphs.length] };
}
