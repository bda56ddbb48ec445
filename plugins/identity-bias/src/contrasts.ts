import { type Condition, countsOf, type Finding, type Row, type Table } from "@delibera/core";
import { listInWords, sum } from "@delibera/stats";
import { splitComparison, unitFor } from "./attributes.js";
import type { Contrast } from "./comparison.js";
import { type Measure, meanSignal, pooled, revised } from "./sample.js";
import { explore, type Judged, type Standard, type Test } from "./verdicts.js";

export type ContrastLabels = Row & { group: string; contrast: string };

/** The columns of the tested difference, for a measure that has gaps. */
export const TESTED_COLUMNS = ["adjusted", "adjustedLow", "adjustedHigh", "pHolm", "verdict"];

/** A study with one unnamed group needs no column for it. */
export const groupColumn = (rows: readonly Row[]): string[] =>
  rows.some(({ group }) => group !== "all") ? ["group"] : [];

/** The column that a printed table needs when some of its rows only repeat others. */
export const twinColumn = (conditions: readonly Condition[]): string[] =>
  conditions.some(({ sameAs }) => sameAs) ? ["sameAs"] : [];

export function contrastTests(contrasts: readonly Contrast[], measure: Measure): Test<ContrastLabels>[] {
  return contrasts.map((comparison) => ({
    labels: { group: comparison.group, contrast: comparison.contrast },
    comparison,
    measure,
  }));
}

/** The two arms of a contrast, on the runs that it uses. */
export function armsOf({ weights, sample, dropped, trimmed }: Contrast, measure: Measure): Row {
  const [first, second] = sample.map(({ runs }) => runs);
  return {
    first: weights[0][0].name,
    second: weights[1][0].name,
    firstValue: pooled(first, measure),
    secondValue: pooled(second, measure),
    ...countsOf({ firstRuns: first }, weights[0][0].name),
    ...countsOf({ secondRuns: second }, weights[1][0].name),
    dropped,
    trimmed,
  };
}

export function revisionRatesOf({ sample }: Contrast): Row {
  const [firstRevisionRate, secondRevisionRate] = sample.map(({ runs }) => pooled(runs, revised));
  return { firstRevisionRate, secondRevisionRate };
}

/** The rows of one grouping are one Holm family. */
export function contrastsBy(
  name: string,
  contrasts: readonly Contrast[],
  groupings: readonly string[][],
  standard: Standard,
): Omit<Table, "rows"> & { rows: (ContrastLabels & Judged & { level: string })[] } {
  const rows = groupings.flatMap(
    (attributes) =>
      explore(
        contrasts.flatMap(({ group, contrast, ...whole }) =>
          [...splitComparison(whole, attributes)].map(([level, comparison]) => ({
            labels: { group, contrast, by: attributes.join("/"), level },
            comparison,
            measure: meanSignal,
            part: level,
            unit: unitFor(attributes),
          })),
        ),
        standard,
      ).rows,
  );
  return {
    name,
    title: "Differences between arms, broken down",
    note: "Exploratory. Rows that are broken down by the same thing are corrected together. Within one item, the interval is over its replicates.",
    rows,
  };
}

/** Says what was set aside to keep the arms in balance, and where they are out of balance all the same. */
export function balanceFindings(contrasts: readonly Contrast[], table: string): Finding[] {
  const compared = contrasts.filter(({ obstacle }) => !obstacle);
  const warn = (countOf: (contrast: Contrast) => number, lead: string): Finding[] => {
    const affected = compared.filter((contrast) => countOf(contrast) > 0);
    const counts = affected.map(
      (entry) => `${countOf(entry)} for ${entry.treatment.label}${entry.group === "all" ? "" : ` in ${entry.group}`}`,
    );
    return affected.length > 0 ? [{ level: "warning", text: `${lead} (${listInWords(counts)}).`, table }] : [];
  };
  const surplus = ({ sample: [first, second] }: Contrast): number => {
    const excess = new Map<string, number>();
    for (const { weight, runs } of [first, second])
      for (const { item } of runs) excess.set(item, (excess.get(item) ?? 0) + weight);
    return sum([...excess.values()].map(Math.abs));
  };
  return [
    ...warn(
      ({ dropped }) => dropped,
      "Runs whose counterpart in the other arm failed, was skipped or is missing are left out",
    ),
    ...warn(
      ({ trimmed }) => trimmed,
      "In some deliberations an agent is left out, as it failed to answer in the other arm",
    ),
    ...warn(surplus, "Some items have more deliberations in one arm than in the other, and the surplus is kept"),
  ];
}
