// The declared tests as questions, each with its answers, its table and its figure.
import {
  type Analysis,
  type Figure,
  levelsByFactor,
  type ResearchQuestion,
  type Row,
  type StudyData,
  type Table,
} from "@delibera/core";
import { capitalized, estimateInWords, groupBy, listInWords } from "@delibera/stats";
import { answersOf, quoted, sentence, withInteractions } from "./answers.js";
import { mainMeasure } from "./compared.js";
import { type Comparison, type Evidence, rowOf, talliesOf } from "./comparisons.js";
import type { Planned } from "./design.js";
import { costFigure, forestPlot, trendFigure } from "./figures.js";
import type { Judged } from "./judge.js";
import { cellsOf } from "./tables.js";
import { factorInWords, measureInWords, wordingOf } from "./wording.js";

type Tested = Comparison & Judged;

/** More levels than this are spoken of by their factor. */
const MOST_LEVELS_NAMED = 4;
const COST_LABELS = { tokens: "tokens", cost: "cost in dollars", calls: "calls" };

const HEADINGS: Record<Planned["table"], [title: string, note: string]> = {
  comparisons: ["Differences between conditions", "The first less the second"],
  effects: ["The effect of each factor", "The first level less the second, on average over the other factors"],
  interactions: [
    "How each factor's effect depends on the others",
    "The difference before the × at each of the two levels after it, and the gap between them",
  ],
  trends: ["Trends", "The slope of a straight line through the levels' means, for each step of 1 in the factor"],
  equalCost: [
    "Against voting at equal cost",
    "The first arm's accuracy less that of a vote of independent answers which costs as much",
  ],
};

const CAPTIONS: Partial<Record<Planned["table"], string>> = {
  trends: "A dot to the right of the line means a rise.",
  interactions: "A dot away from the line means that one factor's effect depends on the other.",
};

const either = (words: readonly string[]): string =>
  listInWords([...new Set(words)]).replace(/ and (?!.* and )/, " or ");

function tableOf(
  name: Planned["table"],
  tests: readonly Tested[],
  measure: string,
  { unit, options }: Evidence,
): Table {
  const rows = tests.map((test) => rowOf(test, unit));
  const [title, meaning] = HEADINGS[name];
  const isExploratory = tests.some(({ declared }) => !declared);
  const varying = ["group", "comparison", "measure"].filter(
    (column) => column === "comparison" || rows.some((row) => row[column] !== rows[0][column]),
  );
  const [count, ...counts] = new Set(tests.flatMap(({ n }) => n || []));
  const units = count && counts.length === 0 ? `over ${count} ${unit}${count > 1 ? "s" : ""}` : `by ${unit}`;
  const values = { equalCost: ["spent", "voters"], trends: [], interactions: [] }[name as string] ?? [
    "firstValue",
    "secondValue",
  ];
  return {
    name,
    title: name === "equalCost" || tests.length === 0 ? title : `${title}: ${measure}`,
    note: `${isExploratory ? "Exploratory. " : ""}${meaning}, paired ${units}, with a 95% interval.`,
    main: !isExploratory,
    brief: [...varying, ...values, "estimate", "low", "high", "pHolm", "verdict", ...(counts.length > 0 ? ["n"] : [])],
    columns: {
      n: { label: `${unit}s` },
      spent: { label: COST_LABELS[options.costMeasure] },
      ...(name === "trends" && { estimate: { label: "slope" } }),
    },
    rows,
  };
}

function questionOfPairs(tests: readonly Tested[], measure: string): string {
  const parts = tests.map(({ parts: [part] }) => part);
  const levels = [...new Set(parts.flatMap(({ first, second }) => [first, second]))];
  const factors = parts.map(({ factor }) => factorInWords(factor) || "the condition");
  const isNamed =
    new Set(factors).size === 1 &&
    levels.length <= MOST_LEVELS_NAMED &&
    levels.every((level) => quoted(level) !== level);
  return isNamed
    ? `Does ${measure} differ between ${listInWords(levels.map(quoted))}?`
    : `Does ${measure} depend on ${either(factors)}?`;
}

function trendFigures(tests: readonly Tested[], measure: string, evidence: Evidence): Figure[] {
  return [...groupBy(tests, ({ parts }) => parts[0].factor)].flatMap(([factor, own], at) => {
    const [{ parts, measure: name }] = own;
    const points = own
      .flatMap((test) => (test.n > 0 ? talliesOf(test, evidence) : []))
      .map(({ condition, final }): Row => {
        const levels = levelsByFactor(condition);
        const others = [...levels].flatMap(([other, level]) => (other === factor ? [] : level)).join("/");
        const value = parts[0].values?.get(levels.get(factor) as string) as number;
        return { value, mean: cellsOf([final], [name], evidence.unit)[name], others };
      });
    return points.length > 0 ? trendFigure(points, factorInWords(factor), capitalized(measure), at + 1) : [];
  });
}

/** `tests` also holds the pairs of conditions where those are exploratory. `points` are the curves of equal cost. */
export function reportTests(tests: readonly Tested[], points: Row[], data: StudyData, evidence: Evidence): Analysis {
  const { among, costMeasure } = evidence.options;
  const wordsOf = ({ table, measure }: Tested): string =>
    table === "equalCost" ? "accuracy" : measureInWords(measure, among, data.on);
  const told = tests.map((test) => ({
    ...test,
    wording: wordingOf(test, wordsOf(test)),
    isInteraction: test.table === "interactions",
  }));
  const of = (name: Planned["table"]): typeof told => told.filter(({ table }) => table === name);
  const analysis: Required<Pick<Analysis, "tables" | "figures" | "questions">> = {
    tables: [],
    figures: [],
    questions: [],
  };
  for (const name of ["equalCost", "comparisons", "trends", "effects", "interactions"] as const) {
    const own = of(name);
    const measure = either(own.map(wordsOf));
    const table = tableOf(name, own, measure, evidence);
    if (own.length > 0 || name === "comparisons") analysis.tables.push(table);
    if (!own.some(({ declared }) => declared)) continue;
    const factors = own.map(({ parts }) => factorInWords(parts[0].factor));
    const joint = name === "effects" || (name === "trends" && of("effects").length === 0) ? of("interactions") : [];
    const xLabel = name === "trends" ? `Change in ${measure} for each step of 1` : `Difference in ${measure}`;
    // An interaction that the answer names belongs in its figure.
    const named = joint.filter(
      ({ verdict, parts }) => verdict === "supported" && parts.some(({ values }) => values) === (name === "trends"),
    );
    const rows = [...table.rows, ...named.map((test) => rowOf(test, evidence.unit))];
    const figure =
      name === "equalCost"
        ? costFigure(points, table.rows, `${capitalized(COST_LABELS[costMeasure])} for each deliberation`)
        : forestPlot(table, xLabel, {
            ...(new Set(rows.map((row) => row.comparison)).size === 1 && rows.length > 1
              ? { y: "group" }
              : { facet: "group" }),
            caption: CAPTIONS[name],
            ...(named.length > 0 && { data: rows }),
          });
    const isDrawn = name === "equalCost" ? points.length > 0 : own.some(({ n }) => n > 0);
    if (isDrawn) analysis.figures.push(figure, ...(name === "trends" ? trendFigures(own, measure, evidence) : []));
    if (name === "interactions") continue;
    const text = {
      equalCost: `Is ${either(own.map(({ parts }) => quoted(parts[0].first)))} more accurate than a vote of independent answers that costs as much?`,
      comparisons: questionOfPairs(own, measure),
      effects: `Does ${measure} depend on ${either(factors)}?`,
      trends: `Does ${measure} rise or fall with ${either(factors)}?`,
    }[name];
    const answers = joint.length > 0 ? withInteractions([...own, ...joint], name) : answersOf(own, name);
    analysis.questions.push({ text, answers, table: name, figure: isDrawn ? figure.name : undefined });
  }
  if (points.length > 0) {
    const note = "A vote's accuracy is its mean over every set of that many answers, with ties drawn by lot.";
    const columns = { spent: { label: COST_LABELS[costMeasure] } };
    analysis.tables.push({ name: "accuracyByCost", title: "Accuracy against cost", note, columns, rows: points });
  }
  return analysis;
}

/** For a study that compares nothing: how it ended, from the rows of `summary`. */
export function describeOutcomes(
  summary: Table,
  byRound: readonly Figure[],
  data: StudyData,
  { tallies, options, unit }: Evidence,
): ResearchQuestion {
  const all = [...tallies.values()];
  const measure = options.measure ?? mainMeasure(all);
  const answers = all.flatMap(({ condition, final, runs, means }, at) => {
    if (condition.sameAs) return [];
    const row = { ...summary.rows[at], ...cellsOf([final], [measure], unit) } as Record<string, number | null>;
    const where = all.length > 1 ? `in ${quoted(condition.name)}, ` : "";
    const estimate = estimateInWords({
      estimate: row[measure],
      low: row[`${measure}Low`] ?? null,
      high: row[`${measure}High`] ?? null,
    });
    const units = unit === "item" ? final.of(measure).meansBy(unit).units.length : runs;
    const value = `${measureInWords(measure, options.among, data.on)} is ${estimate}, over ${units} ${unit}${units === 1 ? "" : "s"}`;
    const hasChange = /accuracy$/i.test(measure) && typeof row.firstAccuracy === "number" && Number(row.rounds) > 0;
    const change = hasChange
      ? ` The share of right answers went from ${row.firstAccuracy?.toFixed(2)} at first to ${row.accuracy?.toFixed(2)} at the end.`
      : "";
    const text =
      row[measure] === null
        ? sentence(
            where +
              (means.withheld.has(measure)
                ? `there is no value, since ${means.withheld.get(measure)}`
                : "no deliberation has a result to measure"),
          )
        : sentence(where + value) + change;
    return { level: "note" as const, table: summary.name, text };
  });
  const figure = (byRound.find(({ name }) => measure.toLowerCase().endsWith(name.replace("ByRound", ""))) ?? byRound[0])
    ?.name;
  return { text: "How did the deliberations end?", answers, table: summary.name, figure, isSecondary: true };
}
