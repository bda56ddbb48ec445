import {
  type Condition,
  type ConditionPair,
  type Contrasts,
  type Finding,
  levelsOf,
  originalOf,
  pairConditions,
  type Row,
} from "@delibera/core";
import { type Estimate, holm, mean } from "@delibera/stats";
import { estimateMean, type Unit } from "./sample.js";
import type { Tally } from "./tally.js";

/** In order of preference: a comparison's finding rests on the first that both conditions have. */
export const COMPARED = {
  verdictAccuracy: "the verdict's accuracy",
  accuracy: "the agents' final accuracy",
  agreement: "final agreement",
  mean: "the final mean",
  brier: "the Brier score",
  error: "the absolute error",
  polarisation: "final polarisation",
  spread: "the final spread",
  rounds: "the number of rounds",
  calls: "the number of calls",
  tokens: "the number of tokens",
  cost: "the cost in dollars",
};
export type Compared = keyof typeof COMPARED;

/** Calls may differ by this share, as re-asks make them, and still count as the same number. */
const SAME_CALLS = 0.05;
const SIGNIFICANCE = 0.05;
const ROUNDING_ERROR = 1e-12;

type NamedPair = ConditionPair & { contrast: string };

/** Each level of each factor against that factor's first. */
function defaultPairs(conditions: readonly Condition[]): NamedPair[] {
  const byLevels = new Map(conditions.map((condition) => [JSON.stringify(levelsOf(condition)), condition]));
  const baselines = conditions.length > 0 ? levelsOf(conditions[0]) : [];
  return baselines.flatMap((baseline, factor) =>
    conditions.flatMap((first) => {
      const levels = levelsOf(first);
      const second = factor < levels.length && byLevels.get(JSON.stringify(levels.with(factor, baseline)));
      if (!second || second === first) return [];
      const group = levels.toSpliced(factor, 1).join("/") || "all";
      const identical = originalOf(first) === originalOf(second);
      return { contrast: `${levels[factor]} - ${baseline}`, group, first, second, identical };
    }),
  );
}

export function pairsOf(conditions: readonly Condition[], contrasts?: Contrasts): NamedPair[] {
  if (!contrasts) return defaultPairs(conditions);
  return Object.entries(contrasts).flatMap(([contrast, levels]) =>
    pairConditions(conditions, levels).map((pair) => ({ ...pair, contrast })),
  );
}

interface Comparison extends Estimate {
  pair: NamedPair;
  measure: Compared;
  firstValue: number | null;
  secondValue: number | null;
}

function compare(pair: NamedPair, measure: Compared, tallies: Map<string, Tally>, unit: Unit): Comparison {
  const [first, second] = [pair.first, pair.second].map(({ name }) =>
    (tallies.get(name) as Tally).final.means(measure, unit),
  );
  const shared = pair.identical ? [] : [...first.keys()].filter((key) => second.has(key));
  const [firsts, seconds] = [first, second].map((means) => shared.map((key) => means.get(key) as number));
  const estimate = estimateMean(
    firsts.map((value, index) => value - seconds[index]),
    unit,
  );
  if (estimate.estimate && Math.abs(estimate.estimate) < ROUNDING_ERROR * Math.abs(mean(firsts) ?? 0))
    estimate.estimate = 0;
  if (pair.identical) estimate.reason = "the two conditions are the same experiment";
  return { ...estimate, pair, measure, firstValue: mean(firsts), secondValue: mean(seconds) };
}

/** The comparisons given are one family for Holm's adjustment. */
function rowsOf(family: Comparison[], unit: Unit): Row[] {
  const adjusted = holm(family.map(({ p }) => p));
  return family.map(({ pair, measure, firstValue, secondValue, estimate, low, high, p, items, reason }, index) => ({
    ...{ group: pair.group, contrast: pair.contrast, first: pair.first.name, second: pair.second.name, measure },
    ...{ firstValue, secondValue, estimate, low, high, p, pHolm: adjusted[index], n: items, unit, reason },
  }));
}

const shown = (value: unknown): string =>
  Math.abs(Number(value)) < 0.001 && value !== 0 ? Number(value).toPrecision(2) : Number(value).toFixed(3);

function findingOf(row: Row, calls: Comparison): Finding {
  const { first, second, estimate, low, high, pHolm, n, unit, reason } = row;
  const measure = COMPARED[row.measure as Compared];
  const lead = `${first} against ${second}:`;
  const table = "comparisons";
  if (estimate === null)
    return {
      level: "note",
      table,
      text: `${lead} not compared, since ${reason === "no data" ? `they share no ${unit} with a value for ${measure}` : reason}.`,
    };
  const [own, other] = [calls.firstValue ?? 0, calls.secondValue ?? 0];
  const effort =
    Math.abs(own - other) > SAME_CALLS * Math.max(own, other)
      ? ` They make different numbers of calls: ${own.toFixed(1)} and ${other.toFixed(1)} per deliberation.`
      : "";
  const values = `${measure} is ${shown(row.firstValue)} against ${shown(row.secondValue)}`;
  if (pHolm === null)
    return { level: "undecided", table, text: `${lead} ${values}. There is no test: ${reason}.${effort}` };
  const isReal = Number(pHolm) < SIGNIFICANCE;
  const p = Number(pHolm) < 0.001 ? "< 0.001" : `= ${Number(pHolm).toFixed(3)}`;
  return {
    level: isReal ? "supported" : "undecided",
    table,
    text: `${lead} ${values}, a difference of ${shown(estimate)} (95% interval ${shown(low)} to ${shown(high)}, Holm p ${p}, ${n} ${unit}s)${isReal ? "" : ", which chance could explain"}.${effort}`,
  };
}

/** Paired by unit: the main measure of each pair with its finding, and then every measure. */
export function comparisonsOf(
  pairs: NamedPair[],
  tallies: Map<string, Tally>,
  unit: Unit,
  chosen?: Compared,
): { main: Row[]; all: Row[]; findings: Finding[] } {
  const measures = Object.keys(COMPARED) as Compared[];
  const byPair = pairs.map((pair) => measures.map((measure) => compare(pair, measure, tallies, unit)));
  const main = rowsOf(
    byPair.map((own) => own.find(({ measure, items }) => (chosen ? measure === chosen : items > 0)) ?? own[1]),
    unit,
  );
  const all = measures.flatMap((_, index) =>
    rowsOf(
      byPair.map((own) => own[index]).filter(({ items }) => items > 0),
      unit,
    ),
  );
  return { main, all, findings: main.map((row, index) => findingOf(row, byPair[index][measures.indexOf("calls")])) };
}
