import { InputError, type Model, type PluginRegistry, SettingError, splitModelId, suggest } from "@delibera/core";
import type { ConditionSettings } from "./schema.js";

/** Resolves the names that a condition gives its models. */
export class ModelResolver {
  /** Every model resolved so far. */
  readonly used: Model[] = [];

  constructor(
    private readonly entries: ConditionSettings["models"],
    private readonly registry: PluginRegistry,
    /** Given by `--model`. */
    private readonly replacement?: string,
  ) {}

  resolve(name: string, temperature: number | undefined): Model {
    const alias = Object.hasOwn(this.entries, name) ? name : undefined;
    if (!alias && !name.includes("/") && !this.registry.ofKind("provider").some((provider) => provider.name === name)) {
      throw new InputError(
        `"${name}" is neither under \`models\` nor of the form provider/model. ${suggest(name, Object.keys(this.entries))}`,
      );
    }
    const entry = alias ? this.entries[alias] : name;
    const { id, fallback = [], ...own } = typeof entry === "string" ? { id: entry } : entry;
    const written: Model = { id, alias, fallback, settings: { temperature, ...own } };
    const model = this.replacement
      ? {
          id: this.replacement,
          alias,
          fallback: [],
          settings: { ...written.settings, search: undefined, options: undefined },
        }
      : written;
    model.settings = Object.fromEntries(
      Object.entries(model.settings).filter(([, value]) => value !== undefined && value !== null),
    );
    try {
      checkModel(model, this.registry);
    } catch (error) {
      throw alias && error instanceof SettingError
        ? new SettingError(["models", alias, ...error.path], error.problem, true)
        : error;
    }
    this.used.push(model);
    return model;
  }
}

export function checkModel(
  { id, fallback, settings }: Pick<Model, "id" | "fallback" | "settings">,
  registry: PluginRegistry,
): void {
  for (const other of [id, ...fallback]) registry.select("provider", splitModelId(other).provider);
  try {
    registry.select("provider", { [splitModelId(id).provider]: settings.options });
  } catch (error) {
    throw error instanceof SettingError ? new SettingError(["options", ...error.path.slice(1)], error.problem) : error;
  }
}
