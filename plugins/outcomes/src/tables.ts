import type { Row, Table } from "@delibera/core";
import { jackknife, mean, type Unit, type UnitValues } from "@delibera/stats";
import { ROUND_MEASURES } from "./measure-round.js";
import { RUN_MEASURES } from "./measure-run.js";
import { meansBy, type Samples } from "./sample.js";
import type { Tally } from "./tally.js";

/** The measures that get an interval, and what each lacks when it has no value. */
const WHY_ABSENT: Record<string, string> = {
  accuracy: "accuracy needs items with a right answer",
  verdictAccuracy: "the verdict's accuracy needs a supervisor's verdict and items with a right answer",
  agreement: "agreement needs opinions from two agents",
};

export const FINAL_MEASURES = ["firstAccuracy", ...ROUND_MEASURES, ...RUN_MEASURES];

/** A share's mean with its interval. */
export function intervalOf(measure: string, { values }: UnitValues, unit: Unit): Row {
  const { estimate, low, high, reason } = jackknife(
    Array.from(values, (value) => [value, 1]),
    (totals) => totals[0] / totals[1],
    unit,
  );
  return {
    [measure]: estimate,
    [`${measure}Low`]: low === null ? null : Math.max(0, low),
    [`${measure}High`]: high === null ? null : Math.min(1, high),
    [`${measure}Reason`]: values.length > 0 ? reason : WHY_ABSENT[measure],
  };
}

/** The mean of each measure, and an interval for those that are shares. Within a unit, each of `all` weighs the same. */
export function cellsOf(all: readonly Samples[], measures: readonly string[], unit: Unit): Row {
  const cells = measures.map((measure): Row => {
    const each = all.map((samples) => samples.of(measure).meansBy(unit));
    const means =
      each.length === 1
        ? each[0]
        : meansBy(
            each.flatMap(({ units }) => Array.from(units)),
            each.flatMap(({ values }) => Array.from(values)),
          );
    return measure in WHY_ABSENT ? intervalOf(measure, means, unit) : { [measure]: mean(means.values) };
  });
  return Object.assign({}, ...cells);
}

export const filled = (rows: Row[], columns: string[]): string[] =>
  columns.filter((column) => rows.some((row) => (row[column] ?? null) !== null));

/** Leaves out the measures that no row has: they do not apply to this task, as accuracy needs a right answer. */
export function applicable(rows: Row[]): Row[] {
  const present = filled(rows, FINAL_MEASURES);
  const absent = new Set(FINAL_MEASURES.filter((measure) => !present.includes(measure)));
  for (const row of rows)
    for (const column in row) if (absent.has(column.replace(/(Low|High|Reason)$/, ""))) delete row[column];
  return rows;
}

/** Where answers are missing, each accuracy's heading says which answers it is of. */
const HEADINGS_IF_MISSING = {
  firstAccuracy: { label: "first accuracy (answered)" },
  accuracy: { label: "accuracy (answered)" },
  firstAccuracyOfAll: { label: "first accuracy (all)" },
  accuracyOfAll: { label: "accuracy (all)" },
};
const NOTE_IF_MISSING =
  " Some answers are missing. Accuracy (answered) leaves them out, and accuracy (all) counts them as wrong.";

export const lackAnswers = (tallies: Tally[]): boolean => tallies.some(({ lacksAnswers }) => lacksAnswers);

export function summaryTable(tallies: Tally[], unit: Unit): Table {
  const isLacking = lackAnswers(tallies);
  const ofAll = isLacking ? ["firstAccuracyOfAll", "accuracyOfAll"] : [];
  const rows = tallies.map(({ condition, final, runs, counts }): Row => {
    const cells = cellsOf([final], FINAL_MEASURES, unit);
    return {
      condition: condition.name,
      ...counts,
      ...cells,
      // By item even where one item alone has results, since these also count the items that failed.
      ...cellsOf([final], ofAll, "item"),
      ...(runs === 0 && { reason: "no deliberation has a result" }),
    };
  });
  const hasGold = filled(rows, ["accuracy"]).length > 0;
  const shown = hasGold
    ? ["firstAccuracy", "accuracy", "accuracyOfAll", "verdictAccuracy", "error", "agreement"]
    : ["mean", "spread", "agreement", "polarisation", "rounds"];
  return {
    name: "outcomes",
    title: "Outcomes in the last round",
    note: `Each ${unit} weighs the same.${hasGold ? " First accuracy is that of the first answers." : ""}${isLacking ? NOTE_IF_MISSING : ""}`,
    main: true,
    ...(isLacking && { columns: HEADINGS_IF_MISSING }),
    brief: ["condition", "runs", ...filled(rows, shown), ...(rows.some(({ calls }) => calls) ? ["calls"] : [])],
    rows: applicable(rows),
  };
}

export function byRoundTable(tallies: Tally[], unit: Unit): Table {
  return {
    name: "outcomesByRound",
    title: "Outcomes by round",
    note: "A deliberation that stopped early keeps its last answers in later rounds.",
    columns: { playing: { label: "still deliberating" }, ...(lackAnswers(tallies) && HEADINGS_IF_MISSING) },
    rows: applicable(
      tallies.flatMap(({ condition, byRound }) =>
        byRound.map(([round, { samples, ...counts }]) => ({
          condition: condition.name,
          round,
          ...counts,
          ...cellsOf([samples], ROUND_MEASURES, unit),
        })),
      ),
    ),
  };
}

export function flipsTable(tallies: Tally[]): Table {
  return {
    name: "flips",
    title: "Changes between right and wrong",
    note: "Each rate is a share of the answers that could have changed that way.",
    filters: {
      "right to wrong": { column: "rightToWrong", where: { span: "first to last" } },
      "wrong to right": { column: "wrongToRight", where: { span: "first to last" } },
    },
    rows: tallies.flatMap(({ condition, flips }) =>
      Object.entries(flips).flatMap(([span, counts]) => {
        const row = counts.row();
        return row ? { condition: condition.name, span, ...row } : [];
      }),
    ),
  };
}

/** With an `obstacle`, the agents are listed with that reason and no values. */
export function influenceTable(tallies: Tally[], unit: Unit, obstacle?: string): Table {
  return {
    name: "influence",
    title: "How far others move towards each agent",
    note: "The share of the gap that listeners close towards the agent in one round. Agents that answer afresh, or that follow someone who agrees with it, close some of it too: read it beside a condition that withholds the messages.",
    rows: tallies.flatMap(({ condition, influence, means }) => {
      const reason = obstacle ?? means.whyNoPull;
      return influence.rows(unit).map((row) => ({
        condition: condition.name,
        ...row,
        ...(reason && { influence: null, low: null, high: null, disagreements: null, reason }),
      }));
    }),
  };
}
