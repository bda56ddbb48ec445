import { InputError, messageOf, parseSettings } from "@delibera/core";
import { z } from "zod";
import { checkLimit } from "../limits.js";
import { directedEdges, type GraphFile } from "./graph-file.js";

const scalar = z.union([z.string(), z.number()]);
const nodeId = z.union([z.string(), z.number(), z.array(scalar)]);
const links = z.array(z.object({ source: nodeId, target: nodeId, weight: z.number().min(0).default(1) })).optional();
const label = scalar.optional().catch(undefined);

const nodeLink = z.object({
  directed: z.boolean().optional(),
  nodes: z.array(z.object({ id: nodeId.optional(), label, name: label })),
  links,
  /** The name of `links` since networkx 3.6. */
  edges: links,
});

/** networkx writes a tuple, such as a grid's node, as a list. Its GraphML has the tuple as Python prints it. */
const idText = (id: z.output<typeof nodeId>): string => (Array.isArray(id) ? `(${id.join(", ")})` : String(id));

export const isNodeLink = (text: string): boolean => /^\s*\{/.test(text) && /"nodes"\s*:\s*\[/.test(text);

function parse(path: string, text: string): z.output<typeof nodeLink> {
  checkLimit("textBytes", text.length, `${path} has`);
  try {
    return parseSettings(nodeLink, JSON.parse(text));
  } catch (error) {
    throw new InputError(`${path} cannot be read as node-link JSON: ${messageOf(error)}`);
  }
}

/** Reads what networkx's `node_link_data` writes, and D3's form, whose links give the nodes' positions. */
export function readNodeLink(path: string, text: string): GraphFile {
  const { directed, nodes: listed, links, edges: given = links } = parse(path, text);
  if (!given) throw new InputError(`${path} has "nodes", and neither "links" nor "edges".`);
  const nodes = new Map<string, string>();
  for (const [position, { id: written = position, label, name }] of listed.entries()) {
    const id = idText(written);
    if (nodes.has(id)) throw new InputError(`${path} lists the node "${id}" twice. Keep one.`);
    nodes.set(id, String(label ?? name ?? id));
  }
  const names = [...nodes.keys()];
  const hasPositions = names.every((name) => !/^\d+$/.test(name));
  const nameOf = (end: string): string => {
    const name = hasPositions && /^\d+$/.test(end) ? names[Number(end)] : end;
    if (!nodes.has(name)) throw new InputError(`${path}: a link names "${end}", which is not among the nodes.`);
    return name;
  };
  const edges = given.flatMap(({ source, target, weight }) =>
    directedEdges({ source: nameOf(idText(source)), target: nameOf(idText(target)), weight }, directed === false),
  );
  return {
    nodes,
    edges,
    statesDirection: directed !== undefined,
    digestContent: () => [[...nodes], edges],
    directionNote:
      directed === undefined ? `${path} does not say whether it is directed, so each link runs one way.` : undefined,
  };
}
