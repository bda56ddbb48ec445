// What readers are shown in place of the names in the tables.
import type { ColumnStyle } from "@delibera/core";
import { COMPARED } from "./compared.js";
import type { Tally } from "./tally.js";

const labelled = (labels: Record<string, string>): Record<string, ColumnStyle> =>
  Object.fromEntries(Object.entries(labels).map(([column, label]) => [column, { label }]));

/** The columns of every table of tests. */
export const TEST_COLUMNS: Record<string, ColumnStyle> = {
  ...labelled({
    estimate: "difference",
    low: "95% from",
    high: "95% to",
  }),
  verdict: {
    label: "result",
    values: {
      supported: "differs",
      negligible: "too small to matter",
      undecided: "cannot tell yet",
      suggestive: "may differ",
    },
  },
};

export const COLUMNS: Record<string, ColumnStyle> = {
  ...TEST_COLUMNS,
  ...labelled({
    runs: "deliberations",
    missing: "missing answers",
    noVerdict: "lost verdicts",
    verdictAccuracy: "verdict's accuracy",
    decided: "share with a verdict",
    brier: "Brier score",
    panelBrier: "Brier score of the mean",
    confidenceBrier: "Brier score of confidence",
    error: "absolute error",
    cost: "cost in dollars",
    contrast: "name",
    term: "factors",
    by: "attribute",
    level: "subgroup",
    first: "first condition",
    second: "second condition",
    firstValue: "first",
    secondValue: "second",
    voters: "answers in the vote",
    n: "units",
    strata: "combinations averaged",
    possibleStrata: "combinations possible",
    dropped: "unpaired deliberations",
    span: "change",
  }),
  measure: { values: Object.fromEntries(Object.entries(COMPARED).map(([name, { words }]) => [name, words])) },
};

export const TEST_TERMS = {
  "corrected p":
    "The corrected p allows for the study's other tests and for repeated looks at it. Below 0.05, a difference counts as found.",
};

const TERMS = {
  ...TEST_TERMS,
  "verdict's accuracy":
    "The verdict's accuracy is the share of deliberations whose joint answer, by vote or by judge, is right.",
  "final accuracy": "Final accuracy is the share of the agents' last answers that are right.",
  polarisation:
    "Polarisation is the variance between agents, from 0 when all agree to 1 when they are split as far as the task allows.",
  spread: "The spread is the standard deviation of the agents' answers.",
  "Brier score": "A Brier score is the squared distance of stated chances from the truth, so lower is better.",
};

export function termsOf(tallies: readonly Tally[]): Record<string, string> {
  const closeness = tallies.some(({ agreesExactly }) => agreesExactly) ? "exactly" : "nearly";
  const isOfNumbers = tallies.some(({ final }) => final.of("mean").size > 0);
  const same = isOfNumbers ? `${closeness} the same number` : "the same answer";
  const ofChances = tallies.some(({ means }) => means.areChances) && {
    "final accuracy":
      "Final accuracy is the share of the agents' last answers that are right, or on a series of chances the mean chance of the right answer.",
  };
  return { ...TERMS, ...ofChances, agreement: `Agreement is the chance that two agents give ${same}.` };
}

/** The sentences of the Methods that every analyzer here shares. */
export function testsInWords(count: number, unit: string): string {
  return (
    `Intervals are 95% jackknife intervals over ${unit}s. ${count === 1 ? "One test was" : `${count} tests were`} declared. ` +
    `Where at most 100 ${unit}s differed, a paired difference had to pass the exact sign-flip test as well as the t-test. ` +
    "P-values were adjusted by Holm's method over all the study's declared tests and for repeated looks, and a result " +
    "stood only if it held with the answers that one arm lost beyond another put at either extreme."
  );
}
