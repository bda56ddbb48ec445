import { type Finding, originalOf, type Row } from "@delibera/core";
import { ALPHA, differenceInWords, groupBy, holm, numberInWords, type Unit } from "@delibera/stats";
import { type Difference, differenceOf } from "./difference.js";
import type { NamedPair } from "./pairs.js";
import type { Tally } from "./tally.js";

/** What can be compared, in words. */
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

const NOT_COMPARED: Difference = {
  ...{ estimate: null, se: null, low: null, high: null, p: null, items: 0, firstValue: null, secondValue: null },
  dropped: 0,
  reason: "the two conditions are the same experiment",
};

interface Comparison extends Difference {
  pair: NamedPair;
  measure: Compared;
}
type Adjusted = Comparison & { pHolm: number | null };

/** Equal for pairs that are one and the same, since their conditions are twins. */
const keyOf = ({ pair: { first, second } }: Comparison): string => `${originalOf(first)}\0${originalOf(second)}`;

function adjusted(family: Comparison[]): Adjusted[] {
  const pHolm = holm(
    family.map(({ p }) => p),
    family.map(keyOf),
  );
  return family.map((comparison, index) => ({ ...comparison, pHolm: pHolm[index] }));
}

function rowOf(comparison: Adjusted, unit: Unit): Row {
  const { pair, measure, firstValue, secondValue, estimate, low, high, p, pHolm, items, dropped, reason } = comparison;
  return {
    ...{ group: pair.group, contrast: pair.contrast, first: pair.first.name, second: pair.second.name, measure },
    ...{ firstValue, secondValue, estimate, low, high, p, pHolm, n: items, unit, dropped, reason },
  };
}

/** One finding for a comparison and those that repeat it. */
function findingOf(twins: Adjusted[], calls: Difference, unit: Unit): Finding {
  const [comparison] = twins;
  const { estimate, firstValue, secondValue, pHolm, dropped, reason } = comparison;
  const measure = COMPARED[comparison.measure];
  const namesOf = (side: "first" | "second"): string =>
    [...new Set(twins.map(({ pair }) => pair[side].name))].join(" = ");
  const lead = `${namesOf("first")} against ${namesOf("second")}:`;
  const table = "comparisons";
  if (estimate === null || firstValue === null || secondValue === null) {
    const why = reason === "no data" ? `they share no ${unit} with a value for ${measure}` : reason;
    return { level: "note", table, text: `${lead} not compared, since ${why}.` };
  }
  const isReal = pHolm !== null && pHolm < ALPHA;
  const doubt = isReal ? "" : pHolm === null ? ", with no test" : ", which chance could explain";
  const [own, other] = [calls.firstValue ?? 0, calls.secondValue ?? 0];
  const sentences = [
    `${lead} ${measure} is ${numberInWords(firstValue)} against ${numberInWords(secondValue)},`,
    `a difference of ${differenceInWords(comparison, pHolm, unit)}${doubt}.`,
    unit === "replicate" && pHolm !== null && "That holds for this one item.",
    dropped > 0 && `Deliberations left out for lack of a counterpart: ${dropped}.`,
    Math.abs(own - other) > SAME_CALLS * Math.max(own, other) &&
      `They make different numbers of calls: ${own.toFixed(1)} and ${other.toFixed(1)} per deliberation.`,
  ];
  return { level: isReal ? "supported" : "undecided", table, text: sentences.filter(Boolean).join(" ") };
}

/** The first measure that both conditions have. Agreement says little where it means that numbers are exactly equal. */
function mainMeasure(sides: Tally[]): Compared {
  const closeness = sides.some(({ agreesExactly }) => agreesExactly) ? "spread" : "agreement";
  const preferred: Compared[] = ["verdictAccuracy", "accuracy", closeness, "mean", "rounds"];
  return preferred.find((measure) => sides.every(({ final }) => final.of(measure).size > 0)) ?? "accuracy";
}

/** The main measure of each pair with its finding, and then every measure. */
export function comparisonsOf(
  pairs: NamedPair[],
  tallies: Map<string, Tally>,
  unit: Unit,
  chosen?: Compared,
): { main: Row[]; all: Row[]; findings: Finding[] } {
  const sidesOf = ({ first, second }: NamedPair): Tally[] =>
    [first, second].map(({ name }) => tallies.get(name) as Tally);
  const compare = (pair: NamedPair, measure: Compared): Comparison => {
    const [first, second] = sidesOf(pair);
    return { ...(pair.identical ? NOT_COMPARED : differenceOf(first, second, measure, unit)), pair, measure };
  };
  const main = adjusted(pairs.map((pair) => compare(pair, chosen ?? mainMeasure(sidesOf(pair)))));
  const all = (Object.keys(COMPARED) as Compared[]).flatMap((measure) =>
    adjusted(pairs.map((pair) => compare(pair, measure)).filter(({ items }) => items > 0)),
  );
  return {
    main: main.map((comparison) => rowOf(comparison, unit)),
    all: all.map((comparison) => rowOf(comparison, unit)),
    findings: [...groupBy(main, keyOf).values()].map((twins) =>
      findingOf(twins, compare(twins[0].pair, "calls"), unit),
    ),
  };
}
