import {
  type Agent,
  DEFAULT_CHAT_TEMPLATE,
  DEFAULT_TEMPLATE,
  EXAMPLES,
  InputError,
  type InstanceOf,
  type Item,
  type ModelSettings,
  type Plugin,
  type PluginReference,
  type PluginRegistry,
  type PluginSpec,
  type ScenarioContext,
  type SettingPath,
  splitModelId,
  suggest,
  type Voice,
  type VoiceOptions,
  type VoiceSpec,
  voiceOptions,
} from "@delibera/core";
import { type ItemUse, isRecord } from "@delibera/files";
import { at } from "./at.js";
import { ModelResolver } from "./models.js";
import type { Settings } from "./patch.js";
import type { ScenarioFiles } from "./scenario-files.js";
import { type ConditionSettings, type GroupSettings, optionsIn } from "./schema.js";
import type { ScenarioSource } from "./source.js";
import { loadTemplate } from "./templates.js";
import { Variables } from "./variables.js";

type ExperimentKind = "task" | "rule" | "topology" | "anonymizer" | "schedule" | "supervisor" | "tool" | "scorer";

const SIDE = "You argue for this side, whatever you believe: {{agent.side}}";
const SHOTS = "{{#channels.examples}}## Examples\n{{channels.examples}}{{/channels.examples}}";

/** What the conditions of one scenario share. */
export interface Surroundings {
  source: ScenarioSource;
  registry: PluginRegistry;
  files: ScenarioFiles;
  items: readonly Item[];
  itemVariables: readonly string[];
  itemUse: ItemUse;
  notices: Set<string>;
}

/** A voice as the study records it. A model's alias is left out: it changes nothing that a model sees. */
export function describeVoice({ model: { id, settings, fallback }, prompt, template }: Voice): VoiceSpec {
  return { model: id, settings, fallback, prompt, template };
}

/** Options with each file's path replaced by a digest of its content: moving a file changes no experiment. */
function withDigests(value: unknown, digests: Map<string, string>): unknown {
  if (Array.isArray(value)) return value.map((inner) => withDigests(inner, digests));
  if (isRecord(value) && !("toJSON" in value))
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withDigests(inner, digests)]));
  return typeof value === "string" && digests.has(value) ? `file ${digests.get(value)}` : value;
}

/** Builds the parts of one condition, and notes every file, model and plugin that they use. */
export class ConditionContext {
  readonly models: ModelResolver;
  readonly variables: Variables;
  readonly files: ScenarioFiles;
  readonly notices: Set<string>;
  /** The digests of the files that plugins read. */
  readonly fileDigests = new Set<string>();
  /** The voices that plugins asked for, each with its plugin's kind and its place in the scenario. */
  readonly pluginVoices: { kind: string; voice: Voice; path: SettingPath }[] = [];
  /** Whether some schedule in use is a moderator, and whether one writes to the agents. */
  moderator?: { givesRemarks: boolean };
  /** For each plugin's options in the spec, those that the scenario left at their defaults. */
  readonly defaulted = new Map<unknown, string[]>();
  agents: readonly Agent[] = [];
  ids: readonly string[] = [];
  /** Each group's agents stand together, from `start` up to `end`. */
  readonly groups = new Map<string, { start: number; end: number }>();
  readonly #plugins = new Set<Plugin>();

  #indices?: Map<string, number>;

  constructor(
    readonly settings: ConditionSettings,
    private readonly surroundings: Surroundings,
  ) {
    const { registry, source, itemVariables, notices, files } = surroundings;
    this.files = files;
    this.notices = notices;
    this.models = new ModelResolver(settings.models, registry, notices, source.overrides.model);
    this.variables = new Variables(itemVariables, Object.keys(settings.channels));
  }

  /** What the study's tasks need of an item. */
  get itemUse(): ItemUse {
    return this.surroundings.itemUse;
  }

  /** Every plugin in use, by `KIND/NAME`. */
  get plugins(): Map<string, Plugin> {
    const ids = this.models.used.flatMap(({ id, fallback }) => [id, ...fallback]);
    const providers = ids.map((id) => this.surroundings.registry.select("provider", splitModelId(id).provider).plugin);
    return new Map([...this.#plugins, ...providers].map((plugin) => [`${plugin.kind}/${plugin.name}`, plugin]));
  }

  /** Creates a plugin, and returns it with its name and options as resolved. */
  async create<Kind extends ExperimentKind>(
    kind: Kind,
    reference: PluginReference,
    path: SettingPath,
  ): Promise<[InstanceOf<Kind>, PluginSpec]> {
    const { registry, items, notices, files, source } = this.surroundings;
    const selection = at(path, () => registry.select(kind, reference));
    const { plugin } = selection;
    this.#plugins.add(plugin as Plugin);
    const voices: Voice[] = [];
    const digests = new Map<string, string>();
    const noted = <Content>(file: string, content: Content): Content => {
      digests.set(file, files.digests[file]);
      this.fileDigests.add(files.digests[file]);
      return content;
    };
    const context: ScenarioContext = {
      items,
      agents: this.ids,
      readText: (file) => noted(file, files.text(file)),
      readTexts: (file) => noted(file, files.texts(file)),
      folderOf: (text) => source.folderOf(text),
      readRows: (file) => noted(file, files.rows(file)),
      readGraph: async (file) => noted(file, await files.graph(file)),
      readList: (file, noun) => noted(file, files.list(file, noun)),
      select: (names) => this.select(names),
      notice: (text) => notices.add(text),
      voice: (options) => voices[voices.push(this.voice(options)) - 1],
    };
    const instance = await at(path, () => registry.create(selection, context));
    this.pluginVoices.push(...voices.map((voice) => ({ kind, voice, path: [...path, plugin.name] })));
    let options = digests.size > 0 ? withDigests(selection.options, digests) : selection.options;
    if (voices.length > 0)
      options = Object.fromEntries(Object.entries(options as Settings).filter(([key]) => !(key in voiceOptions.shape)));
    // Through JSON, so that it compares equal to what a study stored.
    options = JSON.parse(JSON.stringify(options) ?? "null");
    const written = Object(optionsIn(reference));
    this.defaulted.set(
      options,
      Object.keys(Object(options)).filter((key) => !(key in written)),
    );
    return [instance, { name: plugin.name, options, ...(voices.length > 0 && { voices: voices.map(describeVoice) }) }];
  }

  /** The index of an agent. Groups need no index, so a large population pays for none. */
  indexOf(id: string): number | undefined {
    this.#indices ??= new Map(this.ids.map((one, index) => [one, index]));
    return this.#indices.get(id);
  }

  select(names: string | readonly string[]): number[] {
    const isChosen = new Uint8Array(this.ids.length);
    for (const name of [names].flat()) {
      const group = this.groups.get(name);
      const start = group?.start ?? this.indexOf(name);
      if (start === undefined) {
        const known = [...this.groups.keys(), ...this.ids.slice(0, 1000)];
        throw new InputError(`there is no agent or group "${name}". ${suggest(name, new Set(known))}`);
      }
      isChosen.fill(1, start, group?.end ?? start + 1);
    }
    const chosen: number[] = [];
    for (let index = 0; index < isChosen.length; index++) if (isChosen[index]) chosen.push(index);
    return chosen;
  }

  /** What an agent is given and its templates do not place goes into its system message. */
  voice(
    options: VoiceOptions & Pick<ModelSettings, "probabilities"> & Pick<GroupSettings, "sides" | "examples">,
    agent?: Agent,
  ): Voice {
    const { model, temperature, probabilities, prompt = "", sides, examples } = options;
    const { template = agent?.history ? DEFAULT_CHAT_TEMPLATE : DEFAULT_TEMPLATE } = options;
    const known = this.variables.inPrompts(agent?.group ?? "");
    const voice = {
      model: at(["model"], () => this.models.resolve(model, { temperature, probabilities })),
      prompt: at(["prompt"], () => loadTemplate(prompt, known, this.files, agent)),
      template: at(["template"], () => loadTemplate(template, known, this.files, agent)),
    };
    const shown = this.variables.shownBy(voice);
    at(["template"], () => {
      if (!shown.some((name) => name.startsWith("item.") && name !== "item.id"))
        throw new InputError("the item is never shown. Add {{item.text}}.");
    });
    if (agent?.persona && !shown.includes("agent.persona")) voice.prompt = `{{agent.persona}}\n\n${voice.prompt}`;
    if (sides && !shown.includes("agent.side")) voice.prompt += `\n\n${SIDE}`;
    if (examples && !shown.includes(`channels.${EXAMPLES}`)) voice.prompt += `\n\n${SHOTS}`;
    return voice;
  }
}
