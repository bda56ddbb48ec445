import {
  type Analysis,
  type Analyzer,
  type Condition,
  InputError,
  type Item,
  locatedAt,
  type Need,
  nameOf,
  PluginError,
  type PluginReference,
  type PluginRegistry,
  type Results,
  type SettingPath,
  type StudyData,
} from "@delibera/core";
import { at } from "./scenario/at.js";

const NEEDS: Record<Need, string> = {
  trajectories: "trajectories",
  decisions: "a supervisor's decisions",
  outcomes: "the outcome of each turn",
  usage: "token usage",
  prompts: "the prompts that were sent",
};

/** NaN would print as a number, and turn into null with no reason in JSON. */
function checkNumbers(analyzer: string, { tables }: Analysis): void {
  for (const { name, rows } of tables) {
    for (const row of rows) {
      for (const column in row) {
        const value = row[column];
        if (typeof value !== "number" || Number.isFinite(value)) continue;
        throw new PluginError(
          `The analyzer "${analyzer}" put ${value} in ${name}.${column}. An undetermined value must be null.`,
        );
      }
    }
  }
}

/** A wrong name or option is refused before any analyzer has spent its time. `placeOf` says where an entry is written. */
export async function createAnalyzers(
  references: readonly PluginReference[],
  registry: PluginRegistry,
  conditions: readonly Condition[],
  items?: readonly Item[],
  placeOf: (index: number) => SettingPath = () => [],
): Promise<Map<string, Analyzer>> {
  const analyzers = new Map<string, Analyzer>();
  for (const [index, reference] of references.entries()) {
    const name = nameOf(reference);
    try {
      if (analyzers.has(name)) throw new InputError(`the analyzer "${name}" is listed twice. Keep one.`);
      const analyzer = await registry.create(registry.select("analyzer", reference), undefined);
      at([name], () => analyzer.check?.(conditions, items));
      analyzers.set(name, analyzer);
    } catch (error) {
      throw locatedAt(placeOf(index), error);
    }
  }
  return analyzers;
}

/** Runs the analyzers in order. One that needs what the data lack is skipped, with the reason. */
export async function runAnalyzers(
  data: StudyData,
  references: readonly PluginReference[],
  registry: PluginRegistry,
): Promise<Results> {
  const results: Results = {
    name: data.name,
    simulated: data.simulated,
    tables: [],
    figures: [],
    findings: [],
    skipped: [],
  };
  for (const [name, analyzer] of await createAnalyzers(references, registry, data.conditions)) {
    const lacking = analyzer.needs.filter((need) => !data.has.includes(need));
    if (lacking.length > 0) {
      results.skipped.push({
        analyzer: name,
        reason: `it needs ${lacking.map((need) => NEEDS[need]).join(" and ")}, which a trajectory file does not hold`,
      });
      continue;
    }
    const analysis = await analyzer.analyze(data);
    checkNumbers(name, analysis);
    const taken = analysis.tables.find((table) => results.tables.some((other) => other.name === table.name));
    if (taken) throw new PluginError(`The analyzer "${name}" made a second table named "${taken.name}".`);
    results.tables.push(...analysis.tables.map((table) => ({ ...table, analyzer: name })));
    results.figures.push(...(analysis.figures ?? []));
    results.findings.push(...(analysis.findings ?? []));
  }
  return results;
}
