import { existsSync } from "node:fs";
import { basename, relative } from "node:path";
import { InputError, PLUGIN_KINDS, suggest } from "@delibera/core";
import { hanging } from "@delibera/report";
import { parseAssignment } from "@delibera/scenario";
import { distance } from "fastest-levenshtein";
import {
  type Catalogue,
  type CheckOptions,
  checkPlugin,
  init,
  list,
  type OptionEntry,
  type PluginCheck,
  type PluginEntry,
  type StarterKind,
  scenarioJsonSchema,
} from "../../api/authoring.js";
import { loadPlugins } from "../../api/load.js";
import { STARTER_KINDS } from "../../authoring/starters.js";
import { builtInPlugins } from "../../built-in-plugins.js";
import { printJson, printLines } from "../print-results.js";

interface Flags {
  plugin?: string[];
  json?: boolean;
}

export async function initAction(first = "scenario", second?: string): Promise<void> {
  if (first === "plugin") throw new InputError(`Say which kind of plugin: delibera init ${PLUGIN_KINDS.join("|")}.`);
  // `init my-study` names a scenario, but `init topolgy` is a slip.
  const gap = Math.min(...STARTER_KINDS.map((kind) => distance(kind, first.toLowerCase())));
  const isPath = second === undefined && gap > 0 && (gap > 1 || existsSync(first));
  const [kind, path] = isPath ? ["scenario", first] : [first, second];
  const files = (await init(kind as StarterKind, path)).map((file) => relative(".", file));
  const shown = /^[\w./-]+$/.test(files[0]) ? files[0] : JSON.stringify(files[0]);
  const needs =
    { provider: ` --model ${basename(files[0], ".ts")}/MODEL --base-url URL`, importer: " --log FILE" }[kind] ?? "";
  const use =
    kind === "importer"
      ? `delibera analyze FILE --plugin ${shown}`
      : `add \`plugins: [${shown}]\` to a scenario, or give --plugin ${shown}`;
  printLines([
    ...files.map((file) => `Wrote ${file}`),
    kind === "scenario" ? `Run it: delibera run ${shown}` : `Check it: delibera check-plugin ${shown}${needs}`,
    ...(kind === "scenario" ? [] : [`Use it: ${use}`]),
  ]);
}

const LABEL_WIDTH = 26;
const NARROWEST_TEXT = 30;

/** A name, and beside it text that wraps under itself. */
function labelled(label: string, text: string): string {
  const lead = `${label}  `.padEnd(LABEL_WIDTH);
  return hanging(lead, text, Math.max(lead.length + NARROWEST_TEXT, process.stdout.columns ?? 120)).trimEnd();
}

function optionLine({ name, type, required, default: preset, description }: OptionEntry): string {
  const facts = [
    type,
    ...(required ? ["required"] : []),
    ...(preset === undefined ? [] : [`default ${JSON.stringify(preset)}`]),
  ];
  return labelled(`      ${name}`, `(${facts.join(", ")}) ${description}`);
}

function pluginLines({ name, description, options }: PluginEntry, inFull: boolean): string[] {
  const names = options.length > 0 ? ` [${options.map((option) => option.name).join(", ")}]` : "";
  return [labelled(`  ${name}`, description + (inFull ? "" : names)), ...(inFull ? options.map(optionLine) : [])];
}

function narrowed({ plugins, scenarios }: Catalogue, what: string): Catalogue {
  const singular = what.toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
  const found = {
    plugins: plugins.filter(({ kind, name }) => singular === "plugin" || kind === singular || name === what),
    scenarios: scenarios.filter(({ name }) => singular === "scenario" || name === what),
  };
  if (found.plugins.length + found.scenarios.length > 0) return found;
  const known = [...PLUGIN_KINDS, "scenarios", ...[...plugins, ...scenarios].map(({ name }) => name)];
  throw new InputError(`There is no kind, plugin or scenario "${what}". ${suggest(what, known)}`);
}

export async function listAction(what: string | undefined, { plugin, json }: Flags): Promise<void> {
  const all = await list({ plugins: plugin });
  const { plugins, scenarios } = what === undefined ? all : narrowed(all, what);
  if (json) return printJson({ plugins, scenarios });
  const sections = [
    ...PLUGIN_KINDS.map((kind) => [
      kind,
      ...plugins.filter((entry) => entry.kind === kind).flatMap((entry) => pluginLines(entry, what !== undefined)),
    ]),
    ["scenarios", ...scenarios.map(({ name, description }) => labelled(`  ${name}`, description))],
  ];
  const blocks = sections.filter((lines) => lines.length > 1).map((lines) => lines.join("\n"));
  if (what === undefined)
    blocks.push("Options are in brackets. `delibera list NAME` or `delibera list KIND` describes them.");
  printLines([blocks.join("\n\n")]);
}

export async function schemaAction({ plugin }: Flags): Promise<void> {
  process.stdout.write(`${JSON.stringify(await scenarioJsonSchema({ plugins: plugin }), null, 2)}\n`);
}

type CheckFlags = Flags & Omit<CheckOptions, "set" | "options"> & { name?: string; options?: string; set?: string[] };

export async function checkAction(source: string, flags: CheckFlags): Promise<void> {
  const builtIn = builtInPlugins.filter(({ name }) => name === source);
  const loaded = builtIn.length > 0 ? builtIn : await loadPlugins({ plugins: [source] });
  const plugins = loaded.filter(({ name }) => name === (flags.name ?? name));
  const names = loaded.map(({ name }) => name);
  if (flags.name !== undefined && plugins.length === 0)
    throw new InputError(`${source} has no plugin "${flags.name}". ${suggest(flags.name, names)}`);
  const settings = {
    ...flags,
    set: Object.fromEntries((flags.set ?? []).map(parseAssignment)),
    options: parseAssignment(`options=${flags.options ?? "{}"}`)[1] as CheckOptions["options"],
  };
  const checks: PluginCheck[] = [];
  for (const plugin of plugins) checks.push(await checkPlugin(plugin, settings));
  if (checks.some(({ passed }) => !passed)) process.exitCode = 1;
  if (flags.json) return printJson({ checks });
  printLines(
    checks.flatMap(({ kind, name, passed, problems, tasks }) => [
      passed
        ? `PASS ${kind} ${name}${tasks.length > 0 ? ` (tasks: ${tasks.join(", ")})` : ""}`
        : `FAIL ${kind} ${name}`,
      ...problems.map((problem) => `  - ${problem}`),
    ]),
  );
}
