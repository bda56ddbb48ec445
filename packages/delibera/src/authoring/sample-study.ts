import { defineRule, type Plugin, type PluginKind, type PluginReference } from "@delibera/core";
import type { Scenario } from "@delibera/scenario";

/** The tasks that a plugin is tried on. One that its `check` refuses is passed over. */
const TASKS: PluginReference[] = [
  "multiple-choice",
  { scores: { dimensions: ["clarity", "rigour"], min: -2, max: 2 } },
  { number: { min: 0, max: 100 } },
];
const KINDS_THAT_SEE_OPINIONS: PluginKind[] = ["rule", "supervisor", "analyzer"];

export function sampleTasks(kind: PluginKind): PluginReference[] {
  return KINDS_THAT_SEE_OPINIONS.includes(kind) ? TASKS : TASKS.slice(0, 1);
}

/** Real models fail now and then, so one agent of the sample does: on the last item, in round 1. */
export const unreliable: Plugin = defineRule({
  name: "check-unreliable",
  create: () => ({
    needsModel: true,
    speak: ({ item, round, ask }) => (item.id === "c" && round === 1 ? null : ask()),
  }),
});

export interface SampleSetup {
  kind: PluginKind;
  name: string;
  options: Record<string, unknown>;
  task: PluginReference;
  /** For a provider: the model to call. */
  model?: string;
  /** For a rule: whether its agents need a model. */
  needsModel: boolean;
}

/** A small study on simulated agents, with the plugin in its place. */
export function sampleScenario({ kind, name, options, task, model, needsModel }: SampleSetup): Partial<Scenario> {
  const reference = { [name]: options };
  const items = ["a", "b", "c"].map((id) => ({ id, text: `Sample question ${id}`, choices: ["red", "green", "blue"] }));
  const speaker = { id: "simulated/sample", options: { namesItself: true } };
  const other = { model: "speaker", rule: unreliable.name };
  const slots: Record<PluginKind, Partial<Scenario>> = {
    task: { task: reference },
    rule: { agents: { panel: { count: 2, rule: reference, ...(needsModel && { model: "speaker" }) }, other } },
    topology: { topology: reference },
    anonymizer: { anonymize: { "*": reference } },
    schedule: { schedule: reference },
    supervisor: { supervisor: reference },
    tool: { items: items.slice(0, 1), agents: { panel: { count: 2, model: "speaker", tools: reference } } },
    scorer: {
      items: items.map((item) => ({ ...item, gold: "red", points: "red|text" })),
      factors: { arm: { alone: { rounds: 0 }, debate: {} } },
      score: { checked: reference },
    },
    // It may be paid for, so it is one call.
    provider: {
      items: items.slice(0, 1),
      rounds: 0,
      reasks: 0,
      topology: undefined,
      agents: { panel: { model: "speaker" } },
      models: { speaker: { id: model ?? name, options } },
    },
    executor: {},
    importer: {},
    analyzer: { analyze: [reference], factors: { arm: { open: {}, closed: { anonymize: { peer: "withhold" } } } } },
  };
  return {
    items,
    task,
    rounds: 2,
    topology: "complete",
    models: { speaker },
    analyze: [],
    agents: { panel: { count: 2, model: "speaker" }, other },
    ...slots[kind],
  };
}
