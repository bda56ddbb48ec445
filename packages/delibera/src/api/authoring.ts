import type { JsonSchema } from "@delibera/core";
import { type Catalogue, catalogueOf } from "../authoring/catalogue.js";
import { editorSchema } from "../authoring/editor-schema.js";
import { type StarterKind, writeStarter } from "../authoring/starters.js";
import { createHost, type PluginOptions } from "./load.js";

export type { Catalogue, OptionEntry, PluginEntry } from "../authoring/catalogue.js";
export { type CheckOptions, checkPlugin, type PluginCheck } from "../authoring/check-plugin.js";
export type { StarterKind };

/** Every plugin with its options, and the bundled scenarios. */
export async function list(options: PluginOptions = {}): Promise<Catalogue> {
  return catalogueOf((await createHost(options)).registry);
}

/** The JSON Schema of a scenario file, for an editor. */
export async function scenarioJsonSchema(options: PluginOptions = {}): Promise<JsonSchema> {
  return editorSchema((await createHost(options)).registry);
}

/** Writes a starter scenario or plugin at a path, or into a folder, and returns its files. It overwrites nothing. */
export async function init(kind: StarterKind = "scenario", path = "."): Promise<string[]> {
  return writeStarter(kind, path, (await createHost({})).registry);
}
