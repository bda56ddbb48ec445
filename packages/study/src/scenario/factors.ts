import { SettingError, type SettingPath } from "@delibera/core";
import { applyPatch, overlaps, type Settings } from "./patch.js";
import { conditionSchema, type StudySettings } from "./schema.js";
import type { ScenarioSource } from "./source.js";

export interface Patch {
  path: string[];
  value: unknown;
  /** Where it stands in the scenario. */
  written: SettingPath;
}

interface Level {
  factor: string;
  name: string;
  patches: Patch[];
}

/** One combination of levels. */
export interface Cell {
  name: string;
  levels: Record<string, string>;
  patches: Patch[];
}

const CONDITION_KEYS = Object.keys(conditionSchema.shape);

function levelName(value: unknown): string {
  return (typeof value === "string" ? value : JSON.stringify(value).replace(/["{}[\]]/g, "")).replaceAll("/", "-");
}

function levelsOf(factor: string, definition: StudySettings["factors"][string]): Level[] {
  const at = ["factors", factor];
  const levels = Array.isArray(definition)
    ? definition.map((value, index) => ({
        factor,
        name: levelName(value),
        patches: [{ path: factor.split("."), value, written: [...at, index] }],
      }))
    : Object.entries(definition).map(([name, patches]) => ({
        factor,
        name,
        patches: Object.entries(patches ?? {}).map(([path, value]) => ({
          path: path.split("."),
          value,
          written: [...at, name, path],
        })),
      }));
  if (levels.length === 0) throw new SettingError(at, "give the factor at least one level.");
  for (const [index, { name, patches }] of levels.entries()) {
    if (!/^[^/\p{Cc}]+$/u.test(name))
      throw new SettingError([...at, name], "a level's name may not be empty or hold a slash.");
    if (levels.findIndex((level) => level.name === name) < index)
      throw new SettingError(at, `the level "${name}" is given twice.`);
    const foreign = patches.find(({ path }) => !CONDITION_KEYS.includes(path[0]));
    if (foreign)
      throw new SettingError(
        foreign.written,
        `a factor cannot set "${foreign.path[0]}". It may set: ${CONDITION_KEYS.join(", ")}.`,
      );
  }
  return levels;
}

/** A later patch would silently undo an earlier one, and the results would not be what their names say. */
function checkOverlaps(factors: Level[][], overridden: ScenarioSource["overridden"]): void {
  const patches = factors.flat().flatMap(({ factor, patches }) => patches.map((patch) => ({ ...patch, factor })));
  for (const [index, patch] of patches.entries()) {
    const rival = patches
      .slice(0, index)
      .find((other) => other.factor !== patch.factor && overlaps(other.path, patch.path));
    if (rival)
      throw new SettingError(
        patch.written,
        `the factor "${rival.factor}" sets ${rival.path.join(".")} too. Give each setting to one factor.`,
      );
    const undone = overridden.find(({ path }) => path.length >= patch.path.length && overlaps(path, patch.path));
    if (undone)
      throw new SettingError(
        undone.path,
        `the factor "${patch.factor}" sets this, and would undo the change. Change the factor instead.`,
      );
  }
}

export function cellsOf(source: ScenarioSource): Cell[] {
  const factors = Object.entries(source.study.factors).map(([factor, definition]) => levelsOf(factor, definition));
  checkOverlaps(factors, source.overridden);
  const combinations = factors.reduce<Level[][]>(
    (heads, levels) => heads.flatMap((head) => levels.map((level) => [...head, level])),
    [[]],
  );
  return combinations.map((levels) => ({
    name: levels.map(({ name }) => name).join("/") || "default",
    levels: Object.fromEntries(levels.map(({ factor, name }) => [factor, name])),
    patches: levels.flatMap(({ patches }) => patches),
  }));
}

/** The scenario's condition settings with a cell's patches applied, not yet validated. */
export function settingsOf(cell: Cell, scenario: Settings): Settings {
  const base = Object.fromEntries(Object.entries(scenario).filter(([key]) => CONDITION_KEYS.includes(key)));
  return cell.patches.reduce((settings, { path, value, written }) => {
    try {
      return applyPatch(settings, path, value);
    } catch (error) {
      throw error instanceof SettingError ? new SettingError(written, error.problem) : error;
    }
  }, base);
}

/** Where a cell's own patch wrote the setting at `path`, if one did. */
export function writtenAt(cell: Cell, path: SettingPath): SettingPath | undefined {
  const patch = cell.patches.find(
    (candidate) => candidate.path.length <= path.length && overlaps(candidate.path, path),
  );
  const inner = patch ?? cell.patches.find((candidate) => path.length > 1 && overlaps(candidate.path, path));
  return inner && [...inner.written, ...path.slice(inner.path.length)];
}
