import {
  type Analyzer,
  type Condition,
  canonicalJson,
  InputError,
  type Item,
  locatedAt,
  type Model,
  messageOf,
  type PluginReference,
  type PluginRegistry,
  type Protocol,
  parseSettings,
  SettingError,
  suggest,
} from "@delibera/core";
import { itemsFrom, readItems } from "../files/read-items.js";
import { buildGroups, buildSteps, listAgents } from "./build-agents.js";
import { buildAnonymizers, buildChannels } from "./build-channels.js";
import { at, ConditionContext, type Surroundings } from "./condition-context.js";
import { type Cell, cellsOf, settingsOf, writtenAt } from "./factors.js";
import { checkModel } from "./models.js";
import type { Settings } from "./patch.js";
import { conditionSchema } from "./schema.js";
import type { ScenarioSource } from "./source.js";

export interface PlannedCondition extends Condition {
  resolved: Settings;
  protocol: Protocol;
  replicates: number;
  /** Every model that it may call. */
  models: Model[];
}

/** A scenario with everything resolved and checked. */
export interface Experiment {
  name: string;
  description?: string;
  seed: number;
  /** What every condition of a study must have in common. */
  design: { factors: string[]; seed: unknown; "--model"?: string };
  items: Item[];
  conditions: PlannedCondition[];
  /** Absent when the scenario leaves the choice to the defaults. */
  analyze?: PluginReference[];
  notices: string[];
}

function loadItems(source: ScenarioSource): Item[] {
  const { items } = source.study;
  if (typeof items === "string") return readItems(at(["items"], () => source.findFile(items)));
  const rows = items.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([name, value]) => [
        name.toLowerCase(),
        Array.isArray(value) ? value.map(String) : String(value),
      ]),
    ),
  );
  return at(["items"], () => itemsFrom(rows, "the list"));
}

async function buildCondition(cell: Cell, surroundings: Surroundings, items: Item[]): Promise<PlannedCondition> {
  const settings = parseSettings(conditionSchema, settingsOf(cell, surroundings.source.settings));
  const context = new ConditionContext(settings, surroundings);
  listAgents(context);
  const [task, resolvedTask] = await context.create("task", settings.task, ["task"]);
  const [before, resolvedSteps] = await buildSteps(context);
  const [groups, resolvedGroups] = await buildGroups(context);
  const [channels, resolvedChannels] = await buildChannels(context);
  const [anonymizers, resolvedAnonymizers] = await buildAnonymizers(context, channels);
  const [schedule, resolvedSchedule] = await context.create("schedule", settings.schedule, ["schedule"]);
  const [supervisor, resolvedSupervisor] = settings.supervisor
    ? await context.create("supervisor", settings.supervisor, ["supervisor"])
    : [];
  for (const item of items) {
    at(["task"], () => task.ask(item));
    for (const step of before) at(["before", step.agent.id, "task"], () => step.task.ask(item));
  }

  const { seed, pairing, rounds, memory, reasks, replicates } = settings;
  const { agents, files, models } = context;
  return {
    name: cell.name,
    levels: cell.levels,
    hides: Object.fromEntries(
      [...anonymizers].map(([channel, chain]) => [channel, [...new Set(chain.flatMap(({ hides }) => hides))]]),
    ),
    planned: items.length * replicates,
    replicates,
    models: models.used,
    protocol: {
      ...{
        condition: cell.name,
        seed,
        pairing,
        rounds,
        reasks,
        memory: memory === "all" ? Number.POSITIVE_INFINITY : memory,
      },
      ...{ task, before, agents, groups, channels, anonymizers, schedule, supervisor },
    },
    // Through JSON, so that it compares equal to what a study stored.
    resolved: JSON.parse(
      JSON.stringify({
        ...{ seed, pairing, rounds, memory, reasks, files },
        task: resolvedTask,
        before: resolvedSteps,
        agents: resolvedGroups,
        channels: resolvedChannels,
        anonymize: resolvedAnonymizers,
        schedule: resolvedSchedule,
        supervisor: resolvedSupervisor,
        // Maps compare equal in any order, but the order of these shapes the graph and the prompts.
        order: [...Object.keys(resolvedSteps), ...Object.keys(resolvedGroups), ...Object.keys(resolvedChannels)],
      }),
    ),
  };
}

/** Marks each condition that resolves to the same experiment as an earlier one, and so shares all its calls. */
export function markTwins<Entry extends Condition>(conditions: Entry[]): Entry[] {
  const firstWith = new Map<string, string>();
  return conditions.map((condition) => {
    if (condition.resolved?.pairing === "independent") return condition;
    const fingerprint = canonicalJson(condition.resolved);
    const sameAs = firstWith.get(fingerprint);
    if (sameAs === undefined) firstWith.set(fingerprint, condition.name);
    return { ...condition, sameAs };
  });
}

/** A misspelt name in `--set models.NAME=…` would add a model that nothing uses, and leave the real one in place. */
function checkModelOverrides(source: ScenarioSource, conditions: PlannedCondition[]): void {
  const used = new Set(conditions.flatMap(({ models }) => models.flatMap(({ alias }) => alias ?? [])));
  for (const { path } of source.overridden) {
    const [key, name] = path;
    if (key === "models" && name !== undefined && !used.has(name) && !source.ownModels.includes(name)) {
      throw new SettingError(path, `the scenario has no model named "${name}". ${suggest(name, source.ownModels)}`);
    }
  }
}

async function checkAnalyzers(
  references: PluginReference[],
  registry: PluginRegistry,
  conditions: Condition[],
): Promise<void> {
  for (const [index, reference] of references.entries()) {
    try {
      const analyzer: Analyzer = await registry.create(registry.select("analyzer", reference), undefined);
      analyzer.check?.(conditions);
    } catch (error) {
      throw locatedAt(["analyze", index], error);
    }
  }
}

function checkReplacement(id: string, registry: PluginRegistry): void {
  try {
    checkModel({ id, fallback: [], settings: {} }, registry);
  } catch (error) {
    throw new InputError(`--model: expected provider/model, but found an ${messageOf(error)}`);
  }
}

/** Resolves and checks a whole scenario. It calls no model. */
export async function loadExperiment(source: ScenarioSource, registry: PluginRegistry): Promise<Experiment> {
  const { limit, model } = source.overrides;
  const notices = new Set<string>();
  let cell: Cell | undefined;
  try {
    if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
      throw new InputError(`--limit: expected a whole number, 1 or more, received ${limit}.`);
    if (model !== undefined) {
      checkReplacement(model, registry);
      notices.add(`Every model is replaced by ${model}, with no fallback and no search.`);
    }
    const allItems = loadItems(source);
    const items = allItems.slice(0, limit);
    const built: PlannedCondition[] = [];
    for (cell of cellsOf(source))
      built.push(await buildCondition(cell, { source, registry, items: allItems, notices }, items));
    cell = undefined;
    const conditions = markTwins(built);
    checkModelOverrides(source, conditions);
    const { analyze, description } = source.study;
    await checkAnalyzers(analyze ?? [], registry, conditions);
    const design = { factors: Object.keys(conditions[0].levels), seed: source.settings.seed ?? 0, "--model": model };
    return {
      name: source.name,
      description,
      design,
      seed: conditions[0].protocol.seed,
      items,
      conditions,
      analyze,
      notices: [...notices],
    };
  } catch (error) {
    throw source.explain(error, cell && error instanceof SettingError ? writtenAt(cell, error.path) : undefined);
  }
}
