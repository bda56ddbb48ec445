import { OWN_AGENT_ATTRIBUTES, type Run } from "@delibera/core";
import type { Column } from "../column.js";
import { columnKey } from "../csv.js";
import type { Grid } from "./grid.js";
import type { Layout } from "./layout.js";

/** By key, the text that a run's rows have, or undefined when it varies within a key. Empty cells say nothing. */
function constantTexts(
  column: Column,
  { rows }: Grid,
  keyOf: (row: number) => string,
): Map<string, string> | undefined {
  const texts = new Map<string, string>();
  for (const row of rows) {
    const text = column.text(row);
    if (!text) continue;
    const earlier = texts.get(keyOf(row));
    if (earlier === undefined) texts.set(keyOf(row), text);
    else if (earlier !== text) return undefined;
  }
  return texts;
}

/** What `pick` makes of each run's texts, or undefined when they vary in any run. */
function constantInAll<Value>(
  column: Column,
  grids: Grid[],
  keyOf: (row: number) => string,
  pick: (texts: Map<string, string>, grid: Grid) => Value,
): Value[] | undefined {
  const all: Value[] = [];
  for (const grid of grids) {
    const texts = constantTexts(column, grid, keyOf);
    if (!texts) return undefined;
    all.push(pick(texts, grid));
  }
  return all;
}

const inAgentsOrder = (texts: Map<string, string>, { agents }: Grid): string[] =>
  agents.map((id) => texts.get(id) ?? "");

/** A column that is constant in every run is an attribute of runs. One that is constant per agent is one of agents. */
export function readAttributes(
  layout: Layout,
  grids: Grid[],
  textColumn: Column | undefined,
  notes: string[],
): (run: number) => Pick<Run, "attributes" | "agentAttributes"> {
  const { others, roles, meta } = layout;
  const ofRuns: [name: string, byRun: (string | undefined)[]][] = [];
  const ofAgents: [name: string, byRun: string[][]][] = [];
  const unused: string[] = [];
  for (const column of others) {
    const [, prefix = "", given] = /^(agent\.|attribute\.)?(.*)$/is.exec(column.name) as RegExpExecArray;
    const isOfAgents = prefix.toLowerCase() === "agent.";
    const own = isOfAgents ? OWN_AGENT_ATTRIBUTES.find((one) => columnKey(one) === columnKey(given)) : undefined;
    // An export's names are those of its factors. Others are in lower case, as an item's fields are.
    const name = own ?? (meta.row ? given : given.toLowerCase());
    const byRun = isOfAgents
      ? undefined
      : constantInAll(
          column,
          grids,
          () => "",
          (texts) => texts.get(""),
        );
    const { agent } = roles;
    const byAgent = !byRun && agent ? constantInAll(column, grids, (row) => agent.text(row), inAgentsOrder) : undefined;
    if (!byRun && !byAgent && column !== textColumn) unused.push(column.name);
    if (byRun) ofRuns.push([name, byRun]);
    if (byAgent) ofAgents.push([name, byAgent]);
  }
  if (unused.length > 0) notes.push(`Not used, since they vary within an agent's run: ${unused.sort().join(", ")}.`);
  const none = {};
  return (run) => ({
    attributes: Object.fromEntries(
      ofRuns.flatMap(([name, texts]) => (texts[run] === undefined ? [] : [[name, texts[run]]])),
    ),
    agentAttributes:
      ofAgents.length === 0 ? none : Object.fromEntries(ofAgents.map(([name, texts]) => [name, texts[run]])),
  });
}
