import {
  canonicalJson,
  InputError,
  type Model,
  type ModelSettings,
  type PluginRegistry,
  SettingError,
  splitModelId,
  suggest,
} from "@delibera/core";
import { remembered } from "@delibera/stats";
import { at } from "./at.js";
import type { ConditionSettings } from "./schema.js";

/** Settings that are left out, or switched off, are no part of a call's key. */
function inUse(settings: ModelSettings): ModelSettings {
  const given = { ...settings, probabilities: settings.probabilities || undefined };
  return Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined && value !== null));
}

const namesProvider = (id: string, registry: PluginRegistry): boolean =>
  id.includes("/") || registry.ofKind("provider").some(({ name }) => name === id);

/** Resolves the names that a condition gives its models. */
export class ModelResolver {
  readonly #resolved = new Map<string, Model>();

  constructor(
    private readonly entries: ConditionSettings["models"],
    private readonly registry: PluginRegistry,
    private readonly notices: Set<string>,
    /** Given by `--model`. */
    private readonly replacement?: string,
  ) {}

  /** Every model resolved so far. */
  get used(): Model[] {
    return [...this.#resolved.values()];
  }

  resolve(name: string, asked: Pick<ModelSettings, "temperature" | "probabilities">): Model {
    const key = `${asked.temperature} ${asked.probabilities} ${name}`;
    return remembered(this.#resolved, key, () => this.#build(name, asked));
  }

  /** A resolved model with some settings changed. One that is set to undefined is removed. */
  varied(model: Model, changes: ModelSettings): Model {
    const varied = { ...model, settings: inUse({ ...model.settings, ...changes }) };
    const key = canonicalJson(varied);
    if (!this.#resolved.has(key)) checkModel(varied, this.registry);
    this.#resolved.set(key, varied);
    return varied;
  }

  #build(name: string, { temperature, probabilities }: Pick<ModelSettings, "temperature" | "probabilities">): Model {
    const alias = Object.hasOwn(this.entries, name) ? name : undefined;
    if (!alias && !namesProvider(name, this.registry)) {
      const names = Object.keys(this.entries);
      const hint = names.length > 0 ? suggest(name, names) : `For a local model, write ollama/${name}.`;
      throw new InputError(`"${name}" is neither under \`models\` nor of the form provider/model. ${hint}`);
    }
    const entry = alias ? this.entries[alias] : name;
    const { id, fallback = [], ...own } = typeof entry === "string" ? { id: entry } : entry;
    const written: Model = {
      id,
      alias,
      fallback,
      settings: { temperature, ...own, ...(probabilities !== undefined && { probabilities }) },
    };
    if (temperature !== undefined && written.settings.temperature !== temperature)
      this.notices.add(
        `The temperature of the model "${name}" is its own, which wins over its agents' ${temperature}.`,
      );
    const model = this.replacement ? this.#replaced(written, this.replacement) : written;
    model.settings = inUse(model.settings);
    try {
      checkModel(model, this.registry);
    } catch (error) {
      throw alias && error instanceof SettingError
        ? new SettingError(["models", alias, ...error.path], error.problem, true)
        : error;
    }
    return model;
  }

  /** Settings that belong to one provider do not carry over to another. */
  #replaced({ alias, settings }: Model, id: string): Model {
    const keepsContext = this.registry.traitsOf(id).defaultContext !== undefined;
    if (settings.context && !keepsContext)
      this.notices.add(`The setting \`context\` is dropped, since ${id} takes none.`);
    const context = keepsContext ? settings.context : undefined;
    return { id, alias, fallback: [], settings: { ...settings, context, search: undefined, options: undefined } };
  }
}

function checkId(id: string, registry: PluginRegistry): void {
  const { provider } = splitModelId(id);
  if (!namesProvider(id, registry))
    throw new SettingError([], `"${id}" names no provider. Write provider/model, as in ollama/${id} or openai/${id}.`);
  const { plugin } = registry.select("provider", provider);
  if (id === provider ? plugin.traits?.needsModelName : id.slice(provider.length + 1).trim() === "")
    throw new SettingError([], `"${id}" names no model. Write ${provider}/MODEL.`);
}

export function checkModel(
  { id, fallback, settings }: Pick<Model, "id" | "fallback" | "settings">,
  registry: PluginRegistry,
): void {
  checkId(id, registry);
  for (const [index, other] of fallback.entries()) at(["fallback", index], () => checkId(other, registry));
  const lacking =
    settings.probabilities === true && [id, ...fallback].find((one) => !registry.traitsOf(one).givesProbabilities);
  if (lacking) {
    const fix = "Choose another model, or write `if-available` to do without them there.";
    throw new SettingError([], `${lacking} gives no token probabilities. ${fix}`);
  }
  try {
    registry.select("provider", { [splitModelId(id).provider]: settings.options });
  } catch (error) {
    throw error instanceof SettingError ? new SettingError(["options", ...error.path.slice(1)], error.problem) : error;
  }
}
