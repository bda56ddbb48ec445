import { InputError, type NamedEdge, type NamedGraph } from "@delibera/core";
import { listColumns } from "../csv.js";

/** An edge without a round, condition, item or replicate holds for all of them. */
export interface Edge extends NamedEdge {
  round?: number;
  condition?: string;
  item?: string;
  replicate?: string;
  /** Absent in a format that has no line for each edge. */
  line?: number;
}

/** What a header may call the two ends of an edge. */
export const SOURCES = ["source", "from", "speaker", "sender"];
export const TARGETS = ["target", "to", "listener", "receiver"];

export const EDGE_SCOPES = ["condition", "item", "replicate"] as const;

export interface GraphFile extends NamedGraph {
  edges: Edge[];
  /** What a study's digest of the file is made from. Stored studies hold that digest, so a format must keep its form. */
  digestContent(): unknown;
}

export const reverseOf = (edge: Edge): Edge => ({ ...edge, source: edge.target, target: edge.source });

/** An undirected edge is two directed ones, unless it is a loop. */
export const directedEdges = (edge: Edge, isUndirected: boolean): Edge[] =>
  isUndirected && edge.source !== edge.target ? [edge, reverseOf(edge)] : [edge];

export function lacksHeader(path: string, columns: string[]): InputError {
  const needs = "needs a header with the columns source and target, where target hears source";
  return new InputError(`The edge list ${path} ${needs}. ${listColumns(columns)}`);
}
