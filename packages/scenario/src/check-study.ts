import { InputError, messageOf, type PluginRegistry, SettingError, suggest } from "@delibera/core";
import { checkLimit } from "@delibera/files";
import { sum } from "@delibera/stats";
import { at } from "./at.js";
import { sizeOf } from "./build-agents.js";
import type { BuiltCondition, PlannedCondition } from "./build-condition.js";
import { checkModel } from "./models.js";
import type { ConditionSettings } from "./schema.js";
import type { ScenarioSource } from "./source.js";

/** `--set models.NAME=…` must reach a model that the study calls. */
export function checkModelOverrides(source: ScenarioSource, askers: Pick<PlannedCondition, "models">[]): void {
  const used = new Set(askers.flatMap(({ models }) => models.flatMap(({ alias }) => alias ?? [])));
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

export function checkFlags({ overrides: { limit, model } }: ScenarioSource, registry: PluginRegistry): void {
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0))
    throw new InputError(`--limit: expected a whole number, 1 or more, received ${limit}.`);
  try {
    if (model !== undefined) checkModel({ id: model, fallback: [], settings: {} }, registry);
  } catch (error) {
    throw new InputError(`--model: ${messageOf(error)}`);
  }
}

/** From the settings alone, so that a study past a limit is refused before any of it is built. */
export function checkSize(conditions: ConditionSettings[], itemCount: number): void {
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
export function checkIdle(source: ScenarioSource, built: BuiltCondition[], notices: Set<string>): void {
  const errors = new Map(built.flatMap(({ idle }) => idle.map((error) => [error.message, error] as const)));
  for (const [message, error] of errors) {
    const idleIn = built.filter(({ idle }) => idle.some((other) => other.message === message));
    if (idleIn.length === built.length && !source.isNarrowed) throw error;
    const others = idleIn.length > 1 ? ` and ${idleIn.length - 1} more` : "";
    notices.add(`In condition ${idleIn[0].condition.name}${others}: ${message.split(". ")[0]}.`);
  }
}
