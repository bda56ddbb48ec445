import { existsSync, readFileSync } from "node:fs";
import { dirname, parse, resolve } from "node:path";
import { InputError, locatedAt, parseSettings, SettingError, type SettingPath } from "@delibera/core";
import { checkShape, isRecord } from "@delibera/files";
import { checkKeys } from "./check-keys.js";
import { extend } from "./extend.js";
import { findScenario, isFile } from "./find-scenario.js";
import { applyPatch, contains, picksLevels, SECTIONS, type Settings, splitPath, valueAt } from "./patch.js";
import { type Scenario, type StudySettings, studySchema } from "./schema.js";
import { readYaml, type YamlFile } from "./yaml-file.js";

/** Changes to a scenario, as the command line gives them. */
export interface Overrides {
  /** An items file to use instead of the scenario's. */
  items?: string;
  /** The items file's names or paths for `id`, `text`, `choices`, `wrong` and `gold`. */
  columns?: Record<string, string | number | null>;
  /** Draws so many items, by the study's seed. */
  sample?: number;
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

export interface Override {
  path: string[];
  value: unknown;
  flag: string;
  /** It picks some of a factor's levels. */
  narrows: boolean;
}

/** A scenario as written, without what it extends. */
interface Layer extends YamlFile {
  path?: string;
  folder: string;
}

const mentions = (value: unknown, text: string): boolean =>
  typeof value === "object" && value !== null
    ? Object.values(value).some((inner) => mentions(inner, text))
    : value === text;

/** A scenario's settings with what it extends and what overrides it, and the way back from a setting to its line. */
export class ScenarioSource {
  readonly name: string;
  readonly settings: Settings;
  /** The same before any override. */
  readonly written: Settings;
  readonly study: StudySettings;
  /** The names under `models`, before any override. */
  readonly ownModels: string[];
  readonly overridden: Override[] = [];
  /** The scenario itself first, then those it extends. */
  readonly #layers: Layer[] = [];

  constructor(
    scenario: string | Partial<Scenario>,
    readonly overrides: Overrides,
    private readonly bundledFolder: string,
  ) {
    try {
      const own = this.#merge(typeof scenario === "string" ? this.#read(scenario, process.cwd()) : inline(scenario));
      this.written = own;
      this.ownModels = Object.keys(own.models ?? {});
      this.settings = this.#withOverrides(own);
      checkKeys(this.settings);
      this.study = parseSettings(studySchema, this.settings);
    } catch (error) {
      throw this.explain(error);
    }
    this.name = this.study.name ?? parse(this.#layers[0].path ?? "study").name;
  }

  /**
   * Looks beside the scenario that names the file, or in the working folder if a flag does, and then beside the others.
   * `written` is the path before its variables were filled in.
   */
  findFile(path: string, written = path): string {
    const { isByFlag, folders, writer } = this.#writerOf(written);
    // A scenario written on Windows runs anywhere.
    const candidates = folders.map((folder) => resolve(folder, path.replaceAll("\\", "/")));
    const found = [candidates[writer], ...candidates].find((candidate) => existsSync(candidate));
    if (!found) {
      const base = isByFlag ? "the working folder" : "the scenario";
      throw new InputError(`there is no file ${candidates[writer]}. The path is relative to ${base}.`);
    }
    const rival = candidates
      .slice(0, writer)
      .find((one) => isFile(one) && isFile(found) && !readFileSync(one).equals(readFileSync(found)));
    if (rival)
      throw new InputError(
        `"${path}" may mean ${found} or ${rival}. To use yours, name it in your scenario; else rename it.`,
      );
    return found;
  }

  /** Whether a flag picks some of a factor's levels. */
  get isNarrowed(): boolean {
    return this.overridden.some(({ narrows }) => narrows);
  }

  /** Whether a scenario gives this setting while it only inherits the factor. */
  isSetAbove(factor: string, path: string[]): boolean {
    const layerWith = (keys: string[]): number =>
      this.#layers.findIndex(({ settings }) => valueAt(settings, keys) !== undefined);
    const definer = this.#layers.findIndex(({ settings }) => isRecord(valueAt(settings, ["factors", factor])));
    return layerWith(path) >= 0 && layerWith(path) < (definer < 0 ? layerWith(["factors", factor]) : definer);
  }

  /** Turns a `SettingError` into a message that starts with its file and line. `written` is where a factor set it. */
  explain(error: unknown, written?: SettingPath): unknown {
    if (!(error instanceof SettingError)) return error;
    const path = written ?? error.path;
    // A flag may reach a list's entry by its plugin's name, with no position.
    const unnumbered = path.filter((key) => typeof key !== "number");
    const flag = this.overridden.findLast((entry) => {
      if (entry.narrows) return contains(path, entry.path) && path.length === 2;
      return (
        contains(entry.path, path) ||
        contains(entry.path, unnumbered) ||
        (path.length > 0 && path.length === entry.path.length - 1 && contains(path, entry.path))
      );
    })?.flag;
    return new InputError(`${flag ?? placeOf(path, this.#layers)}: ${error.message}`);
  }

  /** The folder of the scenario in which `text` is written, or the working folder if a flag gives it. */
  folderOf(text: string): string {
    const { folders, writer } = this.#writerOf(text);
    return folders[writer];
  }

  #writerOf(text: string): { isByFlag: boolean; folders: string[]; writer: number } {
    const isByFlag = this.overridden.some(({ value }) => mentions(value, text));
    const folders = [...(isByFlag ? [process.cwd()] : []), ...this.#layers.map(({ folder }) => folder)];
    const layer = this.#layers.findIndex(({ settings }) => mentions(settings, text));
    return { isByFlag, folders, writer: isByFlag ? 0 : Math.max(0, layer) };
  }

  #read(nameOrPath: string, from: string): Layer {
    const read = this.#layers.flatMap(({ path }) => path ?? []);
    const path = findScenario(nameOrPath, from, this.bundledFolder, read);
    return { ...readYaml(path), path, folder: dirname(path) };
  }

  #merge(layer: Layer): Settings {
    this.#layers.push(layer);
    const { settings, folder } = layer;
    if (typeof settings.extends !== "string") return withoutEmptySections(settings);
    const within = <T>(path: SettingPath, action: () => T): T => {
      try {
        return action();
      } catch (error) {
        const located = locatedAt(path, error);
        throw located instanceof SettingError
          ? new InputError(`${placeOf(located.path, [layer])}: ${located.message}`)
          : located;
      }
    };
    const base = this.#merge(within(["extends"], () => this.#read(settings.extends as string, folder)));
    return within([], () => extend(base, settings));
  }

  #withOverrides(settings: Settings): Settings {
    const { set = {}, repeat, seed, items } = this.overrides;
    checkShape(set, "--set has");
    const changes: [flag: string, path: string, value: unknown][] = [
      ["--items", valueAt(settings, ["items", "file"]) ? "items.file" : "items", items],
      ...Object.entries(set).map(([path, value]): [string, string, unknown] => ["--set", path, value]),
      ["--repeat", "replicates", repeat],
      ["--seed", "seed", seed],
    ];
    return changes.reduce((current, [flag, dotted, value]) => {
      if (value === undefined) return current;
      const path = splitPath(dotted, current);
      if (this.overridden.some((earlier) => contains(path, earlier.path)))
        throw new InputError(`${flag}: ${dotted}: this would undo an earlier --set. Keep one, or put this one first.`);
      this.overridden.push({ path, value, flag, narrows: picksLevels(current, path, value) });
      if (path[0] === "extends") throw new SettingError(path, "a flag cannot change this. Edit the scenario.");
      return applyPatch(current, path, value);
    }, settings);
  }
}

/** A heading whose entries are all commented out. Over `extends`, the same removes the base's entries. */
function withoutEmptySections(settings: Settings): Settings {
  const headings = [...SECTIONS, "plugins", "analyze"];
  return Object.fromEntries(
    Object.entries(settings).filter(([key, value]) => value !== null || !headings.includes(key)),
  );
}

function inline(settings: Settings): Layer {
  if (!isRecord(settings))
    throw new InputError("A scenario is a file's path, a bundled name, or an object of settings.");
  checkShape(settings, "The scenario has");
  const find = (path: SettingPath) => ({
    line: 0,
    depth: path.filter((_, index) => valueAt(settings, path.slice(0, index + 1)) !== undefined).length,
  });
  return { name: "scenario", settings, folder: process.cwd(), find };
}

/** The file and line that come nearest to the setting. */
function placeOf(path: SettingPath, layers: Layer[]): string {
  const places = layers.map(({ name, find }) => ({ name, ...find(path) }));
  const { name = "scenario", line = 0 } = places.toSorted((a, b) => b.depth - a.depth)[0] ?? {};
  return line > 0 ? `${name}:${line}` : name;
}
