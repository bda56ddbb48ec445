import { type EdgeLists, type SparseRows, sparseRows } from "@delibera/stats";
import { DirectedGraph } from "graphology";
import type { AbstractGraph } from "graphology-types";
import { InputError, suggest } from "./errors.js";

/** A graph of the agents with no edge yet, for a topology to add its own to. */
export function emptyGraph(agents: readonly string[]): DirectedGraph {
  const graph = new DirectedGraph();
  for (const agent of agents) graph.addNode(agent);
  return graph;
}

function edgesOf(graph: AbstractGraph, agents: readonly string[]): EdgeLists {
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
    add(indexOf(source), indexOf(target), weight);
    if (undirected && source !== target) add(indexOf(target), indexOf(source), weight);
  });
  return edges;
}

function checkEdges({ sources, targets, weights }: EdgeLists, agents: readonly string[]): void {
  const isAgent = (index: number): boolean => index >>> 0 === index && index < agents.length;
  for (let edge = 0; edge < Math.max(sources.length, targets.length); edge++) {
    const source = sources[edge];
    const target = targets[edge];
    if (!isAgent(source) || !isAgent(target))
      throw new InputError(`The edge from ${source} to ${target} needs agent indices from 0 to ${agents.length - 1}.`);
    if (weights && !(Number.isFinite(weights[edge]) && weights[edge] >= 0)) {
      throw new InputError(
        `The edge from ${agents[source]} to ${agents[target]} has weight ${weights[edge]}. Give a number, 0 or more.`,
      );
    }
  }
}

/** Compiles a topology's graph to compressed rows over `agents`. An edge of weight 0 is no edge. */
export function compileGraph(graph: AbstractGraph | EdgeLists, agents: readonly string[]): SparseRows {
  if (!graph || !("sources" in graph || "forEachEdge" in graph))
    throw new InputError("A topology must return a graphology graph, or lists of `sources` and `targets`.");
  const edges = "sources" in graph ? graph : edgesOf(graph, agents);
  checkEdges(edges, agents);
  return sparseRows(agents.length, edges);
}
