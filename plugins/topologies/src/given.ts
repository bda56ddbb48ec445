import {
  compileGraph,
  defineTopology,
  InputError,
  messageOf,
  type ScenarioContext,
  suggest,
  type Topology,
} from "@delibera/core";
import { MultiGraph } from "graphology";
import type { AbstractGraph } from "graphology-types";
import { z } from "zod";
import { twoWay } from "./edges.js";

const node = z.union([z.string(), z.number()]);
const edge = z.union([z.tuple([node, node]), z.tuple([node, node, z.number().min(0)])]);
const edgeList = z.array(edge);
type EdgeList = z.output<typeof edgeList>;

/** Nodes that are all numbers, as graph tools write them, are the agents in order. Any others must be the agents' ids. */
function onAgents(graph: AbstractGraph, agents: readonly string[]): AbstractGraph {
  const ids = new Set(agents);
  const nodes = graph.nodes();
  if (nodes.every((name) => ids.has(name))) return graph;
  const labels = nodes.map((name) => String(graph.getNodeAttribute(name, "label")));
  const isLabelled = labels.every((label) => ids.has(label)) && new Set(labels).size === nodes.length;
  const isNumbered = nodes.every((name) => /^n?\d+$/.test(name) && !ids.has(name));
  if (!isLabelled && !isNumbered) {
    const stray = nodes.find((name) => !ids.has(name)) as string;
    throw new InputError(`the graph's node "${stray}" is no agent. ${suggest(stray, agents)}`);
  }
  if (!isLabelled && nodes.length !== agents.length)
    throw new InputError(
      `the graph has ${nodes.length} numbered nodes, and there are ${agents.length} agents. Make them equal, or name the nodes by the agents' ids.`,
    );
  const numberOf = (name: string): number => Number(name.replace("n", ""));
  const names = new Map(
    isLabelled
      ? nodes.map((name, index) => [name, labels[index]])
      : nodes.toSorted((a, b) => numberOf(a) - numberOf(b)).map((name, index) => [name, agents[index]]),
  );
  const renamed = new MultiGraph();
  graph.forEachEdge((_key, attributes, source, target, _from, _to, undirected) => {
    renamed[undirected ? "mergeUndirectedEdge" : "mergeDirectedEdge"](names.get(source), names.get(target), attributes);
  });
  return renamed;
}

function fromList(edges: EdgeList, isTwoWay: boolean): AbstractGraph {
  const graph = new MultiGraph();
  const existing = isTwoWay ? "undirectedEdges" : "outEdges";
  for (const [source, target, weight = 1] of edges) {
    const [twin] = graph.hasNode(source) && graph.hasNode(target) ? graph[existing](source, target) : [];
    if (twin === undefined) graph[isTwoWay ? "mergeUndirectedEdge" : "mergeDirectedEdge"](source, target, { weight });
    else if (graph.getEdgeAttribute(twin, "weight") !== weight)
      throw new InputError(`the edge from ${source} to ${target} is listed twice, with different weights.`);
  }
  return graph;
}

/** Every round's graph has the nodes of all, so that a numbered node is the same agent throughout. */
function fromLists(lists: EdgeList[], isTwoWay: boolean): AbstractGraph[] {
  const graphs = lists.map((list) => fromList(list, isTwoWay));
  const nodes = new Set(graphs.flatMap((graph) => graph.nodes()));
  for (const graph of graphs) for (const name of nodes) graph.mergeNode(name);
  return graphs;
}

/** One list, or with a `round` column one for each round from 1. */
function readEdgeLists(path: string, { readRows }: ScenarioContext): EdgeList[] {
  const rows = readRows(path);
  const lists: EdgeList[] = [];
  const hasRounds = rows.some(({ round }) => round);
  for (const [index, row] of rows.entries()) {
    const { source = row.from, target = row.to, weight, round } = row;
    const place = `${path}: edge ${index + 1}`;
    if (!source || !target)
      throw new InputError(`${place} lacks an end. The columns are source, target and, if you like, weight and round.`);
    if (weight && !(Number(weight) >= 0))
      throw new InputError(`${place} has the weight "${weight}". Give a number, 0 or more.`);
    if (hasRounds && !/^[1-9]\d{0,3}$/.test(String(round)))
      throw new InputError(`${place} needs a round from 1 to 9999. In round 0 every agent answers alone.`);
    const slot = hasRounds ? Number(round) - 1 : 0;
    while (lists.length <= slot) lists.push([]);
    lists[slot].push([String(source), String(target), weight ? Number(weight) : 1]);
  }
  if (lists.length === 0) throw new InputError(`${path} holds no edges.`);
  return lists;
}

async function readGraphs(path: string, isTwoWay: boolean, context: ScenarioContext): Promise<AbstractGraph[]> {
  const format = /\.(graphml|gexf)$/i.exec(path)?.[1].toLowerCase();
  if (!format) return fromLists(readEdgeLists(path, context), isTwoWay);
  if (isTwoWay) throw new InputError(`${path} says itself which edges go both ways. Remove \`twoWay\`.`);
  const text = context.readText(path);
  const { default: Graph } = await import("graphology");
  const { default: reader } = format === "gexf" ? await import("graphology-gexf") : await import("graphology-graphml");
  // The parser mends broken XML, so a file that was cut short would lose its last edges unnoticed.
  if (!new RegExp(`</${format}\\s*>`).test(text)) throw new InputError(`${path} is not a whole ${format} file.`);
  try {
    return [reader.parse(Graph as never, text)];
  } catch (error) {
    throw new InputError(`${path} cannot be read as ${format}: ${messageOf(error)}`);
  }
}

/** Plays the graphs in turn from round 1. They are checked now, so that a wrong one is found before any call. */
function inTurn(given: AbstractGraph[], { agents }: ScenarioContext): Topology {
  const graphs = given.map((graph) => onAgents(graph, agents));
  for (const graph of graphs) compileGraph(graph, agents);
  return { varies: graphs.length > 1 ? "round" : "never", graph: ({ round }) => graphs[(round - 1) % graphs.length] };
}

export const edges = defineTopology({
  name: "edges",
  description: "The edges listed in the scenario, which may differ by round",
  options: z
    .strictObject({
      list: edgeList
        .optional()
        .describe("Each is [source, target] or [source, target, weight]. The target hears the source"),
      byRound: z.array(edgeList).min(1).optional().describe("A list for each round from 1. They repeat in turn"),
      twoWay: twoWay(false),
    })
    .refine(({ list, byRound }) => !list !== !byRound, "give either `list` or `byRound`."),
  create: ({ list = [], byRound = [list], twoWay: isTwoWay }, context) => inTurn(fromLists(byRound, isTwoWay), context),
});

export const file = defineTopology({
  name: "file",
  description: "A graph from a GraphML or GEXF file, or a CSV edge list with source, target and weight",
  options: z.strictObject({
    path: z
      .union([z.string(), z.array(z.string()).min(1)])
      .describe("The file, or one for each round from 1. They repeat in turn"),
    twoWay: twoWay(false),
  }),
  async create({ path, twoWay: isTwoWay }, context) {
    const graphs: AbstractGraph[] = [];
    for (const one of [path].flat()) graphs.push(...(await readGraphs(one, isTwoWay, context)));
    return inTurn(graphs, context);
  },
});

const CLASSICS = {
  "karate-club": () => import("graphology-generators/social/karate-club.js"),
  "florentine-families": () => import("graphology-generators/social/florentine-families.js"),
  "krackhardt-kite": () => import("graphology-generators/small/krackhardt-kite.js"),
};

export const classic = defineTopology({
  name: "classic",
  description: "A well-known small social network, whose members are the agents in order",
  options: z.strictObject({
    network: z
      .enum(Object.keys(CLASSICS) as (keyof typeof CLASSICS)[])
      .default("karate-club")
      .describe("They have 34, 15 and 10 members"),
  }),
  async create({ network }, context) {
    const { default: generate } = await CLASSICS[network]();
    const graph = (generate as unknown as (kind: typeof MultiGraph) => AbstractGraph)(MultiGraph);
    const nodes = graph.nodes();
    const list = graph.mapEdges((_key, _attributes, source, target): EdgeList[0] => [
      nodes.indexOf(source),
      nodes.indexOf(target),
    ]);
    return inTurn([fromList(list, true)], context);
  },
});
