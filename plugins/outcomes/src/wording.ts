import { EXPECTED, levelsByFactor, type Row, SPOKEN } from "@delibera/core";
import { type Estimate, estimateInWords, listInWords, sizeInWords } from "@delibera/stats";
import { quoted, type Wording } from "./answers.js";
import { COMPARED, type Compared, isOfWholeRun } from "./compared.js";
import { type Part, type Planned, spanOf } from "./design.js";
import type { Paired } from "./difference.js";

type Estimated = Planned & Pick<Paired, "estimate" | "firstValue" | "secondValue"> & { effect?: number; cells?: Row };

/** A factor may be a setting's path, such as `agents.panel.count`, or have only its place in the conditions' names. */
export const factorInWords = (factor: string): string =>
  factor
    .replace(/^agents?\./, "")
    .replaceAll(".", " ")
    .replace(/^factor(?=\d$)/, "factor ");

/** The two sides of a difference, with as many decimals as it has. */
export function valuesInWords({
  estimate,
  firstValue,
  secondValue,
}: Pick<Paired, "estimate" | "firstValue" | "secondValue">): string[] {
  const decimals = /^-?\d+\.(\d+)/.exec(estimateInWords(estimate))?.[1].length;
  return [firstValue, secondValue].map((value) =>
    Number(value)
      .toFixed(decimals)
      .replace(/^-(?=[0.]+$)/, ""),
  );
}

const higherOrLower = ({ estimate }: Estimate): string => (Number(estimate) > 0 ? "higher" : "lower");

export function measureInWords(measure: Compared, among?: readonly string[], on: string = SPOKEN): string {
  const isScore = measure === "mean" && on !== SPOKEN && on !== EXPECTED;
  const words = isScore ? `the mean final ${on}` : COMPARED[measure].words;
  return among && !isOfWholeRun(measure) ? `${words} of ${listInWords(among.map(quoted))}` : words;
}

/** Such a level means nothing without its factor's name. */
const isBare = ({ factor, first, second }: Part): boolean =>
  factor !== "" && [first, second].some((level) => Number.isFinite(Number(level)) || /^(true|false)$/.test(level));

function sidesOf(part: Part): string {
  const [first, second] = [part.first, part.second].map(quoted);
  return isBare(part)
    ? `with ${factorInWords(part.factor)} at ${first} than at ${second}`
    : `in ${first} than in ${second}`;
}

/** What a part does to the measure, such as `going from "a" to "b" changes final accuracy`. */
export function changeOf(part: Part, measure: string): string {
  const { first, second, values } = part;
  const factor = factorInWords(part.factor);
  if (values) return `each step of 1 in ${factor} changes ${measure}`;
  return `going from ${isBare(part) ? `${factor} ` : ""}${quoted(second)} to ${quoted(first)} changes ${measure}`;
}

/** A test's name in a table or on an axis. */
export function labelOf({ parts, table }: Pick<Planned, "parts" | "table">): string {
  const labels = parts.map((part) => {
    const factor = factorInWords(part.factor);
    if (part.values) return `slope over ${factor}`;
    const sides = `${part.first} vs ${table === "equalCost" ? "voting" : part.second}`;
    return isBare(part) || table === "effects" ? `${factor}: ${sides}` : sides;
  });
  return labels.join(" × ");
}

export function groupOf({ group, strata, parts }: Pick<Planned, "group" | "strata" | "parts">): Wording["group"] {
  if (group === "all") return undefined;
  const [levels, ...others] = strata.flat().map(([condition]) => levelsByFactor(condition));
  const fixed = [...(levels ?? [])].filter(
    ([factor, level]) =>
      group.split("/").includes(level) &&
      parts.every((part) => part.factor !== factor) &&
      others.every((other) => other.get(factor) === level),
  );
  const words = fixed.map(([factor, level]) =>
    /^factor\d$/.test(factor) ? quoted(level) : `${factorInWords(factor)} ${quoted(level)}`,
  );
  return { name: group, words: words.length > 0 ? listInWords(words) : quoted(group) };
}

function interactionClaim(test: Estimated, measure: string): string {
  const { parts, estimate } = test;
  const [own, other] = parts;
  const factors = parts.map(({ factor }) => factorInWords(factor));
  if (parts.length > 2 || other.values)
    return `the effects of ${listInWords(factors)} on ${measure} depend on one another, with an interaction of ${estimateInWords(estimate)}`;
  const [there, elsewhere] = [other.first, other.second].map(
    (level) => `${isBare(other) ? `with ${factors[1]} at` : "in"} ${quoted(level)}`,
  );
  const [first, second] = valuesInWords(test);
  const changes = `by ${first} ${there} and by ${second} ${elsewhere}`;
  return `the effect of ${factors[0]} depends on ${factors[1]}: ${changeOf(own, measure)} ${changes}, a difference of ${estimateInWords(estimate)}`;
}

/** `measure` is the measure in words. */
export function wordingOf(test: Estimated, measure: string): Wording {
  const { table, parts, estimate, effect = 0, possibleStrata } = test;
  const [part] = parts;
  const factor = factorInWords(part.factor);
  const values = valuesInWords(test).join(" against ");
  const size = `by ${sizeInWords(estimate)}`;
  const limit = String(Number((effect * spanOf(test)).toPrecision(12)));
  const common = {
    group: groupOf(test),
    first: quoted(part.first),
    figures: `${measure} is ${values}, a difference of ${estimateInWords(estimate)}`,
    limit,
  };
  if (table === "interactions") return { ...common, claim: interactionClaim(test, measure) };
  if (table === "trends") {
    const each = `for each step of 1 in ${factor}`;
    return {
      ...common,
      first: factor,
      claim: `${measure} ${Number(estimate.estimate) > 0 ? "rises" : "falls"} with ${factor}, ${size} ${each}`,
      figures: `${measure} changes by ${estimateInWords(estimate)} ${each}`,
      limit: `${limit} from ${quoted(part.second)} to ${quoted(part.first)}, if it follows a straight line`,
    };
  }
  const is = `${measure} is ${higherOrLower(estimate)}`;
  if (table === "equalCost") {
    const vote = `a vote of ${Number(test.cells?.voters).toFixed(1)} independent answers`;
    const claim = `at equal cost, ${is} in ${common.first} than in ${vote}, ${size}: ${values}`;
    return { ...common, against: estimate.estimate === null ? "voting" : vote, claim };
  }
  const average = possibleStrata > 1 ? "on average over the other factors" : "";
  return {
    ...common,
    factor: table === "effects" || isBare(part) ? factor : undefined,
    against: quoted(part.second),
    lead: table === "effects" ? `it depends on ${factor}: ${average && `${average}, `}` : undefined,
    limit: average ? `${limit} ${average}` : limit,
    claim: `${is} ${sidesOf(part)}, ${size}: ${values}`,
  };
}
