import { type SparseRows, sparseRows } from "@delibera/stats";
import { DirectedGraph } from "graphology";
import type { AbstractGraph } from "graphology-types";
import { InputError, suggest } from "./errors.js";

/** A graph of the agents with no edge yet, for a topology to add its own to. */
export function emptyGraph(agents: readonly string[]): DirectedGraph {
  const graph = new DirectedGraph();
  for (const agent of agents) graph.addNode(agent);
  return graph;
}

/** Compiles a graphology graph to compressed rows over `agents`. An edge of weight 0 is no edge. */
export function compileGraph(graph: AbstractGraph, agents: readonly string[]): SparseRows {
  const indices = new Map(agents.map((agent, index) => [agent, index]));
  const indexOf = (node: string): number => {
    const index = indices.get(node);
    if (index === undefined) throw new InputError(`The graph's node "${node}" is no agent. ${suggest(node, agents)}`);
    return index;
  };
  const edges = { sources: [] as number[], targets: [] as number[], weights: [] as number[] };
  const add = (source: number, target: number, weight: number): void => {
    edges.sources.push(source);
    edges.targets.push(target);
    edges.weights.push(weight);
  };
  graph.forEachEdge((_edge, { weight = 1 }, source, target, _sourceAttributes, _targetAttributes, undirected) => {
    if (!Number.isFinite(weight) || weight < 0) {
      throw new InputError(`The edge from ${source} to ${target} has weight ${weight}. Give a number, 0 or more.`);
    }
    if (weight === 0) return;
    add(indexOf(source), indexOf(target), weight);
    if (undirected && source !== target) add(indexOf(target), indexOf(source), weight);
  });
  return sparseRows(agents.length, edges);
}
