import type { Condition, StudyData } from "@delibera/core";
import { capitalized, groupBy, listInWords, sum } from "@delibera/stats";
import { distinct } from "../distinct.js";
import { counted, formatCount } from "../tables/format.js";
import { AGENT_ASPECTS, type Aspect, aspectsOf } from "./protocol-sentences.js";
import { scorersParagraph } from "./scorer-sentences.js";
import type { Survey } from "./survey.js";
import { quoted } from "./words.js";

const MOST_VARIANTS = 12;

const sentence = (clause: string): string => `${capitalized(clause)}.`;

function factorsOf(conditions: readonly Condition[]): { name: string; levels: string[] }[] {
  return distinct(conditions.flatMap(({ levels }) => Object.keys(levels))).map((name) => ({
    name,
    levels: distinct(conditions.map(({ levels }) => levels[name])),
  }));
}

/** What all conditions have in common is said once, and then what each has of its own. */
function aspectSentences(aspects: (Aspect & { condition: Condition })[]): string[] {
  const common = aspects[0].clauses.filter((clause) => aspects.every(({ clauses }) => clauses.includes(clause)));
  const variants = aspects.flatMap(({ condition, clauses, absence }) => {
    const own = clauses.filter((clause) => !common.includes(clause)).join("; ");
    return { condition, text: own || (common.length > 0 ? "" : absence) };
  });
  return [...common.map(sentence), ...variantSentences(variants)];
}

/** What varies is told by the one factor that decides it, or else condition by condition. */
function variantSentences(variants: { condition: Condition; text: string }[]): string[] {
  if (variants.every(({ text }) => text === variants[0].text)) return [];
  const byText = [...groupBy(variants, ({ text }) => text)].filter(([text]) => text);
  const factor = Object.keys(variants[0].condition.levels).find((name) =>
    [...groupBy(variants, ({ condition }) => condition.levels[name]).values()].every((same) =>
      same.every(({ text }) => text === same[0].text),
    ),
  );
  const told = byText.slice(0, MOST_VARIANTS).map(([text, group]) => {
    const names = distinct(group.map(({ condition }) => (factor ? condition.levels[factor] : condition.name)));
    return sentence(`under ${factor ?? "condition"} ${listInWords(names.map(quoted))}, ${text}`);
  });
  const untold = byText.length - told.length;
  return untold > 0 ? [...told, `The resolved settings give ${counted(untold, "further variant")}.`] : told;
}

function protocolParagraphs({ conditions, describe }: StudyData): string[] {
  const described = conditions.flatMap((condition) =>
    condition.spec ? [aspectsOf(condition.spec, describe).map((aspect) => ({ condition, ...aspect }))] : [],
  );
  const aspects = (described[0] ?? []).map((_, aspect) => aspectSentences(described.map((clauses) => clauses[aspect])));
  return [aspects.slice(0, AGENT_ASPECTS), aspects.slice(AGENT_ASPECTS)].map((some) => some.flat().join(" "));
}

function designParagraph({ conditions, seed, simulated }: StudyData, survey: Survey, version: string): string {
  const pairings = distinct(conditions.map((condition) => condition.spec?.pairing));
  const isStudy = !pairings.includes(undefined);
  const factors = factorsOf(conditions).map(({ name, levels }) => `${name} (${listInWords(levels)})`);
  const duplicates = conditions.flatMap(({ name, sameAs }) => (sameAs ? [`${name} repeats ${sameAs}`] : []));
  const planned = sum(conditions.map((condition) => condition.planned));
  const [fewest, most] = survey.replicates;
  const replicates = fewest === most ? counted(most, "replicate") : `${fewest} to ${most} replicates`;
  const statuses = [...survey.statuses].map(
    ([status, count]) => `${count === survey.runs ? "all" : formatCount(count)} ${status}`,
  );
  return [
    simulated && "These data are simulated, in whole or in part, and are no evidence about any real model.",
    isStudy
      ? `The study was run with Delibera and analysed with version ${version}, under seed ${seed}.`
      : `The trajectories were read from a file and analysed with Delibera ${version}, under seed ${seed}.`,
    `The design has ${counted(conditions.length, "condition")}${factors.length > 0 && conditions.length > 1 ? `, formed by ${factors.length > 1 ? "crossing" : "the levels of"} ${listInWords(factors)}` : ""}.`,
    survey.runs > 0 && `The data hold ${counted(survey.items, "item")}, with ${replicates} per item and condition.`,
    isStudy
      ? `Of ${counted(planned, "planned deliberation")}, ${formatCount(survey.runs)} finished${statuses.length > 0 ? ` (${listInWords(statuses)})` : ""}.`
      : `That makes ${counted(survey.runs, "deliberation")}.`,
    survey.models.length > 0 && `The answers came from ${listInWords(survey.models)}.`,
    conditions.length > 1 &&
      pairings.length === 1 &&
      pairings[0] === "shared" &&
      `Conditions were paired: they shared every random draw${survey.hasTurns ? ", and every model call until their prompts differed" : ""}.`,
    duplicates.length > 0 &&
      `Conditions that resolve to the same experiment were not compared: ${listInWords(duplicates)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The methods, as paragraphs of plain text, from the settings as resolved and from what really ran. */
export function writeMethods(data: StudyData, survey: Survey, version: string): string[] {
  return [designParagraph(data, survey, version), ...protocolParagraphs(data), scorersParagraph(data)].filter(Boolean);
}
