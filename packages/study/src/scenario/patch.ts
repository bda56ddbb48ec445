import { nameOf, type PluginReference, SettingError, suggest } from "@delibera/core";

export type Settings = Record<string, unknown>;

export function isMap(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Splits a dotted path. Under `factors`, a list's whole remainder is one name, since a swept setting is dotted too. */
export function splitPath(path: string, value: unknown): string[] {
  const keys = path.split(".");
  return keys[0] === "factors" && keys.length > 2 && Array.isArray(value) ? ["factors", keys.slice(1).join(".")] : keys;
}

/** Whether one path is the other, or lies inside it. */
export function overlaps(a: readonly (string | number)[], b: readonly (string | number)[]): boolean {
  return a.every((key, index) => index >= b.length || String(key) === String(b[index]));
}

function pickLevels(levels: Settings, names: unknown[], path: string[]): Settings {
  return Object.fromEntries(
    names.map(String).map((name) => {
      if (Object.hasOwn(levels, name)) return [name, levels[name]];
      throw new SettingError(path, `there is no level "${name}". ${suggest(name, Object.keys(levels))}`);
    }),
  );
}

function patched(current: unknown, path: string[], depth: number, value: unknown): unknown {
  if (depth === path.length) {
    const picksLevels = path.length === 2 && path[0] === "factors" && isMap(current) && !isMap(value) && value !== null;
    return picksLevels ? pickLevels(current, [value].flat(), path) : value;
  }
  const key = path[depth];
  if (Array.isArray(current)) {
    const names = current.map((entry) => (entry ? nameOf(entry as PluginReference) : ""));
    const index = /^\d+$/.test(key) ? Number(key) : names.indexOf(key);
    if (!(index in current)) throw new SettingError(path, `the list has no entry "${key}". ${suggest(key, names)}`);
    return current.with(index, patched(current[index], path, /^\d+$/.test(key) ? depth + 1 : depth, value));
  }
  // The short forms, a model's id or a plugin's name, open up to take a setting.
  const opened = typeof current !== "string" ? current : path[0] === "models" ? { id: current } : { [current]: {} };
  const map = isMap(opened) ? opened : {};
  return { ...map, [key]: patched(Object.hasOwn(map, key) ? map[key] : undefined, path, depth + 1, value) };
}

/** A copy of `settings` with `value` at `path`. A list given to a factor picks its levels by name. */
export function applyPatch(settings: Settings, path: string[], value: unknown): Settings {
  return patched(settings, path, 0, value) as Settings;
}
