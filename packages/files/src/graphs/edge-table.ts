import type { Column } from "../column.js";
import { columnKey } from "../csv.js";
import { holdsJson } from "../json-records.js";
import { readNumbers, roundNumber } from "../numbers.js";
import { loadTable } from "../read-table.js";
import { EdgeSet } from "./edge-set.js";
import { EDGE_SCOPES, type Edge, type GraphFile, lacksHeader, SOURCES, TARGETS } from "./graph-file.js";

const WEIGHTS = ["weight", "weights"];

/** How much of a file is searched for a header, which may stand below a title. */
const HEADER_CHARACTERS = 1 << 16;

/** Whether the file is JSON records, or has a header that names a source and a target. */
export function isEdgeTable(path: string, text: string): boolean {
  const isHeader = (line: string): boolean => {
    const keys = line.split(/[,;\t|]/).map((name) => columnKey(name.replaceAll('"', "")));
    return [SOURCES, TARGETS].every((names) => names.some((name) => keys.includes(name)));
  };
  return holdsJson(path, text) || text.slice(0, HEADER_CHARACTERS).split("\n").some(isHeader);
}

export async function readEdgeTable(path: string): Promise<Pick<GraphFile, "nodes" | "edges">> {
  const isWeight = (name: string): boolean => WEIGHTS.includes(columnKey(name));
  const table = await loadTable(path, { expected: [...SOURCES, ...TARGETS, ...WEIGHTS], isNumeric: isWeight });
  const find = (...keys: string[]): Column | undefined =>
    table.columns.find(({ name }) => keys.includes(columnKey(name)));
  const [sources, targets, weightColumn, rounds] = [SOURCES, TARGETS, WEIGHTS, ["round"]].map((keys) => find(...keys));
  if (!sources || !targets) throw lacksHeader(path, table.names);
  const scopes = EDGE_SCOPES.map((scope) => [scope, find(scope)] as const);
  const [weights] = weightColumn ? readNumbers(table, [weightColumn]) : [];
  // Gephi marks each edge.
  const types = find("type");

  const isScoped = rounds !== undefined || scopes.some(([, column]) => column);
  let row = 0;
  const found = new EdgeSet(({ source, target }, earlier) => {
    throw table.error(row, `the edge from ${source} to ${target} is on line ${earlier.line} too. Keep one.`);
  });
  for (; row < table.rowCount; row++) {
    const [source, target, roundText] = [sources.text(row), targets.text(row), rounds?.text(row)];
    const edge: Edge = { source, target, weight: weights?.[row] ?? 1, line: table.line(row) };
    if (!source || !target) throw table.error(row, "this edge lacks its source or its target.");
    if (!(edge.weight >= 0)) throw table.error(row, "this edge needs a weight of 0 or more.");
    if (roundText) edge.round = roundNumber(roundText);
    if (roundText && edge.round === undefined) throw table.error(row, `round "${roundText}" is not a whole number.`);
    for (const [scope, column] of scopes) if (column?.text(row)) edge[scope] = column.text(row);
    const scope = isScoped ? [edge.round, edge.condition, edge.item, edge.replicate].join("\0") : undefined;
    found.add(edge, types?.text(row).toLowerCase() === "undirected", scope);
  }
  return { nodes: found.nodes(), edges: found.edges };
}
