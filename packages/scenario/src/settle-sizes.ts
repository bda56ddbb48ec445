// The sizes that a scenario gives indirectly: a group's by a graph or a table, and the number of rounds by phases.
import { agentIdOf, InputError, type NamedGraph, SettingError } from "@delibera/core";
import { checkLimit } from "@delibera/files";
import { sum } from "@delibera/stats";
import { idsIn } from "./agent-table.js";
import { at } from "./at.js";
import type { Settings } from "./patch.js";
import type { ScenarioFiles } from "./scenario-files.js";
import type { ConditionSettings, GroupSettings } from "./schema.js";

/** The first cell of a row that a spreadsheet adds below a table. */
const SUMMARY = /^((grand )?totals?|sum|average|mean):?$/i;

/** The nodes' labels where each has one of its own, and else their names. Numbers are put in order. */
function idsOf({ nodes }: NamedGraph): string[] {
  const labels = [...nodes.values()].map(agentIdOf);
  const ids = new Set(labels).size === nodes.size ? labels : [...nodes.keys()].map(agentIdOf);
  if (ids.length === 0) throw new InputError("this graph has no nodes.");
  return ids.every((id) => /^\d+$/.test(id)) ? ids.sort((a, b) => Number(a) - Number(b)) : ids;
}

async function sizeByGraph(group: GroupSettings, path: string, files: ScenarioFiles): Promise<void> {
  if (group.ids || group.from || group.count !== undefined)
    throw new InputError("give one of `nodes`, `from`, `ids` and `count`.");
  group.ids = idsOf(await files.graph(path));
}

/** A `count` takes the table's first rows. */
async function sizeByTable(group: GroupSettings, path: string, files: ScenarioFiles): Promise<void> {
  if (group.ids) throw new InputError("give `from` or `ids`, not both. A column `id` names the agents.");
  const rows = await files.table(path);
  const { count = rows.length } = group;
  if (rows.length === 0) throw new InputError(`${path} has no rows. Give it a header, and a row for each agent.`);
  if (count > rows.length) throw new InputError(`${path} has ${rows.length} rows, and \`count\` is ${count}.`);
  const [label] = Object.values(rows[count - 1] ?? {});
  if (SUMMARY.test(String(label)))
    throw new InputError(`${path}: the row "${label}" would become an agent. Remove it.`);
  group.ids = idsIn(rows.slice(0, count), path);
  group.count = group.ids ? undefined : count;
}

/** Fills in `ids`, `count` and `rounds`. `written` are the settings before defaults. */
export async function settleSizes(settings: ConditionSettings, written: Settings, files: ScenarioFiles): Promise<void> {
  for (const [name, group] of Object.entries(settings.agents)) {
    const { nodes, from } = group;
    if (nodes !== undefined) await at(["agents", name, "nodes"], () => sizeByGraph(group, nodes, files));
    else if (from !== undefined) await at(["agents", name, "from"], () => sizeByTable(group, from, files));
  }
  if (!settings.phases) return;
  if (written.rounds !== undefined)
    throw new SettingError(["rounds"], "the phases say how many rounds there are. Give a phase its `rounds` instead.");
  settings.rounds = sum(settings.phases.map(({ rounds }) => rounds)) - 1;
  if (settings.rounds < 0) throw new SettingError(["phases"], "no phase has a round.");
  at(["phases"], () => checkLimit("rounds", settings.rounds, "they have", "Use fewer."));
}
