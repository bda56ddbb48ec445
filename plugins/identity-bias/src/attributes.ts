import { type Condition, type Item, type Row, SettingError, type SettingPath, suggest } from "@delibera/core";
import { groupBy, naturalOrder, type Unit } from "@delibera/stats";
import type { Comparison } from "./comparison.js";
import type { Observation, Observations, Signal } from "./observation.js";
import type { Sample } from "./sample.js";

/** The paper's words for ours. A column of that very name comes first. */
const SYNONYMS: Record<string, string> = { role: "agent", statement: "item" };
const BUILT_IN = ["item", "replicate", "agent", "dimension", ...Object.keys(SYNONYMS)];
/** A study knows these of each agent. */
const OF_AGENTS = ["group", "model"];
const DEFAULT_GROUPINGS = ["category", "dimension", "agent"];
/** An attribute with more values than this is broken down only on request. */
const MOST_DEFAULT_LEVELS = 12;
export const NO_VALUE = "(none)";

/** An attribute's value for a whole run, or the way to read it from each signal. */
function readerOf(run: Observation, attribute: string): string | ((signal: Signal) => string) {
  const name = attribute.toLowerCase();
  const own = <Value>(values: Record<string, Value>): Value | undefined =>
    Object.entries(values).find(([key]) => key.toLowerCase() === name)?.[1];
  if (name === "item" || name === "replicate") return run[name];
  if (name === "agent") return ({ agent }) => run.agents[agent];
  if (name === "dimension") return ({ dimension }) => run.dimensions[dimension];
  const perAgent = own(run.agentAttributes);
  if (perAgent) return ({ agent }) => perAgent[agent] || NO_VALUE;
  return own(run.attributes) || (Object.hasOwn(SYNONYMS, name) ? readerOf(run, SYNONYMS[name]) : NO_VALUE);
}

export function isOfWholeRuns(observations: Observations, attributes: readonly string[]): boolean {
  return [...observations.values()].every((runs) =>
    runs.every((run) => attributes.every((name) => typeof readerOf(run, name) === "string")),
  );
}

type Part = [level: string, run: Observation];

/** A run is in several contrasts and tables, so its parts are kept, by the attributes that divided it. */
const knownParts = new WeakMap<Observation, Map<string, Part[]>>();

function divide(run: Observation, attributes: readonly string[]): Part[] {
  const readers = attributes.map((name) => readerOf(run, name));
  if (readers.every((reader) => typeof reader === "string")) return [[readers.join("/"), run]];
  const levelOf = (signal: Signal): string =>
    readers.map((reader) => (typeof reader === "string" ? reader : reader(signal))).join("/");
  const [kept, lost] = [run.signals, run.lostSignals].map((signals) => groupBy(signals, levelOf));
  return [...new Set([...kept.keys(), ...lost.keys()])].map((level) => [
    level,
    { ...run, signals: kept.get(level) ?? [], lostSignals: lost.get(level) ?? [] },
  ]);
}

/** Divides runs by the attributes' values, joined by `/`. A run whose signals differ in them is itself divided. */
export function split(runs: readonly Observation[], attributes: readonly string[]): Map<string, Observation[]> {
  const key = JSON.stringify(attributes);
  const levels = new Map<string, Observation[]>();
  for (const run of runs) {
    const known = knownParts.get(run) ?? new Map<string, Part[]>();
    const parts = known.get(key) ?? divide(run, attributes);
    knownParts.set(run, known.set(key, parts));
    for (const [level, part] of parts) {
      if (!levels.has(level)) levels.set(level, []);
      levels.get(level)?.push(part);
    }
  }
  return new Map([...levels].sort(([a], [b]) => naturalOrder(a, b)));
}

export function splitComparison(comparison: Comparison, attributes: readonly string[]): Map<string, Comparison> {
  const { sample, unmatched } = comparison;
  const partsOf = (whole: Sample) => whole.map(({ runs }) => split(runs, attributes));
  const [ofSample, ofUnmatched] = [partsOf(sample), unmatched && partsOf(unmatched)];
  const at = (terms: Map<string, Observation[]>[], level: string): Sample =>
    sample.map(({ weight }, term) => ({ weight, runs: terms[term].get(level) ?? [] }));
  const levels = new Set(ofSample.flatMap((parts) => [...parts.keys()]));
  return new Map(
    [...levels].map((level) => [
      level,
      { ...comparison, sample: at(ofSample, level), unmatched: ofUnmatched && at(ofUnmatched, level) },
    ]),
  );
}

export function unitFor(attributes: readonly string[]): Unit {
  return attributes.some((name) => ["item", "statement"].includes(name.toLowerCase())) ? "replicate" : "item";
}

/** One row for each grouping, condition and level. */
export function rowsBy(
  observations: Observations,
  groupings: readonly string[][],
  describe: (runs: readonly Observation[], unit: Unit) => Row,
): Row[] {
  return groupings.flatMap((attributes) =>
    [...observations].flatMap(([condition, all]) =>
      [...split(all, attributes)].map(([level, runs]) => ({
        condition,
        by: attributes.join("/"),
        level,
        ...describe(runs, unitFor(attributes)),
      })),
    ),
  );
}

/** The attributes that a study of these conditions and items will have. */
export function plannedAttributes(conditions: readonly Condition[], items: readonly Item[]): string[] {
  const records = [...conditions.map(({ levels }) => levels), ...items.map(({ fields }) => fields)];
  return [...(items.length > 0 ? OF_AGENTS : []), ...new Set(records.flatMap(Object.keys))];
}

export function observedAttributes(observations: Observations): string[] {
  const runs = [...observations.values()].flat();
  return [...new Set(runs.flatMap((run) => [...Object.keys(run.attributes), ...Object.keys(run.agentAttributes)]))];
}

export function checkAttributes(names: readonly string[], others: readonly string[], path: SettingPath): void {
  const known = [...new Set([...BUILT_IN, ...others])];
  const stray = names.find((name) => !known.some((other) => other.toLowerCase() === name.toLowerCase()));
  if (stray !== undefined) throw new SettingError(path, `there is no attribute "${stray}". ${suggest(stray, known)}`);
}

/** Those of category, dimension and agent that have several values, but not very many. */
export function defaultGroupings(observations: Observations): string[][] {
  const runs = [...observations.values()].flat();
  return DEFAULT_GROUPINGS.flatMap((name) => {
    const levels = new Set<string>();
    for (const run of runs) {
      const reader = readerOf(run, name);
      for (const level of typeof reader === "string" ? [reader] : run.signals.map(reader)) levels.add(level);
      if (levels.size > MOST_DEFAULT_LEVELS) return [];
    }
    return levels.size > 1 ? [[name]] : [];
  });
}
