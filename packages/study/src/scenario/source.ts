import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { InputError, parseSettings, SettingError, type SettingPath, suggest } from "@delibera/core";
import { applyPatch, isMap, overlaps, type Settings, splitPath } from "./patch.js";
import { type Scenario, type StudySettings, scenarioKeys, studySchema } from "./schema.js";
import { readYaml, type YamlFile } from "./yaml-file.js";

/** Changes to a scenario, as the command line gives them. */
export interface Overrides {
  /** An items file to use instead of the scenario's. */
  items?: string;
  /** Replaces every model, and drops fallbacks and search. */
  model?: string;
  /** Takes the first so many items. */
  limit?: number;
  /** Replicates. */
  repeat?: number;
  seed?: number;
  /** Values by dotted path. */
  set?: Record<string, unknown>;
}

/** In a scenario that extends another, these merge entry by entry, and null removes one. Other keys replace. */
const MERGED_KEYS = new Set(["models", "before", "agents", "channels", "anonymize", "factors"]);

function extend(base: Settings, own: Settings): Settings {
  let merged: Settings = { ...base, name: undefined, description: undefined };
  for (const [key, value] of Object.entries(own)) {
    if (!MERGED_KEYS.has(key) || !isMap(value)) merged = applyPatch(merged, [key], value);
    else {
      for (const [name, entry] of Object.entries(value)) {
        merged = applyPatch(merged, [key, name], entry);
        if (entry === null) delete (merged[key] as Settings)[name];
      }
    }
  }
  return merged;
}

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

export function bundledScenarios(folder: string): string[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith(".yaml"))
    .map((file) => basename(file, ".yaml"));
}

function findScenario(nameOrPath: string, from: string, bundledFolder: string): string {
  const name = basename(nameOrPath, ".yaml");
  const isBundledName = [".", "scenarios"].includes(dirname(nameOrPath));
  const candidates = [
    resolve(from, nameOrPath),
    resolve(from, `${nameOrPath}.yaml`),
    ...(isBundledName ? [join(bundledFolder, `${name}.yaml`)] : []),
  ];
  const found = candidates.find(isFile);
  if (found) return found;
  throw new InputError(
    `There is no scenario file "${nameOrPath}", and none is bundled under that name. ${suggest(name, bundledScenarios(bundledFolder))}`,
  );
}

/** A scenario's settings with what it extends and what overrides it, and the way back from a setting to its line. */
export class ScenarioSource {
  readonly name: string;
  readonly settings: Settings;
  readonly study: StudySettings;
  /** The names under `models`, before any override. */
  readonly ownModels: string[];
  /** The paths that overrides set, each with the flag that did. */
  readonly overridden: { path: string[]; flag: string }[] = [];
  /** The scenario's own file first, then those it extends. */
  readonly #files: YamlFile[] = [];
  readonly #folders: string[] = [];

  constructor(
    scenario: string | Partial<Scenario>,
    readonly overrides: Overrides,
    private readonly bundledFolder: string,
  ) {
    try {
      if (typeof scenario !== "string") this.#folders.push(process.cwd());
      const own =
        typeof scenario === "string" ? this.#read(scenario, process.cwd()) : this.#withBase(scenario, process.cwd());
      this.ownModels = Object.keys(own.models ?? {});
      this.settings = this.#withOverrides(own);
      // Keys are checked here, ahead of the factors; values once the factors have been applied.
      parseSettings(scenarioKeys, this.settings);
      this.study = parseSettings(studySchema, this.settings);
    } catch (error) {
      throw this.explain(error);
    }
    const path = this.#files[0]?.path;
    this.name = this.study.name ?? (typeof scenario === "string" ? basename(path, extname(path)) : "study");
  }

  /** Looks beside the scenario, then beside those it extends, then in the working folder for a path given by flag. */
  findFile(path: string): string {
    const isOverride = JSON.stringify(this.overrides.set ?? {}).includes(JSON.stringify(path));
    const candidates = [...(isOverride ? [process.cwd()] : []), ...this.#folders].map((folder) =>
      resolve(folder, path),
    );
    const found = candidates.find((candidate) => existsSync(candidate));
    if (!found) throw new InputError(`there is no file ${candidates[0]}. Paths are relative to the scenario.`);
    return found;
  }

  /** Turns a `SettingError` into a message that starts with its file and line. `written` is where a factor set it. */
  explain(error: unknown, written?: SettingPath): unknown {
    if (!(error instanceof SettingError)) return error;
    const path = written ?? error.path;
    const flag = this.overridden.findLast(
      (entry) => entry.path.length <= path.length + 1 && path.length > 0 && overlaps(entry.path, path),
    )?.flag;
    const places = this.#files.map((file) => ({ file, ...file.find(path) }));
    const deepest = places.find(({ depth }) => depth === Math.max(...places.map((place) => place.depth)));
    const shown = deepest && relative(process.cwd(), deepest.file.path);
    const place =
      flag ?? (deepest ? `${shown?.startsWith("..") ? deepest.file.path : shown}:${deepest.line}` : "scenario");
    return new InputError(`${place}: ${error.message}`);
  }

  #read(nameOrPath: string, from: string): Settings {
    const path = findScenario(nameOrPath, from, this.bundledFolder);
    if (this.#files.some((file) => file.path === path)) throw new SettingError(["extends"], `${path} extends itself.`);
    const file = readYaml(path);
    this.#files.push(file);
    this.#folders.push(dirname(path));
    return this.#withBase(file.settings, dirname(path));
  }

  #withBase(own: Settings, folder: string): Settings {
    return typeof own.extends === "string" ? extend(this.#read(own.extends, folder), own) : own;
  }

  #withOverrides(settings: Settings): Settings {
    const { set = {}, repeat, seed, items } = this.overrides;
    const changes: [flag: string, path: string, value: unknown][] = [
      ...Object.entries(set).map(([path, value]): [string, string, unknown] => ["--set", path, value]),
      ["--repeat", "replicates", repeat],
      ["--seed", "seed", seed],
      ["--items", "items", items && resolve(items)],
    ];
    return changes.reduce((current, [flag, dotted, value]) => {
      if (value === undefined) return current;
      const path = splitPath(dotted, value);
      this.overridden.push({ path, flag });
      return applyPatch(current, path, value);
    }, settings);
  }
}
