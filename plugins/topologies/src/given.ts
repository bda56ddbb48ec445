import { defineTopology, InputError, messageOf, type ScenarioContext } from "@delibera/core";
import { MultiGraph } from "graphology";
import type { AbstractGraph } from "graphology-types";
import { z } from "zod";
import { twoWay } from "./edges.js";
import { fromGraphology, fromList, inTurn, type NamedEdge, type NamedGraph } from "./named-edges.js";

const node = z.union([z.string(), z.number()]);
const edgeList = z.array(z.tuple([node, node, z.number().min(0).optional()]));

async function readGraph(path: string, isTwoWay: boolean, context: ScenarioContext): Promise<NamedGraph> {
  const format = /\.(graphml|gexf)$/i.exec(path)?.[1].toLowerCase();
  if (!format) {
    const rows = context.readRows(path);
    return fromList(
      rows.map(({ source, target, weight }): NamedEdge => [String(source), String(target), Number(weight ?? 1)]),
      isTwoWay,
    );
  }
  if (isTwoWay) throw new InputError(`${path} says itself which edges go both ways. Remove \`twoWay\`.`);
  const text = context.readText(path);
  const { default: reader } = format === "gexf" ? await import("graphology-gexf") : await import("graphology-graphml");
  // The parser mends broken XML, so a file that was cut short would lose its last edges unnoticed.
  if (!new RegExp(`</${format}\\s*>`).test(text)) throw new InputError(`${path} is not a whole ${format} file.`);
  try {
    return fromGraphology(reader.parse(MultiGraph as never, text));
  } catch (error) {
    throw new InputError(`${path} cannot be read as ${format}: ${messageOf(error)}`);
  }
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
  create: ({ list = [], byRound = [list], twoWay: isTwoWay }, context) =>
    inTurn(
      byRound.map((one) => fromList(one, isTwoWay)),
      context.agents,
    ),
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
    const graphs: NamedGraph[] = [];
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
  async create({ network }, context) {
    const { default: generate } = await CLASSICS[network]();
    const graph = (generate as unknown as (kind: typeof MultiGraph) => AbstractGraph)(MultiGraph);
    const nodes = graph.nodes();
    const list = graph.mapEdges(
      (_key, _attributes, source, target): NamedEdge => [nodes.indexOf(source), nodes.indexOf(target)],
    );
    return inTurn([fromList(list, true)], context.agents);
  },
});
