import { defineTopology, InputError, type NamedEdge, type NamedGraph, type ScenarioContext } from "@delibera/core";
import { remembered } from "@delibera/stats";
import { MultiGraph } from "graphology";
import type { AbstractGraph } from "graphology-types";
import { z } from "zod";
import { twoWay } from "./edges.js";
import { distinct, fromList, inTurn, type NumberedGraph, numbered } from "./named-edges.js";

const node = z.union([z.string(), z.number()]);
const edgeList = z.array(z.tuple([node, node, z.number().min(0).optional()]));

const namedEdge = ([source, target, weight = 1]: z.output<typeof edgeList>[number]): NamedEdge => ({
  source: String(source),
  target: String(target),
  weight,
});

/** A file's edges are read once for all conditions, and so are numbered once. */
const oneWayGraphs = new WeakMap<NamedGraph["edges"], NumberedGraph>();
const twoWayGraphs = new WeakMap<NamedGraph["edges"], NumberedGraph>();

async function readGraph(path: string, isTwoWay: boolean, context: ScenarioContext): Promise<NumberedGraph> {
  const graph = await context.readGraph(path);
  if (!isTwoWay) {
    if (graph.directionNote) context.notice(`${graph.directionNote} For both ways, set \`twoWay: true\`.`);
    return remembered(oneWayGraphs, graph.edges, () => numbered(graph));
  }
  if (graph.statesDirection) throw new InputError(`${path} says itself which edges go both ways. Remove \`twoWay\`.`);
  return remembered(twoWayGraphs, graph.edges, () => distinct(numbered(graph), true));
}

function givenInWords(source: string, graphs: number, isTwoWay: boolean): string {
  const graph = graphs > 1 ? `${graphs} graphs ${source}, which took turns by round` : `a graph ${source}`;
  return `agents heard one another along the edges of ${graph}${isTwoWay ? ", each edge running both ways" : ""}`;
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
  describe: ({ byRound, twoWay }) => givenInWords("listed in the scenario", byRound?.length ?? 1, twoWay),
  create: ({ list = [], byRound = [list], twoWay: isTwoWay }, context) =>
    inTurn(
      byRound.map((one) => fromList(one.map(namedEdge), isTwoWay)),
      context.agents,
    ),
});

export const file = defineTopology({
  name: "file",
  description: "A graph from a file: an edge list, GraphML, GEXF or node-link JSON",
  options: z.strictObject({
    path: z
      .union([z.string(), z.array(z.string()).min(1)])
      .describe("The file, or one for each round from 1. They repeat in turn"),
    twoWay: twoWay(false),
  }),
  describe: ({ path, twoWay }) => givenInWords("read from file", [path].flat().length, twoWay),
  async create({ path, twoWay: isTwoWay }, context) {
    const graphs: NumberedGraph[] = [];
    for (const one of [path].flat()) graphs.push(await readGraph(one, isTwoWay, context));
    return inTurn(graphs, context.agents);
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
  describe: ({ network }) => `each agent heard its neighbours in the ${network.replace("-", " ")} network`,
  async create({ network }, context) {
    const { default: generate } = await CLASSICS[network]();
    const graph = (generate as unknown as (kind: typeof MultiGraph) => AbstractGraph)(MultiGraph);
    const nodes = graph.nodes();
    const list = graph.mapEdges((_key, _attributes, source, target) =>
      namedEdge([nodes.indexOf(source), nodes.indexOf(target)]),
    );
    return inTurn([fromList(list, true)], context.agents);
  },
});
