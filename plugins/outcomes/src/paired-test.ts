import { type Analysis, lookOption, type Row, type Table } from "@delibera/core";
import {
  boundsForLost,
  type Difference,
  type Estimate,
  type Family,
  groupBy,
  jackknife,
  signFlipP,
  sum,
  withSignTest,
} from "@delibera/stats";
import { z } from "zod";
import { answersOf, remarksOn, type Wording } from "./answers.js";
import { forestPlot } from "./figures.js";
import { judge, verdictCells } from "./judge.js";
import { extentOf } from "./sample.js";
import { TEST_TERMS, testsInWords } from "./vocabulary.js";

/** One quantity read in two ways, or in two arms. A value that was lost is NaN. */
export interface Pair {
  item: string;
  values: [first: number, second: number];
}

/** A declared test of the mean of first less second. */
export interface PairedTest {
  labels: Row;
  name: string;
  word(estimate: Estimate): Omit<Wording, "limit">;
  conditions: string[];
  /** Equal for tests that are one and the same, since their conditions are twins. */
  key: string;
  pairs: Pair[];
  step: number;
  /** What a lost value can be. The default is the range of those seen. */
  limits?: [number, number];
}

const byItem = (pairs: readonly Pair[]): Pair[][] => [...groupBy(pairs, ({ item }) => item).values()];

/** The mean over the complete pairs. Items are the independent units. */
export function meanOf(pairs: readonly Pair[], read: (values: Pair["values"]) => number): Estimate {
  const complete = byItem(pairs.filter(({ values }) => values.every(Number.isFinite)));
  const clusters = complete.map((own) => [sum(own.map(({ values }) => read(values))), own.length]);
  return jackknife(clusters, ([total, count]) => total / count);
}

function pairedDifference({ pairs, step, limits }: PairedTest, effect: number): Difference {
  const seen = pairs.flatMap(({ values }) => values).filter(Number.isFinite);
  const items = byItem(pairs);
  const clusters = items.map((own) =>
    [0, 1].flatMap((side) => {
      const kept = own.map(({ values }) => values[side]).filter(Number.isFinite);
      return [sum(kept), kept.length, own.length - kept.length];
    }),
  );
  const estimate = withSignTest(meanOf(pairs, ([first, second]) => first - second));
  const bounds = estimate.items > 0 ? boundsForLost(clusters, [1, -1], limits ?? extentOf(seen)) : [];
  const totals = items.map((own) => sum(own.map(({ values: [first, second] }) => first - second || 0)));
  return { estimate, bounds, effect, step, pExact: signFlipP(totals) };
}

/** What an analyzer says around its tests. */
interface Telling {
  question: string;
  table: Omit<Table, "rows">;
  /** The column that names a test in the figure, and that which gives it a panel. */
  figure: { y: string; facet: string; xLabel: string; caption: string };
  method: string;
}

/** Judges the tests as one family, and answers the question with them. */
export function reportPaired(
  paired: readonly PairedTest[],
  family: Family & { effect: number; power: number },
  { question, table: heading, figure, method }: Telling,
): Analysis {
  const standard = { ...family, unit: "item" as const };
  const tests = judge(
    paired.map((test) => ({ ...test, ...pairedDifference(test, standard.effect), key: test.key })),
    standard,
  );
  const told = tests.map((test) => ({
    ...test,
    wording: { ...test.word(test.estimate), limit: String(standard.effect) },
  }));
  const rows = tests.map((test) => ({ ...test.labels, ...test.estimate, ...verdictCells(test) }));
  const table = { ...heading, main: true, rows };
  const { name } = table;
  return {
    tables: [table],
    figures: [forestPlot(table, figure.xLabel, figure)],
    questions: [{ text: question, answers: answersOf(told, name), table: name, figure: name }],
    findings: remarksOn(tests, standard, name),
    terms: TEST_TERMS,
    methods: `${method} ${testsInWords(new Set(tests.map(({ key }) => key)).size, "item")}`,
    tests: tests.flatMap(({ declared }) => declared ?? []),
  };
}

export const pairedOptions = z.strictObject({
  effect: z.number().positive().default(0.05).describe("The smallest difference that matters"),
  power: z.number().min(0.5).lt(1).default(0.8).describe("The wanted chance of detecting that difference"),
  look: lookOption,
});
