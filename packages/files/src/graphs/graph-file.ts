import type { NamedEdge, NamedGraph } from "@delibera/core";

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

/** The nodes that edges name, in the order of their first mention. */
export function nodesOf(edges: readonly NamedEdge[]): Map<string, string> {
  const nodes = new Map<string, string>();
  for (const { source, target } of edges) nodes.set(source, source).set(target, target);
  return nodes;
}
