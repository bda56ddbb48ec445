import { hash } from "node:crypto";
import { readFileSync, realpathSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { InputError, messageOf, PLUGIN_KINDS, type Plugin, parseSettings } from "@delibera/core";
import { readText } from "@delibera/files";
import type { Jiti } from "jiti";
import { z } from "zod";
import { type PluginOrigin, pluginOrigins } from "./plugin-origins.js";

export const PLUGIN_NAME = /^[\p{L}\p{N}_-]+$/u;

const digestOf = (text: string): string => hash("sha256", text.replaceAll("\r\n", "\n")).slice(0, 16);

/** By shape, since a plugin may be a plain object, or come from another copy of Delibera. */
function isPluginLike(value: unknown): value is Plugin {
  return typeof value === "object" && value !== null && "kind" in value && ("create" in value || "name" in value);
}

/** Checks a user's plugin and marks it with the digest of its code. That of a bare object covers `create` alone. */
export function adoptPlugin(candidate: unknown, digest?: string): Plugin {
  const definition = z.looseObject({
    kind: z.enum(PLUGIN_KINDS),
    name: z.string().regex(PLUGIN_NAME, "a name may hold letters, digits, - and _."),
    description: z.string().default(""),
    options: z.instanceof(z.ZodType, { error: "expected a zod schema." }).default(z.strictObject({})),
    create: z.custom((value) => typeof value === "function", "expected a function."),
  });
  let plugin: Plugin;
  try {
    plugin = parseSettings(definition, candidate) as Plugin;
  } catch (error) {
    throw new InputError(
      `The plugin "${Object(candidate).name ?? "without a name"}" is malformed. ${messageOf(error)}`,
    );
  }
  const { options } = plugin;
  return {
    ...plugin,
    // z.object would drop a misspelt option in silence.
    options: options instanceof z.ZodObject && !options.def.catchall ? options.strict() : options,
    digest: digest ?? plugin.digest ?? digestOf(String(plugin.create)),
  };
}

/** Each loader has its own modules, so a file is read anew and its plugins share no state with an earlier study's. */
async function createLoader(): Promise<Jiti> {
  const [{ createJiti }, delibera] = await Promise.all([import("jiti"), import("../plugin-api.js")]);
  // With no cache on disk, since the default one lies in a folder that other users can write to.
  return createJiti(import.meta.url, { virtualModules: { delibera }, moduleCache: false, fsCache: false });
}

function resolveFrom(loader: Jiti, specifier: string, importer: string): string | undefined {
  const url = loader.esmResolve(specifier, { try: true, parentURL: pathToFileURL(importer) });
  return url?.startsWith("file:") ? realpathSync(fileURLToPath(url)) : undefined;
}

const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?(?:\/[^"']*)?)["']/g;

/** The texts of helper files that Node itself loaded, and so will not read again. */
const heldByNode = new Map<string, string>();

/** A plugin's file and all that it imports by relative path, each with its text. */
function sourcesOf(loader: Jiti, entry: string): Map<string, string> {
  const sources = new Map([[entry, readFileSync(entry, "utf8")]]);
  for (const [file, source] of sources) {
    if (file !== entry && !/\.[cm]?ts$/.test(file)) {
      if ((heldByNode.get(file) ?? source) !== source)
        throw new InputError(`${file} has changed since this process loaded it. Start the process again.`);
      heldByNode.set(file, source);
    }
    for (const [, specifier] of source.matchAll(RELATIVE_IMPORT)) {
      const imported = resolveFrom(loader, specifier, file);
      if (imported && !sources.has(imported)) sources.set(imported, readFileSync(imported, "utf8"));
    }
  }
  return sources;
}

/** Compiled, so without comments, types or layout. */
function codeOf(loader: Jiti, file: string, source: string): string {
  if (!/\.[cm]?[jt]s$/.test(file)) return source;
  const babel = { comments: false, minified: true, retainLines: false };
  return loader.transform({ source, ts: /ts$/.test(file), async: true, babel });
}

const digestOfAll = (sources: Iterable<[file: string, source: string]>): string =>
  digestOf(Array.from(sources, ([, source]) => digestOf(source)).join());

/** Left to Node, a .mjs file would be read once only, and would not find `delibera` outside a project. */
const evaluate = (loader: Jiti, file: string): unknown =>
  loader.evalModule(readText(file), { filename: file, async: true, forceTranspile: true });

/** Runs one module of a plugin in another thread. */
export async function loadAgain(module: string, { entry, digest }: PluginOrigin): Promise<void> {
  const loader = await createLoader();
  if (digestOfAll(sourcesOf(loader, entry)) !== digest) throw new Error(`${entry} has changed since it was loaded`);
  await evaluate(loader, fileURLToPath(module));
}

const isPath = (name: string): boolean => name.startsWith(".") || isAbsolute(name) || /\.[cm]?[jt]s$/.test(name);

/** Loads plugins from files and packages, each once however often it is named. */
export class PluginLoader {
  readonly plugins: Plugin[] = [];
  readonly #entries = new Set<string>();
  #loader?: Jiti;

  /** `findFile` turns a relative path into an absolute one, or throws. A package is sought from `folder` first. */
  async load(name: string, findFile: (path: string) => string, folder = "."): Promise<void> {
    this.#loader ??= await createLoader();
    const loader = this.#loader;
    const specifier = isPath(name) ? findFile(name) : name;
    const entry = [folder, "."]
      .map((start) => resolveFrom(loader, specifier, resolve(start, "importer.js")))
      .find(Boolean);
    if (!entry)
      throw new InputError(
        `"${name}" is no plugin file and no installed package. Give a .ts or .mjs file, or install the package.`,
      );
    if (this.#entries.has(entry)) return;
    this.#entries.add(entry);

    const sources = [...sourcesOf(loader, entry)];
    const digest = digestOfAll(sources);
    for (const [file] of sources) pluginOrigins.set(pathToFileURL(file).href, { entry, digest });
    let exported: object;
    try {
      exported = Object(await evaluate(loader, entry));
    } catch (error) {
      throw new InputError(`${entry} cannot be loaded: ${messageOf(error).trim()}`, { cause: error });
    }
    const found = [...new Set([exported, ...Object.values(exported)].flat().filter(isPluginLike))];
    if (found.length === 0)
      throw new InputError(`${entry} exports no plugin. Export one, as in \`export default defineTopology({ … })\`.`);
    const needsCodeDigest = found.some(({ kind }) => kind === "provider" || kind === "tool" || kind === "scorer");
    const codeDigest = needsCodeDigest
      ? digestOf(sources.map((source) => codeOf(loader, ...source)).join())
      : undefined;
    this.plugins.push(...found.map((plugin) => ({ ...adoptPlugin(plugin, digest), codeDigest, file: entry })));
  }
}
