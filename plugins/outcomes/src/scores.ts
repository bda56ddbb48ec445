import {
  type Analysis,
  defineAnalyzer,
  type Finding,
  type ResearchQuestion,
  type Row,
  type StudyData,
  type Table,
} from "@delibera/core";
import { estimateInWords, familyOf, groupBy, listInWords, mean, sum, type Unit } from "@delibera/stats";
import { quoted, remarksOn, sentence, withInteractions } from "./answers.js";
import { rowOf } from "./comparisons.js";
import { checkDesign, countTests, levelsLeftOut } from "./design.js";
import { forestPlot } from "./figures.js";
import { type Judged, judge } from "./judge.js";
import { type Options, outcomesOptions } from "./options.js";
import { type ScoreSheet, sheetsOf } from "./score-sheet.js";
import { plannedFor, type ScoreTest, testsOf } from "./score-tests.js";
import { COLUMNS, TEST_TERMS, testsInWords } from "./vocabulary.js";

const TABLE = "scoreComparisons";
const LOSSES = { ungraded: "could not be graded", unanswered: "had no answer to grade" };

function questionOf(sheets: ScoreSheet[], tests: (ScoreTest & Judged)[], unit: Unit): ResearchQuestion {
  const [{ name, spec }] = sheets;
  if (tests.some(({ n }) => n > 0)) {
    return {
      text: spec.isWinRate
        ? `Whose answers does the judge ${quoted(name)} prefer?`
        : `Does the score ${quoted(name)} differ between the conditions?`,
      answers: withInteractions(tests, TABLE).map((answer) => ({ ...answer, table: TABLE })),
      table: TABLE,
      figure: `scores_${name}`,
    };
  }
  const answers = sheets.map((sheet): Finding => {
    const estimate = sheet.meanOf(unit);
    const where = sheets.length > 1 ? `in ${quoted(sheet.condition.name)}, ` : "";
    const score = estimate.items > 0 ? `the mean score is ${estimateInWords(estimate)}` : "no answer has a score";
    return { level: "note", table: "scores", text: sentence(where + score) };
  });
  return { text: `How do the answers score on ${quoted(name)}?`, table: "scores", answers };
}

/** What is missing from one scorer's scores, and how much a pairwise judge heeded the order. */
function notesOn(sheets: ScoreSheet[]): Finding[] {
  const name = quoted(sheets[0].name);
  const losses = (["ungraded", "unanswered"] as const).flatMap((loss) => {
    const listed = sheets.flatMap(({ counts, condition }) =>
      counts[loss] ? `${counts[loss]} in ${quoted(condition.name)}` : [],
    );
    return listed.length > 0 ? `${listInWords(listed)} ${LOSSES[loss]}` : [];
  });
  const [disagree, first] = ["ordersDisagree", "firstPreferred"].map((measure) =>
    sheets.flatMap(({ measures }) => measures.get(measure) ?? []),
  );
  const percent = (values: number[]): string => `${Math.round(100 * Number(mean(values)))}%`;
  const notes: [isDue: boolean, Finding["level"], string][] = [
    [losses.length > 0, "warning", `Scores on ${name} are missing, and are left out: ${losses.join(", and ")}.`],
    [
      disagree.length > 0 && first.length > 0,
      Number(mean(disagree)) > 0.5 ? "warning" : "note",
      `The two orders disagreed in ${sum(disagree)} of the ${disagree.length} comparisons by ${name} (${percent(disagree)}), which count as ties. ` +
        `The answer shown first got ${percent(first)} of the judge's votes.`,
    ],
  ];
  return notes.flatMap(([isDue, level, text]) => (isDue ? { level, table: "scores", text } : []));
}

function tablesOf(sheets: ScoreSheet[], tests: (ScoreTest & Judged)[], unit: Unit): Table[] {
  const means = sheets.flatMap((sheet) => (sheet.outcomes.length > 0 ? [sheet.rowOf(unit)] : []));
  const rows = tests.map((test): Row => ({ scorer: test.scorer, ...rowOf(test, unit) }));
  const informative = (own: Row[], columns: string[]): string[] =>
    columns.filter((column) => own.some((row) => row[column] && row[column] !== "all"));
  const columns = { n: { label: `${unit}s` } };
  return [
    {
      name: "scores",
      title: "Scores",
      note: `Means with 95% intervals. Each ${unit} weighs the same, and a missing score is left out.`,
      main: true,
      brief: ["scorer", "condition", "mean", "low", "high", "n", ...informative(means, Object.keys(LOSSES))],
      columns,
      rows: means,
    },
    {
      name: TABLE,
      title: "Differences in scores",
      note: `The first less the second, or a win rate less one half, paired by ${unit}, with a 95% interval.`,
      main: true,
      brief: [
        "scorer",
        ...informative(rows, ["group"]),
        "comparison",
        "firstValue",
        "secondValue",
        "estimate",
        "low",
        "high",
        "pHolm",
        "verdict",
      ],
      columns,
      rows,
    },
  ];
}

function analyze(data: StudyData, options: Options): Analysis {
  const byScorer = [...groupBy(sheetsOf(data), ({ name }) => name).values()];
  if (byScorer.length === 0) return { tables: [], questions: [] };
  const unit: Unit = data.items.length === 1 ? "replicate" : "item";
  const planned = byScorer.flatMap((sheets) => testsOf(sheets, unit, options));
  const standard = { ...familyOf(data, countTests(planned), options.look), unit, power: options.power };
  const tests = judge(planned, standard);
  const testsOn = (name: string): typeof tests => tests.filter(({ scorer }) => scorer === name);
  const [means, differences] = tablesOf(byScorer.flat(), tests, unit);
  const figures = byScorer.flatMap(([{ name, spec }]) => {
    if (!testsOn(name).some(({ n }) => n > 0)) return [];
    const rows = differences.rows.filter(({ scorer }) => scorer === name);
    const table = { name: `scores_${name}`, title: `Differences in ${name}`, rows };
    return forestPlot(table, spec.isWinRate ? "Win rate less one half" : `Difference in ${name}`, {
      data: rows,
      facet: "group",
    });
  });
  const { earlierScorers: count = 0 } = data;
  const earlier =
    `${count} other ${count > 1 ? "scorers were" : "scorer was"} tried on this study, and then changed or removed. ` +
    "The verdicts do not allow for that choice.";
  const choices = count > 0 && tests.length > 0 ? [earlier] : [];
  const compared = `Conditions' scores were compared paired by ${unit}, and win rates with one half. ${testsInWords(countTests(planned), unit)}`;
  return {
    tables: [means, ...(tests.length > 0 ? [differences] : [])],
    figures,
    questions: byScorer.map((sheets) => questionOf(sheets, testsOn(sheets[0].name), unit)),
    findings: [
      ...byScorer.flatMap(notesOn),
      ...remarksOn(tests, standard, TABLE),
      ...levelsLeftOut(data.conditions, options),
      ...choices.map((text): Finding => ({ level: "note", table: TABLE, text })),
    ],
    terms: TEST_TERMS,
    methods: [
      `A deliberation's score was the mean over its scored answers, and each ${unit} weighed the same. A failed grading was left out.`,
      ...(tests.length > 0 ? [compared] : []),
      ...choices,
    ].join(" "),
    tests: tests.flatMap((test) => test.declared ?? []),
  };
}

export const scores = defineAnalyzer({
  name: "scores",
  traits: { isDefaultFor: ["study"], readsScores: true, columns: COLUMNS },
  description: "From scorers: each arm's mean score, paired comparisons of the arms, and win rates against one half",
  options: outcomesOptions
    .pick({ contrasts: true, factorial: true, order: true, trend: true, power: true, look: true })
    .extend({
      effect: outcomesOptions.shape.effect.describe(
        "The smallest difference that matters. The default is 5% of a scorer's range, or 0.05",
      ),
    }),
  create(given) {
    const options = { ...outcomesOptions.parse({}), ...given };
    return {
      needs: ["trajectories"],
      check: (conditions) => checkDesign(conditions, options),
      countTests: (conditions) =>
        sum(
          Object.values(conditions[0]?.scorers ?? {}).map((spec) => countTests(plannedFor(spec, conditions, options))),
        ),
      analyze: (data) => analyze(data, options),
    };
  },
});
