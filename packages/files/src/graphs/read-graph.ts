import { gunzipSync } from "node:zlib";
import { InputError, messageOf } from "@delibera/core";
import { formatCount } from "@delibera/stats";
import { LIMITS } from "../limits.js";
import { isParquet } from "../parquet.js";
import { readBytes, readData, readText } from "../read-text.js";
import { isWorkbook } from "../workbook.js";
import { readEdgeLines } from "./edge-lines.js";
import { isEdgeTable, readEdgeTable } from "./edge-table.js";
import type { GraphFile } from "./graph-file.js";
import { isNodeLink, readNodeLink } from "./node-link.js";
import { readXmlGraph } from "./xml-graph.js";

/** Network collections publish their edge lists gzipped. */
function unpackedText(path: string): string {
  const packed = readBytes(path, "textBytes");
  try {
    const bytes = gunzipSync(packed, { maxOutputLength: LIMITS.textBytes });
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    const isLarge = error instanceof RangeError;
    const reason = isLarge ? `it is over the limit of ${formatCount(LIMITS.textBytes)} bytes` : messageOf(error);
    throw new InputError(`Cannot unpack ${path}: ${reason}.`);
  }
}

/** Reads GraphML, GEXF, node-link JSON, a table of edges, or an edge list without a header. */
export async function readGraph(path: string): Promise<GraphFile> {
  if (isParquet(path) || isWorkbook(path)) return readTableGraph(path);
  const isPacked = /\.gz$/i.test(path);
  const text = isPacked ? unpackedText(path) : readData(path, "tableBytes");
  const xmlFormat = /\.(graphml|gexf)$/i.exec(path) ?? /^\s*(?:<[?!][^>]*>\s*)*<(graphml|gexf)\b/.exec(text);
  if (xmlFormat) return readXmlGraph(path, isPacked ? text : readText(path), xmlFormat[1].toLowerCase());
  if (isNodeLink(text)) return readNodeLink(path, text);
  return !isPacked && isEdgeTable(path, text) ? readTableGraph(path) : readEdgeLines(path, text);
}

async function readTableGraph(path: string): Promise<GraphFile> {
  const { nodes, edges } = await readEdgeTable(path);
  return {
    nodes,
    edges,
    statesDirection: false,
    digestContent: () => edges.map(({ source, target, weight }) => ({ source, target, weight: String(weight) })),
  };
}
