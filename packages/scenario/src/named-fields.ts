import { readdirSync } from "node:fs";
import { join } from "node:path";
import { readText } from "@delibera/files";
import type { ScenarioSource } from "./source.js";
import { TEMPLATE_FILE } from "./templates.js";

const ITEM_TAG = /\{\{[#^&{]?\s*item\.([^}]+)/g;

/** The item's fields that a template names, in lower case. */
export const fieldsIn = (template: string): string[] =>
  Array.from(template.matchAll(ITEM_TAG), ([, name]) => name.trim().toLowerCase());

function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** The files below `folder` that a path may mean. A part such as `{{agent.id}}.md` stands for each name that fits. */
function expand(folder: string, [part, ...rest]: string[]): string[] {
  if (part === undefined) return [folder];
  const literals = part.split(/\{\{.*?\}\}/).map((text) => text.replace(/\W/g, "\\$&"));
  const pattern = new RegExp(`^${literals.join(".*")}$`);
  const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => pattern.test(name));
  return entries.flatMap((entry) => (rest.length > 0 && entry.isFile() ? [] : expand(join(folder, entry.name), rest)));
}

function templatesAt(written: string, source: ScenarioSource): string[] {
  const parts = written.split(/[/\\]/);
  const fixed = written.includes("{{") ? parts.findIndex((part) => part.includes("{{")) : parts.length;
  try {
    const start = source.findFile(parts.slice(0, fixed).join("/") || ".", written);
    return expand(start, parts.slice(fixed)).map((path) => readText(path));
  } catch {
    // The text may be no path at all. A missing template is reported when its condition is built.
    return [];
  }
}

/**
 * The fields that the scenario names anywhere, in its settings or its template files. Levels that `--set` leaves out
 * count too, so that an arm reads its items in the same way with or without the others. For that reason too, scorers do not count.
 */
export function namedFields(source: ScenarioSource): Set<string> {
  const settings = [source.written, source.settings].map(({ items: _items, score: _score, ...rest }) => rest);
  const strings = [...new Set(stringsIn(settings))];
  const templates = strings.flatMap((text) => (TEMPLATE_FILE.test(text) ? templatesAt(text, source) : []));
  return new Set([...strings, ...templates].flatMap(fieldsIn));
}
