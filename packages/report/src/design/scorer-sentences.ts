import type { ScorerSpec, StudyData } from "@delibera/core";
import { listInWords } from "@delibera/stats";
import { nodesInWords, quoted, roundsInWords, tellerOf, voiceInWords } from "./words.js";

function outputsInWords({ who, rounds }: ScorerSpec): string {
  if (!who && !rounds) return "the final output (the supervisor's written verdict, or else the last speakers' answers)";
  return `the latest answers of ${who ? nodesInWords(who) : "all agents"} after ${roundsInWords(rounds ?? ["last"])}`;
}

/** How each scorer worked, as a paragraph. It is empty for a study without one. */
export function scorersParagraph({ conditions, describe }: StudyData): string {
  const sentences = Object.entries(conditions[0]?.scorers ?? {}).flatMap(([name, spec]) => {
    const { voices = [], hides = [] } = spec;
    const how = tellerOf(describe)("scorer", spec);
    const sight = hides.includes("identity")
      ? "with the names of agents and models removed"
      : "with any model names left in";
    return [
      `The score ${quoted(name)} was taken from ${outputsInWords(spec)}: ${how}.`,
      ...(voices.length > 0
        ? [`Its judge was ${listInWords(voices.map(voiceInWords))}, and saw the answers unlabelled, ${sight}.`]
        : []),
    ];
  });
  return sentences.join(" ");
}
