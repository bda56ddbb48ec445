import {
  MODERATOR,
  type ModelSettings,
  type PluginSpec,
  type StudyData,
  SUPERVISOR,
  splitModelId,
  type VoiceSpec,
} from "@delibera/core";
import { listInWords } from "@delibera/stats";
import { formatCount, inWords } from "../tables/format.js";

const LONGEST_VALUE = 40;
const FILE_DIGEST = /^file [\da-f]+$/;

/** The clause that says what a plugin did. */
export type Teller = (kind: string, plugin: PluginSpec) => string;

export const quoted = (name: string): string => `“${name}”`;
export const nodesInWords = (names: readonly string[]): string =>
  listInWords(names.map((name) => ([SUPERVISOR, MODERATOR].includes(name) ? `the ${name}` : quoted(name))));

/** A plugin that does not describe itself is named, with those of its options that a sentence can hold. */
function unexplained(kind: string, { name, options }: PluginSpec): string {
  const settings = Object.entries(Object(options)).flatMap(([option, value]) => {
    const text = typeof value === "object" ? "" : String(value);
    return text && text.length <= LONGEST_VALUE && !FILE_DIGEST.test(text) ? `${inWords(option)} set to ${text}` : [];
  });
  return `the ${kind} was ${quoted(name)}${settings.length > 0 ? `, with ${listInWords(settings)}` : ""}`;
}

export const tellerOf =
  (describe: StudyData["describe"]): Teller =>
  (kind, plugin) =>
    describe?.(kind, plugin) ?? unexplained(kind, plugin);

const NAMED_ROUNDS: Record<string, string> = { last: "the last round", next: "the round that would have followed" };

export function roundsInWords(rounds: "all" | readonly (string | number)[]): string {
  return rounds === "all" ? "every round" : listInWords(rounds.map((round) => NAMED_ROUNDS[round] ?? `round ${round}`));
}

function featuresOf({ maxTokens, think, effort, context, seed, search, probabilities }: ModelSettings): string[] {
  return [
    maxTokens !== undefined && `replies capped at ${formatCount(maxTokens)} tokens`,
    context !== undefined && `a context of ${formatCount(context)} tokens`,
    think !== undefined && `thinking turned ${think ? "on" : "off"}`,
    effort !== undefined && `${effort} reasoning effort`,
    seed === false && "no sampling seed",
    search === true && "web search",
    Boolean(probabilities) && `token probabilities read${probabilities === true ? "" : " where it gave them"}`,
  ].filter((feature) => feature !== false);
}

function modelInWords(id: string): string {
  const { provider, name } = splitModelId(id);
  return name ? `${name} (${provider})` : `the ${provider} model`;
}

/** A model with the settings that a paper would report. The provider's own options are left to the resolved settings. */
export function voiceInWords({ model, settings, fallback }: VoiceSpec): string {
  const fallbacks = fallback.length > 0 ? [`${listInWords(fallback.map(modelInWords))} as fallback`] : [];
  const features = listInWords([...featuresOf(settings), ...fallbacks]);
  const temperature = typeof settings.temperature === "number" ? ` at temperature ${settings.temperature}` : "";
  return `${modelInWords(model)}${temperature}${features && ` with ${features}`}`;
}
