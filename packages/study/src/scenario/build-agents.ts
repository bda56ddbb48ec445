import { type Agent, type BeforeStep, type Group, InputError, SettingError, SUPERVISOR } from "@delibera/core";
import { at, type ConditionContext, describeVoice } from "./condition-context.js";
import type { Settings } from "./patch.js";

/** Entry `index` of a list that is dealt out in order and repeats. */
function dealt(values: string | string[] | undefined, index: number): string | undefined {
  return Array.isArray(values) ? values[index % values.length] : values;
}

function readPersonas(path: string, context: ConditionContext): string[] {
  const entries = /\.(txt|md)$/i.test(path)
    ? context.readText(path).split("\n")
    : context.readRows(path).map((row) => String(row.persona ?? row.text ?? ""));
  const personas = entries.map((entry) => entry.trim()).filter(Boolean);
  if (personas.length === 0)
    throw new InputError(`${path} holds no personas. Give one per line, or a \`persona\` column.`);
  return personas;
}

function checkNames({ settings, agents }: ConditionContext): void {
  const taken = new Set([SUPERVISOR]);
  const claim = (name: string, path: string[]): void => {
    if (taken.has(name))
      throw new SettingError(
        path,
        `the name "${name}" is taken. Steps, groups, agents and the supervisor each need their own.`,
      );
    taken.add(name);
  };
  for (const name of Object.keys(settings.before)) claim(name, ["before", name]);
  for (const name of Object.keys(settings.agents)) claim(name, ["agents", name]);
  for (const { id, group } of agents) {
    const isSoleAgent = id === group && (settings.agents[group].ids?.length ?? 1) === 1;
    if (!isSoleAgent) claim(id, ["agents", group, "ids"]);
  }
}

/** Lists the agents of every group, without their voices. Plugins need the list before anything else is built. */
export function listAgents(context: ConditionContext): void {
  context.agents = Object.entries(context.settings.agents).flatMap(([group, { ids, count, identity, personas }]) => {
    if (ids && count) throw new SettingError(["agents", group, "count"], "give `ids` or `count`, not both.");
    const texts =
      personas === undefined ? undefined : at(["agents", group, "personas"], () => readPersonas(personas, context));
    const names = ids ?? (count ? Array.from({ length: count }, (_, index) => `${group}-${index + 1}`) : [group]);
    return names.map(
      (id, index): Agent => ({ id, role: id, group, identity: dealt(identity, index), persona: dealt(texts, index) }),
    );
  });
  checkNames(context);
}

export async function buildGroups(context: ConditionContext): Promise<[Group[], Settings]> {
  const groups: Group[] = [];
  const resolved: Settings = {};
  for (const [name, settings] of Object.entries(context.settings.agents)) {
    const path = ["agents", name];
    const members = Int32Array.from(context.select(name));
    const [rule, resolvedRule] = await context.create("rule", settings.rule, [...path, "rule"]);
    const voiceKey = (["model", "prompt", "template", "temperature", "personas"] as const).find(
      (key) => settings[key] !== undefined,
    );
    if ("begin" in rule && voiceKey)
      throw new SettingError(
        [...path, voiceKey],
        "this group's rule asks no model, so the setting would do nothing. Remove it.",
      );
    if ("speak" in rule && rule.needsModel && !settings.model)
      throw new SettingError([...path, "model"], "is missing. Give the group a model, or a `rule` that needs none.");
    const voices: Settings = {};
    for (const [position, member] of settings.model ? members.entries() : []) {
      const agent = context.agents[member];
      agent.voice = at(path, () =>
        context.voice({ ...settings, model: dealt(settings.model, position) as string }, agent),
      );
      voices[agent.id] = describeVoice(agent.voice);
    }
    groups.push({ name, members, rule });
    const { ids, count, identity, personas } = settings;
    resolved[name] = { ids, count, identity, personas, rule: resolvedRule, voices };
  }
  return [groups, resolved];
}

export async function buildSteps(context: ConditionContext): Promise<[BeforeStep[], Settings]> {
  const steps: BeforeStep[] = [];
  const resolved: Settings = {};
  for (const [id, settings] of Object.entries(context.settings.before)) {
    const [task, resolvedTask] = await context.create("task", settings.task, ["before", id, "task"]);
    const agent = { id, role: id, group: id, identity: settings.identity };
    const voice = at(["before", id], () => context.voice(settings, agent));
    steps.push({ agent: { ...agent, voice }, task });
    resolved[id] = { task: resolvedTask, identity: settings.identity, ...describeVoice(voice) };
  }
  return [steps, resolved];
}
