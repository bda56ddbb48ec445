import { z } from "zod";
import type { Supervisor, UpdateRule } from "./contracts/agent.js";
import type { Analyzer } from "./contracts/analysis.js";
import type { Anonymizer, Topology } from "./contracts/channel.js";
import type { Executor, ExecutorContext } from "./contracts/executor.js";
import type { Importer } from "./contracts/importer.js";
import type { Voice } from "./contracts/model.js";
import type { Provider, ProviderContext } from "./contracts/provider.js";
import type { Schedule } from "./contracts/schedule.js";
import type { Scorer } from "./contracts/scorer.js";
import type { Item, Task } from "./contracts/task.js";
import type { Tool } from "./contracts/tool.js";
import type { NamedGraph } from "./named-graph.js";
import type { AnalyzerTraits, ExecutorTraits, ProviderTraits } from "./traits.js";

/** The settings of anything that prompts a model. A plugin that does so spreads `voiceOptions.shape` into its own. */
export const voiceOptions = z.strictObject({
  model: z.string().describe("A name under `models`, or `provider/model`"),
  temperature: z.number().min(0).max(2).optional(),
  prompt: z.string().optional().describe("Begins the system message: a .md or .txt file, or the text itself"),
  template: z.string().optional().describe("The user message: a .md or .txt file, or the text itself"),
});
export type VoiceOptions = z.output<typeof voiceOptions>;

/** What a plugin that is part of an experiment may know. Whatever it reads here joins the study's fingerprint. */
export interface ScenarioContext {
  /** The whole items file, whatever `--limit` is. */
  items: readonly Item[];
  /** Paths are relative to the scenario. */
  readText(path: string): string;
  /** The .md and .txt files of a folder at any depth, or one file, by their names. */
  readTexts(path: string): Record<string, string>;
  /** The folder of the scenario in which `text`, one of the plugin's options, is written. It joins no fingerprint. */
  folderOf(text: string): string;
  /** A CSV, TSV or JSON Lines file, with column names in lower case. */
  readRows(path: string): Record<string, string | string[]>[];
  /** The lines of a text file, or the column `noun` of a table. */
  readList(path: string, noun: string): string[];
  /** A graph in any format that the `file` topology takes. `matchNodes` finds the agent of each node. */
  readGraph(path: string): Promise<NamedGraph>;
  /** The ids of all agents, in order. */
  agents: readonly string[];
  /** The indices of the agents named, by id or by group. */
  select(names: string | readonly string[]): number[];
  voice(options: VoiceOptions): Voice;
  notice(text: string): void;
}

/** A scorer belongs to no one condition, so it knows no agents. */
export type ScorerContext = Omit<ScenarioContext, "agents" | "select">;

/** For each kind of plugin: what `create` is given, what it returns, and any traits that it may declare. */
export interface PluginKinds {
  task: { context: ScenarioContext; instance: Task };
  rule: { context: ScenarioContext; instance: UpdateRule };
  topology: { context: ScenarioContext; instance: Topology };
  anonymizer: { context: ScenarioContext; instance: Anonymizer };
  schedule: { context: ScenarioContext; instance: Schedule };
  supervisor: { context: ScenarioContext; instance: Supervisor };
  tool: { context: ScenarioContext; instance: Tool };
  scorer: { context: ScorerContext; instance: Scorer };
  provider: { context: ProviderContext; instance: Provider; traits: ProviderTraits };
  executor: { context: ExecutorContext; instance: Executor; traits: ExecutorTraits };
  analyzer: { context: undefined; instance: Analyzer; traits: AnalyzerTraits };
  importer: { context: undefined; instance: Importer };
}
export type PluginKind = keyof PluginKinds;
export const PLUGIN_KINDS: readonly PluginKind[] = [
  "task",
  "rule",
  "topology",
  "anonymizer",
  "schedule",
  "supervisor",
  "tool",
  "scorer",
  "provider",
  "executor",
  "analyzer",
  "importer",
];
export type ContextOf<Kind extends PluginKind> = PluginKinds[Kind]["context"];
export type InstanceOf<Kind extends PluginKind> = PluginKinds[Kind]["instance"];
type TraitsOf<Kind extends PluginKind> = PluginKinds[Kind] extends { traits: infer Traits } ? Traits : object;

export interface Plugin<Kind extends PluginKind = PluginKind, Options extends z.ZodType = z.ZodType> {
  kind: Kind;
  name: string;
  description: string;
  options: Options;
  traits?: TraitsOf<Kind>;
  /**
   * For a task: what it needs of an item, which is then looked for in the items file. That is `choices` of the item's
   * own, or `labels` where the items may share them, or a `number` or a short `answer` for its right answer.
   */
  expects?(options: z.output<Options>): "choices" | "labels" | "number" | "answer" | "text";
  /**
   * For a part of an experiment: what it did, as a clause for a paper's Methods, such as "each agent heard its two
   * neighbours on a ring". It is in the past tense, with no capital or full stop. `options` are as the study stored
   * them: as JSON, with a digest for a file's path, and without those of `voiceOptions`.
   */
  describe?(options: z.output<Options>): string;
  /** Raise it, from the default of 1, whenever a change can alter a prompt, an opinion or a decision. */
  revision?: number;
  /** Stands for its code in a study's fingerprint. The host sets it on every plugin that is not built in. */
  digest?: string;
  /** The same without comments and layout, for a provider, tool or scorer from a file, whose edits no replay can check. */
  codeDigest?: string;
  /** The file that it was loaded from. The host sets this. */
  file?: string;
  /** Heavy imports belong in here, so that they cost nothing until the plugin is used. */
  create(options: z.output<Options>, context: ContextOf<Kind>): InstanceOf<Kind> | Promise<InstanceOf<Kind>>;
}

const noOptions = z.strictObject({});

type Definer<Kind extends PluginKind> = <Options extends z.ZodType = typeof noOptions>(
  definition: Pick<Plugin<Kind, Options>, "name" | "expects" | "describe" | "revision" | "traits" | "create"> & {
    description?: string;
    options?: Options;
  },
) => Plugin<Kind>;

function definer<Kind extends PluginKind>(kind: Kind): Definer<Kind> {
  return (definition) => ({ kind, description: "", options: noOptions, ...definition }) as Plugin<Kind>;
}

export const defineTask: Definer<"task"> = definer("task");
export const defineRule: Definer<"rule"> = definer("rule");
export const defineTopology: Definer<"topology"> = definer("topology");
export const defineAnonymizer: Definer<"anonymizer"> = definer("anonymizer");
export const defineSchedule: Definer<"schedule"> = definer("schedule");
export const defineSupervisor: Definer<"supervisor"> = definer("supervisor");
export const defineTool: Definer<"tool"> = definer("tool");
export const defineScorer: Definer<"scorer"> = definer("scorer");
export const defineProvider: Definer<"provider"> = definer("provider");
export const defineExecutor: Definer<"executor"> = definer("executor");
export const defineAnalyzer: Definer<"analyzer"> = definer("analyzer");
export const defineImporter: Definer<"importer"> = definer("importer");
