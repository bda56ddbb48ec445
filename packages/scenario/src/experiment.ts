import {
  type Condition,
  fingerprintOf,
  type Item,
  itemVariables,
  nothingToMeasure,
  type PluginReference,
  type PluginRegistry,
  parseSettings,
  SettingError,
  seriesNames,
} from "@delibera/core";
import { checkAnalyzers, withScoreReaders } from "./analyzers.js";
import { type BuiltCondition, buildCondition, type PlannedCondition } from "./build-condition.js";
import { buildScorers, type PlannedScorer } from "./build-scorers.js";
import { checkFlags, checkIdle, checkModelOverrides, checkSize } from "./check-study.js";
import { describeItems } from "./describe-items.js";
import { type Cell, cellsOf, settingsOf, writtenAt } from "./factors.js";
import { loadItems } from "./load-items.js";
import type { Settings } from "./patch.js";
import { ScenarioFiles } from "./scenario-files.js";
import { type ConditionSettings, conditionSchema } from "./schema.js";
import { settleSizes } from "./settle-sizes.js";
import type { ScenarioSource } from "./source.js";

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
  /** Reads the items again with `items.asWritten`, which is how a study may have stored them. */
  readAsWritten(): Promise<Item[]>;
  conditions: PlannedCondition[];
  scorers: PlannedScorer[];
  /** In a stage of a study that runs until it is decided: how many of the first items each condition has. */
  sizes?: ReadonlyMap<string, number>;
  /** Absent when the scenario leaves the choice to the defaults. */
  analyze?: PluginReference[];
  notices: string[];
}

/** Marks each condition that resolves to the same experiment as an earlier one, and so shares all its calls. */
export function markDuplicates<Entry extends Condition>(conditions: Entry[]): Entry[] {
  const firstWith = new Map<string, string>();
  return conditions.map((condition) => {
    if (!condition.spec || condition.spec.pairing === "independent") return condition;
    const fingerprint = fingerprintOf(condition.spec);
    const sameAs = firstWith.get(fingerprint);
    if (sameAs === undefined) firstWith.set(fingerprint, condition.name);
    return { ...condition, sameAs };
  });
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
    const files = new ScenarioFiles(source);
    for (cell of cells) {
      const written = settingsOf(cell, source.settings);
      settings.push(parseSettings(conditionSchema, written));
      await settleSizes(settings[settings.length - 1], written, files);
    }
    cell = undefined;
    const loaded = await loadItems(source, settings, registry);
    const allItems = loaded.all;
    const items = loaded.chosen.slice(0, limit);
    checkSize(settings, items.length);

    const surroundings = {
      source,
      registry,
      files,
      notices,
      items: allItems,
      itemVariables: itemVariables(allItems),
      itemUse: { expects: loaded.expects },
    };
    const built: BuiltCondition[] = [];
    for (cell of cells) built.push(await buildCondition(cell, settings[built.length], surroundings, items));
    cell = undefined;
    checkIdle(source, built, notices);
    const conditions = markDuplicates(built.map(({ condition }) => condition));
    // Taken before a scorer reads its files, which may change freely.
    const basis = { settings: source.settings, files: { ...files.digests } };
    const scorers = await buildScorers(conditions, settings, surroundings, items);
    files.seal();
    const unmeasured = nothingToMeasure(conditions);
    if (unmeasured) notices.add(unmeasured);
    const duplicates = conditions.filter(({ sameAs }) => sameAs);
    if (duplicates.length > 0) {
      const others = duplicates.length > 1 ? `, and ${duplicates.length - 1} more repeat an earlier one` : "";
      notices.add(
        `Condition ${duplicates[0].name} is the same experiment as ${duplicates[0].sameAs}${others}. Such duplicates are never compared.`,
      );
    }
    checkModelOverrides(source, [...conditions, ...scorers]);
    const protocols = conditions.map(({ protocol }) => protocol);
    for (const notice of describeItems(loaded, protocols)) notices.add(notice);
    const { analyze, description } = source.study;
    const series = [...new Set(conditions.flatMap(seriesNames))];
    await checkAnalyzers(analyze ?? [], registry, { conditions, items: allItems, series }, (index) => [
      "analyze",
      index,
    ]);
    return {
      name: source.name,
      description,
      items,
      conditions,
      scorers,
      analyze: analyze && withScoreReaders(analyze, registry, Object.keys(source.study.score)),
      readAsWritten: async () => (await loadItems(source, settings, registry, { asWritten: true })).all,
      seed: conditions[0].protocol.seed,
      design: { factors: Object.keys(conditions[0].levels), seed: source.settings.seed ?? 0, "--model": model },
      basis,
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
