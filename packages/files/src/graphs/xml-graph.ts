import { InputError, messageOf } from "@delibera/core";
import { MultiGraph } from "graphology";
import type { AbstractGraph } from "graphology-types";
import { checkLimit } from "../limits.js";
import { directedEdges, type Edge, type GraphFile } from "./graph-file.js";

async function parse(path: string, text: string, format: string): Promise<AbstractGraph> {
  checkLimit("xmlGraphBytes", text.length, `${path} has`, "Save it as an edge list, which takes far less memory.");
  // The parser mends broken XML, so a file that was cut short would lose its last edges unnoticed.
  if (!new RegExp(`</${format}\\s*>`).test(text)) throw new InputError(`${path} is not a whole ${format} file.`);
  const { default: reader } = format === "gexf" ? await import("graphology-gexf") : await import("graphology-graphml");
  if (/edgedefault=["']directed/.test(text) && /<edge\b[^>]*\sdirected=["']false/.test(text))
    throw new InputError(`${path} has undirected edges in a directed graph. Write each as two directed edges.`);
  try {
    // networkx numbers parallel edges anew for each pair of nodes, and the parser takes an id for one edge's.
    return reader.parse(MultiGraph as never, text.replace(/(<edge\b[^>]*?)\sid="[^"]*"/g, "$1"));
  } catch (error) {
    throw new InputError(`${path} cannot be read as ${format}: ${messageOf(error)}`);
  }
}

export async function readXmlGraph(path: string, text: string, format: string): Promise<GraphFile> {
  const graph = await parse(path, text, format);
  const edges: Edge[] = [];
  graph.forEachEdge((_key, { weight: written = 1 }, source, target, _from, _to, isUndirected) => {
    const weight = Number(written);
    if (!(weight >= 0 && Number.isFinite(weight)))
      throw new InputError(`${path}: the edge from ${source} to ${target} needs a weight of 0 or more.`);
    edges.push(...directedEdges({ source, target, weight }, isUndirected));
  });
  const nodes = new Map(graph.mapNodes((name, { label = name }) => [name, String(label)] as const));
  return { nodes, edges, statesDirection: true, digestContent: () => text };
}
