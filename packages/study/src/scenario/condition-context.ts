import { hash } from "node:crypto";
import {
  type Agent,
  checkTemplate,
  DEFAULT_TEMPLATE,
  FEEDBACK,
  fillTemplate,
  InputError,
  type InstanceOf,
  type Item,
  itemVariables,
  locatedAt,
  PEER,
  type PluginReference,
  type PluginRegistry,
  PROMPT_VARIABLES,
  type ScenarioContext,
  SELF,
  type SettingPath,
  SUPERVISOR,
  suggest,
  type Voice,
  type VoiceOptions,
  voiceOptions,
} from "@delibera/core";
import { readRows } from "../files/read-rows.js";
import { readText } from "../files/read-text.js";
import { ModelResolver } from "./models.js";
import type { Settings } from "./patch.js";
import type { ConditionSettings } from "./schema.js";
import type { ScenarioSource } from "./source.js";

type ExperimentKind = "task" | "rule" | "topology" | "anonymizer" | "schedule" | "supervisor";

export interface Surroundings {
  source: ScenarioSource;
  registry: PluginRegistry;
  items: readonly Item[];
  notices: Set<string>;
}

/** Runs `action`, placing any input error of its at `path`. */
export function at<T>(path: SettingPath, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw locatedAt(path, error);
  }
}

/** A voice as the study records it. A model's alias is left out: it changes nothing that a model sees. */
export function describeVoice({ model: { id, settings, fallback }, prompt, template }: Voice): Settings {
  return { model: id, settings, fallback, prompt, template };
}

/** Builds the parts of one condition, and notes every file and model that they use. */
export class ConditionContext {
  readonly models: ModelResolver;
  /** A digest of each file read, by the path written in the scenario. */
  readonly files: Record<string, string> = {};
  agents: readonly Agent[] = [];
  readonly #variables: string[];

  constructor(
    readonly settings: ConditionSettings,
    private readonly surroundings: Surroundings,
  ) {
    const { registry, source, items } = surroundings;
    this.models = new ModelResolver(settings.models, registry, source.overrides.model);
    const channels = [SELF, PEER, SUPERVISOR, FEEDBACK, ...Object.keys(settings.channels)];
    this.#variables = [...PROMPT_VARIABLES, ...itemVariables(items), ...channels.map((name) => `channels.${name}`)];
  }

  /** Creates a plugin, and returns it with its name and options as resolved. */
  async create<Kind extends ExperimentKind>(
    kind: Kind,
    reference: PluginReference,
    path: SettingPath,
  ): Promise<[InstanceOf<Kind>, Settings]> {
    const { registry, items, notices } = this.surroundings;
    const voices: Voice[] = [];
    const context: ScenarioContext = {
      items,
      agents: this.agents.map(({ id }) => id),
      readText: (file) => this.readText(file),
      readRows: (file) => this.readRows(file),
      select: (names) => this.select(names),
      notice: (text) => notices.add(text),
      voice: (options) => {
        const voice = this.voice(options);
        voices.push(voice);
        return voice;
      },
    };
    try {
      const selection = registry.select(kind, reference);
      const instance = await registry.create(selection, context);
      const ownOptions = Object.entries(selection.options as Settings).filter(([key]) => !(key in voiceOptions.shape));
      const options =
        voices.length > 0
          ? { ...Object.fromEntries(ownOptions), voices: voices.map(describeVoice) }
          : selection.options;
      return [instance, { [selection.plugin.name]: options }];
    } catch (error) {
      throw locatedAt(path, error);
    }
  }

  readText(path: string): string {
    return this.#noted(path, readText(this.surroundings.source.findFile(path)));
  }

  readRows(path: string): ReturnType<typeof readRows> {
    return this.#noted(path, readRows(this.surroundings.source.findFile(path)));
  }

  select(names: string | readonly string[]): number[] {
    const wanted = new Set([names].flat());
    const known = new Set(this.agents.flatMap(({ id, group }) => [group, id]));
    for (const name of wanted) {
      if (!known.has(name)) throw new InputError(`there is no agent or group "${name}". ${suggest(name, known)}`);
    }
    return this.agents.flatMap(({ id, group }, index) => (wanted.has(id) || wanted.has(group) ? [index] : []));
  }

  voice({ model, temperature, prompt = "", template = DEFAULT_TEMPLATE }: VoiceOptions, agent?: Agent): Voice {
    const voice = {
      model: at(["model"], () => this.models.resolve(model, temperature)),
      prompt: at(["prompt"], () => this.#template(prompt, agent)),
      template: at(["template"], () => this.#template(template, agent)),
    };
    const used = [voice.prompt, voice.template].flatMap((text) => checkTemplate(text, this.#variables));
    // Without these a study would run, and measure nothing.
    at(["template"], () => {
      if (!used.some((name) => name.startsWith("item.")))
        throw new InputError("the item is never shown. Add {{item.text}}.");
      if (!used.some((name) => name === "inbox" || name.startsWith("channels.")))
        throw new InputError("no message is ever shown. Add {{inbox}}.");
    });
    if (agent?.persona && !used.includes("agent.persona")) voice.prompt = `{{agent.persona}}\n\n${voice.prompt}`;
    return voice;
  }

  /** The text itself is recorded with the voice, so its file needs no digest. */
  #template(pathOrText: string, agent?: Agent): string {
    const isPath = /^[^\n]*\.(md|txt)$/i.test(pathOrText);
    const text = isPath
      ? readText(this.surroundings.source.findFile(fillTemplate(pathOrText, { agent }))).trim()
      : pathOrText;
    if (text.includes("\0")) throw new InputError("a template may not hold a NUL character.");
    checkTemplate(text, this.#variables);
    return text;
  }

  #noted<Content>(path: string, content: Content): Content {
    this.files[path] = hash("sha256", JSON.stringify(content)).slice(0, 16);
    return content;
  }
}
