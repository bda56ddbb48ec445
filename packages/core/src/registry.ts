import { z } from "zod";
import { splitModelId } from "./contracts/model.js";
import { InputError, suggest } from "./errors.js";
import type { ContextOf, InstanceOf, Plugin, PluginKind } from "./plugin.js";
import { blame, guard } from "./plugin-guard.js";
import { locatedAt, parseSettings, SettingError } from "./settings.js";
import type { ProviderTraits } from "./traits.js";

const PLUGIN_FORM = "expected one plugin, as `name` or `{ name: options }`. Indent the options under the name.";

/** How a scenario selects a plugin: `name` or `{ name: options }`. */
export const pluginReference = z.union([
  z.string(),
  z.record(z.string(), z.unknown()).refine((entry) => Object.keys(entry).length === 1, PLUGIN_FORM),
]);
export type PluginReference = z.output<typeof pluginReference>;

/** The same, marked with the kind that belongs there, so that an editor can offer that kind's plugins. */
export function pluginReferenceTo(kind: PluginKind): typeof pluginReference {
  return pluginReference.meta({ pluginKind: kind });
}

export function nameOf(reference: PluginReference): string {
  return typeof reference === "string" ? reference : Object.keys(reference)[0];
}

export interface Selection<Kind extends PluginKind> {
  plugin: Plugin<Kind>;
  /** With defaults filled in. */
  options: unknown;
}

export class PluginRegistry {
  readonly plugins: readonly Plugin[];
  readonly #providers: Map<string, Plugin<"provider">>;

  constructor(plugins: readonly Plugin[]) {
    this.plugins = [...new Set(plugins)];
    const seen = new Set<string>();
    for (const { kind, name } of this.plugins) {
      if (seen.has(`${kind}/${name}`)) throw new InputError(`Two ${kind} plugins are named "${name}". Rename one.`);
      seen.add(`${kind}/${name}`);
    }
    this.#providers = new Map(this.ofKind("provider").map((plugin) => [plugin.name, plugin]));
  }

  ofKind<Kind extends PluginKind>(kind: Kind): Plugin<Kind>[] {
    return this.plugins.filter((plugin) => plugin.kind === kind) as Plugin<Kind>[];
  }

  /** The provider that a model id names. */
  providerOf(modelId: string): Plugin<"provider"> | undefined {
    return this.#providers.get(splitModelId(modelId).provider);
  }

  traitsOf(modelId: string): ProviderTraits {
    return this.providerOf(modelId)?.traits ?? {};
  }

  select<Kind extends PluginKind>(kind: Kind, reference: PluginReference): Selection<Kind> {
    const name = nameOf(reference);
    const candidates = this.ofKind(kind);
    const plugin = candidates.find((candidate) => candidate.name === name);
    if (!plugin) {
      const names = candidates.map((candidate) => candidate.name);
      const value = typeof reference === "string" ? undefined : reference[name];
      if (names.includes(value as string))
        throw new SettingError([], `write the name alone, \`${value}\`, without \`${name}:\`.`);
      const namesake = this.plugins.find((other) => other.name === name);
      const hint = namesake ? `That name belongs to a plugin of kind ${namesake.kind}. ` : "";
      throw new SettingError([], `unknown ${kind} "${name}". ${hint}${suggest(name, names)}`);
    }
    try {
      const options = typeof reference === "string" ? undefined : reference[name];
      return { plugin, options: parseSettings(plugin.options, options ?? {}) };
    } catch (error) {
      throw locatedAt([name], error);
    }
  }

  async create<Kind extends PluginKind>(
    { plugin, options }: Selection<Kind>,
    context: ContextOf<Kind>,
  ): Promise<InstanceOf<Kind>> {
    try {
      return guard(plugin, await plugin.create(options, context));
    } catch (error) {
      throw locatedAt([plugin.name], blame(plugin, error));
    }
  }
}
