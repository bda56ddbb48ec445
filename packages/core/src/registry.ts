import { z } from "zod";
import { InputError, messageOf, PluginError, suggest } from "./errors.js";
import type { ContextOf, InstanceOf, Plugin, PluginKind } from "./plugin.js";
import { locatedAt, parseSettings, SettingError } from "./settings.js";

/** How a scenario selects a plugin: `name` or `{ name: options }`. */
export const pluginReference = z.union([
  z.string(),
  z
    .record(z.string(), z.unknown())
    .refine((entry) => Object.keys(entry).length === 1, "expected one plugin, as `name` or `{ name: options }`."),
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

/** Delibera's own errors steer the run and pass unchanged. Any other is a fault in the plugin. */
const STEERING_ERRORS = /^(Input|Stopped|InvalidReply|Parked|Plugin|Provider|Abort)Error$/;

function blame(plugin: Plugin, error: unknown): unknown {
  if (error instanceof Error && STEERING_ERRORS.test(error.name)) return error;
  return new PluginError(`The ${plugin.kind} plugin "${plugin.name}" failed: ${messageOf(error)}`, { cause: error });
}

/** These methods return an object with more of the plugin's code in it. */
const FACTORY_METHODS: Partial<Record<PluginKind, string>> = { task: "ask", rule: "begin" };

/** Makes every method of an instance name its plugin when it throws. */
function attributed<Instance extends object>(plugin: Plugin, instance: Instance): Instance {
  const rethrow = (error: unknown): never => {
    throw blame(plugin, error);
  };
  return new Proxy(Object.create(instance), {
    get(_, key) {
      const member = Reflect.get(instance, key);
      if (typeof member !== "function") return member;
      return (...parameters: unknown[]) => {
        try {
          const result = member.apply(instance, parameters);
          if (result instanceof Promise) return result.catch(rethrow);
          return key === FACTORY_METHODS[plugin.kind] ? attributed(plugin, result) : result;
        } catch (error) {
          return rethrow(error);
        }
      };
    },
  });
}

export class PluginRegistry {
  readonly plugins: readonly Plugin[];

  constructor(plugins: readonly Plugin[]) {
    this.plugins = [...new Set(plugins)];
    const seen = new Set<string>();
    for (const { kind, name } of this.plugins) {
      if (seen.has(`${kind}/${name}`)) throw new InputError(`Two ${kind} plugins are named "${name}". Rename one.`);
      seen.add(`${kind}/${name}`);
    }
  }

  ofKind<Kind extends PluginKind>(kind: Kind): Plugin<Kind>[] {
    return this.plugins.filter((plugin) => plugin.kind === kind) as Plugin<Kind>[];
  }

  select<Kind extends PluginKind>(kind: Kind, reference: PluginReference): Selection<Kind> {
    const name = nameOf(reference);
    const candidates = this.ofKind(kind);
    const plugin = candidates.find((candidate) => candidate.name === name);
    if (!plugin) {
      const names = candidates.map((candidate) => candidate.name);
      throw new SettingError([], `unknown ${kind} "${name}". ${suggest(name, names)}`);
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
      return attributed(plugin, await plugin.create(options, context));
    } catch (error) {
      throw locatedAt([plugin.name], blame(plugin, error));
    }
  }
}
