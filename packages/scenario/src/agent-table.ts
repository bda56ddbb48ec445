import { type Agent, agentIdOf, InputError, OWN_AGENT_ATTRIBUTES } from "@delibera/core";
import { columnKey, type FileRow } from "@delibera/files";

/** Columns that do for one agent what the group's setting of that name does for all. The others are attributes. */
export const OWN_COLUMNS = ["id", "persona", "model", "identity"];

export interface AgentRow extends Pick<Agent, "persona" | "identity" | "start"> {
  model?: string;
  attributes: Record<string, string>;
}

const textOf = (cell: FileRow[string] | undefined): string => [cell ?? ""].flat().join(", ");

/** The agents' ids, where the table has a column for them. */
export function idsIn(rows: readonly FileRow[], path: string): string[] | undefined {
  if (!rows.some((row) => textOf(row.id))) return undefined;
  const ids = new Set<string>();
  for (const [index, row] of rows.entries()) {
    const id = agentIdOf(textOf(row.id));
    if (!id || ids.has(id))
      throw new InputError(`${path}: agent ${index + 1} has ${id ? `the id "${id}" of an earlier one` : "no id"}.`);
    ids.add(id);
  }
  return [...ids];
}

export function attributeColumns(rows: readonly FileRow[], path: string): string[] {
  const columns = [...new Set(rows.flatMap((row) => Object.keys(row)))].filter((name) => !OWN_COLUMNS.includes(name));
  const taken = columns.find((name) => OWN_AGENT_ATTRIBUTES.map(columnKey).includes(columnKey(name)));
  if (taken) throw new InputError(`${path}: every agent has an attribute "${taken}" already. Rename this column.`);
  return columns;
}

/** An empty cell leaves a setting unset. */
export function agentRow(row: FileRow, columns: readonly string[]): AgentRow {
  const [persona, model, identity, start] = ["persona", "model", "identity", "start"].map(
    (name) => textOf(row[name]) || undefined,
  );
  const attributes = Object.fromEntries(columns.map((name) => [name, textOf(row[name])]));
  return { persona, model, identity, start, attributes };
}
