import {
  type Agent,
  type BeforeStep,
  type ConditionSpec,
  checkTemplate,
  type Group,
  type GroupSpec,
  SettingError,
  SUPERVISOR,
  type UpdateRule,
} from "@delibera/core";
import { type AgentRow, agentRow, attributeColumns } from "./agent-table.js";
import { at } from "./at.js";
import { type ConditionContext, describeVoice } from "./condition-context.js";
import { digestOf } from "./scenario-files.js";
import { type ConditionSettings, type GroupSettings, listOf } from "./schema.js";

export const sizeOf = ({ ids, count }: GroupSettings): number => ids?.length ?? count ?? 1;

/** Entry `index` of a list that is dealt out in order and repeats. */
function dealt(values: string | string[] | undefined, index: number): string | undefined {
  return Array.isArray(values) ? values[index % values.length] : values;
}

function checkNames({ before, agents }: ConditionSettings): void {
  const taken = new Set([SUPERVISOR]);
  const claim = (name: string, path: string[]): void => {
    // Counted agents are GROUP-1 and so on, which need not be listed to be told apart.
    const [, group = "", number] = /^(.*)-([1-9]\d*)$/.exec(name) ?? [];
    if (taken.has(name) || (Object.hasOwn(agents, group) && Number(number) <= (agents[group].count ?? 0))) {
      const fix = "Steps, groups, agents and the supervisor each need their own.";
      throw new SettingError(path, `the name "${name}" is taken. ${fix}`);
    }
    taken.add(name);
  };
  for (const name of Object.keys(before)) claim(name, ["before", name]);
  for (const name of Object.keys(agents)) claim(name, ["agents", name]);
  for (const [group, { ids = [] }] of Object.entries(agents)) {
    for (const id of ids) if (id !== group || ids.length > 1) claim(id, ["agents", group, "ids"]);
  }
}

function checkLists(group: string, settings: GroupSettings, context: ConditionContext): void {
  if (settings.ids && settings.count !== undefined)
    throw new SettingError(["agents", group, "count"], "give `ids` or `count`, not both.");
  const size = sizeOf(settings);
  for (const key of ["model", "identity", "personas", "start"] as const) {
    const list = settings[key];
    if (!Array.isArray(list) || list.length <= size || size === 0) continue;
    if (!settings.ids && !settings.count)
      throw new SettingError(
        ["agents", group, key],
        `the group has one agent for ${list.length} entries. Give it a \`count\`.`,
      );
    context.notices.add(
      `"${group}" has too few agents (${size}) to use ${list.slice(size).join(", ")} of its ${key} list.`,
    );
  }
}

/** A row for each member of a group that comes from a table. */
async function rowsOf(group: string, settings: GroupSettings, context: ConditionContext): Promise<AgentRow[]> {
  const { from, sides } = settings;
  const table = from === undefined ? [] : await context.files.table(from);
  const columns = at(["agents", group, "from"], () => attributeColumns(table, from ?? ""));
  if (sides && columns.includes("side"))
    throw new SettingError(["agents", group, "sides"], `${from} has a column "side" too. Keep one of them.`);
  context.variables.addAttributes(group, sides ? [...columns, "side"] : columns);
  return table.slice(0, sizeOf(settings)).map((row) => agentRow(row, columns));
}

/**
 * Lists the agents of every group, without their voices, and returns the rows of those that come from tables. Plugins
 * need the list before anything else is built. A group's own setting wins over a column.
 */
export async function listAgents(context: ConditionContext): Promise<Map<string, AgentRow[]>> {
  checkNames(context.settings);
  const agents: Agent[] = [];
  const tables = new Map<string, AgentRow[]>();
  for (const [group, settings] of Object.entries(context.settings.agents)) {
    checkLists(group, settings, context);
    const { ids, count, identity, personas } = settings;
    const rows = await rowsOf(group, settings, context);
    tables.set(group, rows);
    const texts =
      typeof personas === "string"
        ? at(["agents", group, "personas"], () => context.files.list(personas, "persona"))
        : personas;
    for (const text of texts ?? rows.flatMap(({ persona }) => persona ?? []))
      at(["agents", group, texts ? "personas" : "from"], () => context.variables.checkPersona(text, group));
    const starts = listOf(settings.start)?.map(String);
    for (const text of starts ?? rows.flatMap(({ start }) => start ?? []))
      at(["agents", group, starts ? "start" : "from"], () =>
        checkTemplate(text, context.variables.beforeSpeaking(group)),
      );
    context.groups.set(group, { start: agents.length, end: agents.length + sizeOf(settings) });
    for (let index = 0; index < sizeOf(settings); index++) {
      const id = ids?.[index] ?? (count ? `${group}-${index + 1}` : group);
      const row: AgentRow | undefined = rows[index];
      agents.push({
        id,
        role: id,
        group,
        identity: dealt(identity, index) ?? row?.identity,
        persona: dealt(texts, index) ?? row?.persona,
        start: dealt(starts, index) ?? row?.start,
        attributes: row?.attributes,
      });
    }
  }
  if (agents.length === 0) throw new SettingError(["agents"], "every group has a `count` of 0.");
  context.agents = agents;
  context.ids = agents.map(({ id }) => id);
  return tables;
}

const PROMPT_KEYS = ["model", "prompt", "template", "temperature", "probabilities", "history", "examples"] as const;
/** A rule that asks no model may still read these. */
const SPEAKER_KEYS = ["personas", "sides", "private", "showConfidence"] as const;

function checkIdleKeys(name: string, settings: GroupSettings, rule: UpdateRule, hasModel: boolean): void {
  if ("speak" in rule && rule.needsModel && !hasModel)
    throw new SettingError(
      ["agents", name, "model"],
      "is missing. Give the group a model, or a `rule` that needs none.",
    );
  const idleKeys = "begin" in rule ? [...PROMPT_KEYS, ...SPEAKER_KEYS] : hasModel ? [] : PROMPT_KEYS;
  const idleKey = idleKeys.find((key) => settings[key] !== undefined);
  if (idleKey)
    throw new SettingError(
      ["agents", name, idleKey],
      "this group asks no model, so the setting would do nothing. Remove it.",
    );
}

/** The parts of a group's spec that its members' own settings make. */
function describeMembers(
  settings: GroupSettings,
  members: Agent[],
  rows: AgentRow[],
): Omit<GroupSpec, "rule" | "voices"> {
  const { ids, count, identity, start, history, showConfidence } = settings;
  const digest = (key: "persona" | "start"): string | undefined =>
    members.some((agent) => agent[key]) ? `file ${digestOf(members.map((agent) => agent[key]))}` : undefined;
  const named = rows.some((row) => row.identity) ? members.map((agent) => agent.identity ?? "") : undefined;
  return {
    ids,
    count,
    identity: identity ?? named,
    personas: digest("persona"),
    table: rows[0] && { digest: digestOf(rows), columns: Object.keys(rows[0].attributes) },
    start: listOf(start)?.map(String) ?? digest("start"),
    history: history === "chat" ? history : undefined,
    showConfidence: showConfidence || undefined,
  };
}

/** A group of no agents is left out, so it is the same experiment as one without it. Its name may still be used. */
export async function buildGroups(
  context: ConditionContext,
  tables: ReadonlyMap<string, AgentRow[]>,
): Promise<[Group[], ConditionSpec["agents"]]> {
  const groups: Group[] = [];
  const specs: ConditionSpec["agents"] = {};
  for (const [name, settings] of Object.entries(context.settings.agents)) {
    if (sizeOf(settings) === 0) continue;
    const path = ["agents", name];
    const members = Int32Array.from(context.select(name));
    const agents = Array.from(members, (member) => context.agents[member]);
    const rows = tables.get(name) ?? [];
    const [rule, ruleSpec] = await context.create("rule", settings.rule, [...path, "rule"]);
    const hasModel = Boolean(settings.model) || ("speak" in rule && rows.some(({ model }) => model));
    checkIdleKeys(name, settings, rule, hasModel);
    const spec: GroupSpec = { ...describeMembers(settings, agents, rows), rule: ruleSpec, voices: {} };
    for (const [position, agent] of "speak" in rule ? agents.entries() : []) {
      Object.assign(agent, { history: spec.history, showsConfidence: spec.showConfidence });
      if (!hasModel) continue;
      const model = dealt(settings.model, position) ?? rows[position].model;
      if (!model) throw new SettingError([...path, "from"], `${settings.from} gives ${agent.id} no model.`);
      agent.voice = at(path, () => context.voice({ ...settings, model }, agent));
      spec.voices[agent.id] = describeVoice(agent.voice);
    }
    groups.push({ name, members, rule });
    specs[name] = spec;
  }
  return [groups, specs];
}

export async function buildSteps(context: ConditionContext): Promise<[BeforeStep[], ConditionSpec["before"]]> {
  const steps: BeforeStep[] = [];
  const specs: ConditionSpec["before"] = {};
  for (const [id, settings] of Object.entries(context.settings.before)) {
    const [task, taskSpec] = await context.create("task", settings.task, ["before", id, "task"]);
    const agent = { id, role: id, group: id, identity: settings.identity };
    const voice = at(["before", id], () => context.voice(settings, agent));
    steps.push({ agent: { ...agent, voice }, task });
    specs[id] = { task: taskSpec, identity: settings.identity, ...describeVoice(voice) };
  }
  return [steps, specs];
}
