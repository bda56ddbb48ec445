import { randomUUID } from "node:crypto";
import {
  type Anonymizer,
  canonicalJson,
  ENGINE,
  ENGINE_REVISION,
  EXPECTED,
  type Item,
  JUDGED_CHANNELS,
  type Model,
  type NamedScorer,
  nameOf,
  type PluginReference,
  type PluginSpec,
  parseSettings,
  rivalOf,
  type ScorerSpec,
  SettingError,
  SPOKEN,
  SUPERVISOR,
  suggest,
} from "@delibera/core";
import { isRecord } from "@delibera/files";
import { z } from "zod";
import { at } from "./at.js";
import type { PlannedCondition } from "./build-condition.js";
import { ConditionContext, type Surroundings } from "./condition-context.js";
import { anonymizerChain, type ConditionSettings, listOf, optionsIn } from "./schema.js";

const round = z.union([z.int().min(0), z.literal("last")]);

/** Every scorer takes these beside its own options. */
export const scoreOptions = z.strictObject({
  who: z
    .union([z.string(), z.array(z.string()).min(1)])
    .optional()
    .describe("The agents, groups, steps or `supervisor` to score. The default is the deliberation's final output"),
  rounds: z
    .union(
      [z.array(round).min(1), round, z.literal("all")],
      "give a round's number or `last`, a list of them, or `all`.",
    )
    .optional()
    .describe("The rounds at whose end each agent's latest answer is scored"),
  anonymize: anonymizerChain
    .default("redact")
    .describe("What an answer passes through before a judge reads it. An empty list shows it as written"),
});

export interface PlannedScorer extends NamedScorer {
  /** Every model that it may call. */
  models: Model[];
}

function splitOptions(reference: PluginReference): [PluginReference, z.output<typeof scoreOptions>] {
  const name = nameOf(reference);
  const written = optionsIn(reference);
  if (!isRecord(written)) return [reference, scoreOptions.parse({})];
  const { who, rounds, anonymize, ...own } = written;
  return [{ [name]: own }, at([name], () => parseSettings(scoreOptions, { who, rounds, anonymize }))];
}

/** It has a context of its own, so that its files, models and plugins are part of no condition's spec. */
async function buildScorer(
  name: string,
  settings: ConditionSettings,
  surroundings: Surroundings,
): Promise<PlannedScorer> {
  const { source, registry } = surroundings;
  const path = ["score", name];
  const [reference, { who, rounds, anonymize }] = at(path, () => splitOptions(source.study.score[name]));
  const channels = Object.fromEntries(JUDGED_CHANNELS.map((channel) => [channel, {}]));
  const context = new ConditionContext({ ...settings, channels }, surroundings);
  const [scorer, pluginSpec] = await context.create("scorer", reference, path);
  const models = context.models.used;
  const chain: [Anonymizer, PluginSpec][] = [];
  for (const link of models.length > 0 ? [anonymize].flat() : [])
    chain.push(await context.create("anonymizer", link, [...path, pluginSpec.name, "anonymize"]));
  const anonymizers = chain.map(([anonymizer]) => anonymizer);
  const plugins = [...context.plugins];
  const { range, step, against, isWinRate } = scorer;
  const spec: ScorerSpec = {
    ...pluginSpec,
    ...{ range, step, against, isWinRate },
    who: listOf(who),
    rounds: rounds === "all" ? rounds : listOf(rounds),
    ...(models.length > 0 && {
      anonymize: chain.map(([, link]) => link),
      reasks: settings.reasks,
      hides: [...new Set(anonymizers.flatMap(({ hides }) => [...hides, "role" as const]))],
      isSimulated: models.some(({ id }) => registry.traitsOf(id).isSimulated),
    }),
    files: [...context.fileDigests].sort(),
    revisions: {
      [ENGINE]: ENGINE_REVISION,
      ...Object.fromEntries(plugins.map(([key, { revision = 1 }]) => [key, revision])),
    },
    digests: Object.fromEntries(
      plugins.flatMap(([key, { digest, codeDigest }]) => (digest ? [[key, [codeDigest ?? digest]]] : [])),
    ),
    nonce: plugins.some(([, { kind, digest, codeDigest }]) => kind === "scorer" && digest && !codeDigest)
      ? randomUUID()
      : undefined,
  };
  return { name, scorer, anonymizers, models, spec };
}

/** The nodes of a condition whose words can be scored, with their groups. */
function speakersOf({ protocol: { agents, before, supervisor } }: PlannedCondition): string[] {
  const prompted = agents.flatMap(({ id, group, voice }) => (voice ? [id, group] : []));
  return [...prompted, ...before.map(({ agent }) => agent.id), ...(supervisor ? [SUPERVISOR] : [])];
}

/** A run that is narrowed to some levels may lack what a scorer names, and the folder may hold it. */
function checkChoice(
  { name, spec }: PlannedScorer,
  conditions: PlannedCondition[],
  { source, notices }: Surroundings,
): void {
  const { who, rounds, against } = spec;
  const refuse = (option: string[], problem: string): void => {
    if (!source.isNarrowed) throw new SettingError([spec.name, ...option], problem);
    notices.add(`The scorer ${name}, in the levels that this run has: ${problem.split(". ")[0]}.`);
  };
  const speakers = conditions.map(speakersOf);
  const stray = who?.find((node) => !speakers.flat().includes(node));
  if (stray !== undefined)
    refuse(
      ["who"],
      `there is no agent with a model, group or step "${stray}". ${suggest(stray, new Set(speakers.flat()))}`,
    );
  const silent = conditions.filter(({ models }, index) =>
    who ? !who.some((node) => speakers[index].includes(node)) : models.length === 0,
  );
  if (silent.length === conditions.length) refuse([], "no agent has a model, so there is no text to score. Remove it.");
  else if (silent.length > 0)
    notices.add(`The scorer ${name} has nobody to score in ${silent.map((one) => one.name).join(", ")}.`);
  const last = Math.max(...conditions.map(({ protocol }) => protocol.rounds));
  const late = [rounds].flat().find((one) => typeof one === "number" && one > last);
  if (late !== undefined) refuse(["rounds"], `round ${late} is never played. The last is ${last}.`);
  if (against === undefined) return;
  const factors = Object.keys(conditions[0].levels).filter((factor) =>
    conditions.some(({ levels }) => levels[factor] === against),
  );
  if (factors.length > 1)
    throw new SettingError(
      [spec.name, "against"],
      `several factors have the level "${against}". Name a condition, or rename one.`,
    );
  if (conditions.some((condition) => rivalOf(condition, conditions, against))) return;
  const levels = new Set(conditions.flatMap((condition) => Object.values(condition.levels)));
  const fix = conditions.length > 1 ? suggest(against, levels) : "Add a factor, or compare with a field of the item.";
  refuse(["against"], `there is no other arm "${against}" to compare with. ${fix}`);
}

/** Builds the study's scorers, and notes them on each condition. `settings` are the conditions' own. */
export async function buildScorers(
  conditions: PlannedCondition[],
  settings: ConditionSettings[],
  surroundings: Surroundings,
  items: readonly Item[],
): Promise<PlannedScorer[]> {
  const taken = [SPOKEN, EXPECTED, ...settings.flatMap(({ probes }) => Object.keys(probes))];
  const scorers: PlannedScorer[] = [];
  for (const name of Object.keys(surroundings.source.study.score)) {
    const path = ["score", name];
    if ([...taken, ...scorers.map((other) => other.name)].some((other) => other.toLowerCase() === name.toLowerCase()))
      throw new SettingError(path, "another series has this name. Rename the scorer.");
    const planned = await buildScorer(name, settings[0], surroundings);
    const { scorer, spec, models } = planned;
    const varied = models.find(
      ({ alias = "" }) => new Set(settings.map((one) => canonicalJson(one.models[alias]))).size > 1,
    );
    if (varied) {
      const problem = `a factor changes the model "${varied.alias}", and every arm needs the same judge. Give it a model of its own.`;
      throw new SettingError([...path, spec.name, "model"], problem);
    }
    at(path, () => checkChoice(planned, conditions, surroundings));
    const skipped = items.filter((item) => scorer.skips?.(item)).length;
    if (skipped > 0)
      surroundings.notices.add(`The scorer ${name} does not apply to ${skipped} of the ${items.length} items.`);
    scorers.push(planned);
  }
  const specs = Object.fromEntries(scorers.map(({ name, spec }) => [name, spec]));
  for (const condition of scorers.length > 0 ? conditions : []) condition.scorers = specs;
  return scorers;
}
