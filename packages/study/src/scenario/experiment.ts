import {
  type Condition,
  canonicalJson,
  InputError,
  type Item,
  itemVariables,
  locatedAt,
  messageOf,
  nameOf,
  type PluginReference,
  type PluginRegistry,
  parseSettings,
  SettingError,
  suggest,
} from "@delibera/core";
import { sum } from "@delibera/stats";
import { checkLimit } from "../files/limits.js";
import { itemsFrom, readItems } from "../files/read-items.js";
import { rowFrom } from "../files/read-rows.js";
import { at } from "./at.js";
import { sizeOf } from "./build-agents.js";
import { type BuiltCondition, buildCondition, type PlannedCondition } from "./build-condition.js";
import { type Cell, cellsOf, settingsOf, writtenAt } from "./factors.js";
import { isFile } from "./find-scenario.js";
import { checkModel } from "./models.js";
import type { Settings } from "./patch.js";
import { ScenarioFiles } from "./scenario-files.js";
import { type ConditionSettings, conditionSchema } from "./schema.js";
import type { ScenarioSource } from "./source.js";

export type { PlannedCondition };

/** A scenario with everything resolved and checked. */
export interface Experiment {
  name: string;
  description?: string;
  seed: number;
  /** What every condition of a study must have in common. */
  design: { factors: string[]; seed: unknown; "--model"?: string };
  /** The settings before the factors are applied, and a digest of each file read, by its path as written. */
  basis: { settings: Settings; files: Settings };
  items: Item[];
  conditions: PlannedCondition[];
  /** Absent when the scenario leaves the choice to the defaults. */
  analyze?: PluginReference[];
  notices: string[];
}

function loadItems(source: ScenarioSource): Item[] {
  const { items } = source.study;
  if (typeof items === "string") {
    const path = at(["items"], () => source.findFile(items));
    if (!isFile(path)) throw new SettingError(["items"], `${path} is a folder. Give a CSV or JSON Lines file.`);
    return readItems(path);
  }
  const error = (index: number, problem: string): Error => new SettingError(["items", index], problem);
  const rows = items.map((record, index) => rowFrom(record, (problem) => error(index, problem)));
  return itemsFrom(rows, { name: (index) => `entry ${index + 1}`, error });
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

/** `--set models.NAME=…` must reach a model that the study calls. */
function checkModelOverrides(source: ScenarioSource, conditions: PlannedCondition[]): void {
  const used = new Set(conditions.flatMap(({ models }) => models.flatMap(({ alias }) => alias ?? [])));
  for (const { path, value } of source.overridden) {
    const [key, name, setting] = path;
    if (key !== "models" || name === undefined) continue;
    if (!used.has(name) && !source.ownModels.includes(name))
      throw new SettingError(path, `the scenario has no model named "${name}". ${suggest(name, source.ownModels)}`);
    const swapsId = setting === "id" || (setting === undefined && typeof value === "string");
    if (swapsId && source.overrides.model)
      throw new SettingError(path, "--model replaces every model, this one too. Give one --set for each instead.");
  }
}

async function checkAnalyzers(
  source: ScenarioSource,
  registry: PluginRegistry,
  conditions: Condition[],
  items: Item[],
): Promise<void> {
  const references = source.study.analyze ?? [];
  for (const [index, reference] of references.entries()) {
    try {
      if (references.map(nameOf).indexOf(nameOf(reference)) < index)
        throw new InputError(`"${nameOf(reference)}" is listed twice. Keep one.`);
      const analyzer = await registry.create(registry.select("analyzer", reference), undefined);
      analyzer.check?.(conditions, items);
    } catch (error) {
      throw locatedAt(["analyze", index], error);
    }
  }
}

function checkFlags({ overrides: { limit, model } }: ScenarioSource, registry: PluginRegistry): void {
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
    throw new InputError(`--limit: expected a whole number, 1 or more, received ${limit}.`);
  try {
    if (model !== undefined) checkModel({ id: model, fallback: [], settings: {} }, registry);
  } catch (error) {
    throw new InputError(`--model: ${messageOf(error)}`);
  }
}

/** From the settings alone, so that a study past a limit is refused before any of it is built. */
function checkSize(conditions: ConditionSettings[], itemCount: number): void {
  const total = (count: (settings: ConditionSettings) => number): number => sum(conditions.map(count));
  const agents = total((settings) => sum(Object.values(settings.agents).map(sizeOf)));
  const prompted = (settings: ConditionSettings): number =>
    sum(Object.values(settings.agents).map((group) => (group.model ? sizeOf(group) : 0)));
  const turns = (settings: ConditionSettings): number =>
    Object.keys(settings.before).length + (settings.rounds + 1) * prompted(settings);
  const fix = "Use fewer items, replicates or levels, or split the study.";
  at(["agents"], () => {
    checkLimit("agents", agents, "all conditions together have", "Split the study.");
    checkLimit("prompted agents", total(prompted), "all conditions together have", "Split the study.");
  });
  at(["replicates"], () => {
    checkLimit("deliberations", itemCount * total(({ replicates }) => replicates), "the study plans", fix);
    checkLimit("calls", itemCount * total((settings) => settings.replicates * turns(settings)), "the study plans", fix);
  });
}

/** A setting that does nothing in every condition is a mistake. In some only, it is a control, and gets a notice. */
function checkIdle(source: ScenarioSource, built: BuiltCondition[], notices: Set<string>): void {
  const isNarrowed = source.overridden.some(({ narrows }) => narrows);
  const errors = new Map(built.flatMap(({ idle }) => idle.map((error) => [error.message, error] as const)));
  for (const [message, error] of errors) {
    const idleIn = built.filter(({ idle }) => idle.some((other) => other.message === message));
    if (idleIn.length === built.length && !isNarrowed) throw error;
    const others = idleIn.length > 1 ? ` and ${idleIn.length - 1} more` : "";
    notices.add(`In condition ${idleIn[0].condition.name}${others}: ${message.split(". ")[0]}.`);
  }
}

/** Resolves and checks a whole scenario. It calls no model. */
export async function loadExperiment(source: ScenarioSource, registry: PluginRegistry): Promise<Experiment> {
  const { limit, model } = source.overrides;
  const notices = new Set<string>(
    model ? [`Every model is replaced by ${model}, with no fallback and no search.`] : [],
  );
  let cell: Cell | undefined;
  let cells: Cell[] = [];
  try {
    checkFlags(source, registry);
    cells = cellsOf(source);
    const settings: ConditionSettings[] = [];
    for (cell of cells) settings.push(parseSettings(conditionSchema, settingsOf(cell, source.settings)));
    cell = undefined;
    const allItems = loadItems(source);
    const items = allItems.slice(0, limit);
    checkSize(settings, items.length);

    const files = new ScenarioFiles(source);
    const surroundings = { source, registry, files, notices, items: allItems, itemVariables: itemVariables(allItems) };
    const built: BuiltCondition[] = [];
    for (cell of cells) built.push(await buildCondition(cell, settings[built.length], surroundings, items));
    cell = undefined;
    files.seal();
    checkIdle(source, built, notices);
    const conditions = markTwins(built.map(({ condition }) => condition));
    const twins = conditions.filter(({ sameAs }) => sameAs);
    if (twins.length > 0) {
      const others = twins.length > 1 ? `, and ${twins.length - 1} more repeat an earlier one` : "";
      notices.add(
        `Condition ${twins[0].name} is the same experiment as ${twins[0].sameAs}${others}. Such twins are never compared.`,
      );
    }
    checkModelOverrides(source, conditions);
    await checkAnalyzers(source, registry, conditions, allItems);
    const { analyze, description } = source.study;
    return {
      ...{ name: source.name, description, items, conditions, analyze },
      seed: conditions[0].protocol.seed,
      design: { factors: Object.keys(conditions[0].levels), seed: source.settings.seed ?? 0, "--model": model },
      basis: { settings: source.settings, files: files.digests },
      notices: [...notices],
    };
  } catch (error) {
    if (!cell || !(error instanceof SettingError)) throw source.explain(error);
    const written = writtenAt(cell, error.path);
    const isParticular = !written && cell !== cells[0] && error.path[0] !== "factors";
    const located = isParticular
      ? new SettingError(error.path, `${error.problem} (In condition ${cell.name}.)`)
      : error;
    throw source.explain(located, written);
  }
}
