import { OWN_AGENT_ATTRIBUTES } from "@delibera/core";
import { columnKey } from "../csv.js";
import type { Table } from "../read-table.js";

const META = [
  "row",
  "seed",
  "simulated",
  "look",
  "factors",
  "sameAs",
  "status",
  "kind",
  "min",
  "max",
  "step",
  "top",
  "replaced",
  "score",
  "open",
  "unprobed",
  "probedFrom",
];
const DOTTED = [
  ...META.map((name) => `meta.${name}`),
  ...[...OWN_AGENT_ATTRIBUTES, "model", "side"].map((name) => `agent.${name}`),
];

/** Stata, BigQuery and R's `clean_names` allow no dot in a header, and an export would lose its marks with them. */
export function restoreDots(table: Table): Table {
  const keys = table.names.map(columnKey);
  if (!keys.includes("metarow") || !keys.includes("metasimulated")) return table;
  for (const [index, column] of table.columns.entries())
    column.name = DOTTED.find((name) => columnKey(name.replace(".", "")) === keys[index]) ?? column.name;
  return table;
}
