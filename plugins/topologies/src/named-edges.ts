import { compileGraph, InputError, suggest, type Topology } from "@delibera/core";
import type { EdgeLists } from "@delibera/stats";
import type { AbstractGraph } from "graphology-types";

export type NamedEdge = readonly [source: string | number, target: string | number, weight?: number];

/** A graph as a user gives it, before its nodes are matched to agents. */
export interface NamedGraph {
  /** Each node's label, or else its name. */
  nodes: Map<string, string>;
  edges: NamedEdge[];
}

/** An edge that is listed again, or in a two-way list from its other end, is the same edge. */
export function fromList(list: readonly NamedEdge[], isTwoWay: boolean): NamedGraph {
  const nodes = new Map<string, string>();
  const edges = new Map<string, NamedEdge>();
  const add = (source: string, target: string, weight: number): void => {
    const key = `${source}\0${target}`;
    if ((edges.get(key)?.[2] ?? weight) !== weight)
      throw new InputError(`the edge from ${source} to ${target} is listed twice, with different weights.`);
    edges.set(key, [source, target, weight]);
    nodes.set(source, source).set(target, target);
  };
  for (const [source, target, weight = 1] of list) {
    add(String(source), String(target), weight);
    if (isTwoWay) add(String(target), String(source), weight);
  }
  return { nodes, edges: [...edges.values()] };
}

export function fromGraphology(graph: AbstractGraph): NamedGraph {
  const edges: NamedEdge[] = [];
  graph.forEachEdge((_key, { weight = 1 }, source, target, _from, _to, isUndirected) => {
    edges.push([source, target, Number(weight)]);
    if (isUndirected && source !== target) edges.push([target, source, Number(weight)]);
  });
  return { nodes: new Map(graph.mapNodes((name, { label = name }) => [name, String(label)] as const)), edges };
}

/** Nodes are matched to agents' ids by name, or else by label. Numbered nodes are the agents in order. */
function agentsOf(nodes: Map<string, string>, agents: readonly string[]): Map<string, number> {
  const indices = new Map(agents.map((id, index) => [id, index]));
  const names = [...nodes.keys()];
  const stray = names.find((name) => !indices.has(name));
  if (stray === undefined) return indices;
  const labels = new Set(nodes.values());
  if (labels.size === nodes.size && [...labels].every((label) => indices.has(label)))
    return new Map([...nodes].map(([name, label]) => [name, indices.get(label) as number]));
  if (!names.every((name) => /^n?\d+$/.test(name) && !indices.has(name)))
    throw new InputError(`the graph's node "${stray}" is no agent. ${suggest(stray, agents)}`);
  if (names.length !== agents.length) {
    throw new InputError(
      `the graph has ${names.length} numbered nodes, and there are ${agents.length} agents. Make them equal, or name the nodes by the agents' ids.`,
    );
  }
  const numbered = names.map((name) => [name, Number(name.replace("n", ""))] as const).sort((a, b) => a[1] - b[1]);
  return new Map(numbered.map(([name], index) => [name, index]));
}

/** Plays the graphs in turn from round 1. They are checked now, so that a wrong one is found before any call. */
export function inTurn(given: readonly NamedGraph[], agents: readonly string[]): Topology {
  // Matched together, so that a numbered node is the same agent in every round.
  const indices = agentsOf(new Map(given.flatMap(({ nodes }) => [...nodes])), agents);
  const graphs = given.map(
    ({ edges }): EdgeLists => ({
      sources: edges.map(([source]) => indices.get(String(source)) as number),
      targets: edges.map(([, target]) => indices.get(String(target)) as number),
      weights: edges.map(([, , weight = 1]) => weight),
    }),
  );
  for (const graph of graphs) compileGraph(graph, agents);
  return { varies: graphs.length > 1 ? "round" : "never", graph: ({ round }) => graphs[(round - 1) % graphs.length] };
}
