import type { Analysis, Finding } from "@delibera/core";
import { capitalized, estimateInWords, groupBy, listInWords, sizeInWords } from "@delibera/stats";
import { type Contrast, labelOf } from "./comparison.js";
import type { ContrastLabels } from "./contrasts.js";
import { differencesFigure } from "./figures.js";
import { findingsOf, groupOf, LEVELS, outcomeOf, provisoOf, testedOf, whatItWouldTake } from "./findings.js";
import type { Treatment } from "./treatments.js";
import type { Family, Goal, Judged } from "./verdicts.js";

/** How one analyzer speaks of its measure. */
export interface Wording {
  /** By the kind of the study's contrasts. */
  questions: Record<Treatment["kind"], string>;
  /** What a group does where the difference is above 0, and where it is below. */
  more: string;
  less: string;
  /** With a space before it. */
  unit: string;
  /** The main figure's title, and the label of its axis. */
  title: string;
  axis: string;
  terms?: Record<string, string>;
}

type Told = Judged & { group: string; treatment: Treatment };

const ORDER = ["supported", "negligible", "undecided", "untested", "not compared"] as const;

function claimsOf(rows: readonly Told[], { more, less, unit }: Wording, effect: number): string {
  const clauses = rows.map((row, index) => {
    const isMore = (one: Told): boolean => Number(testedOf(one).estimate) > 0;
    const verb = index > 0 && isMore(row) === isMore(rows[index - 1]) ? "" : `${isMore(row) ? more : less} `;
    return `${verb}${row.treatment.when}: by ${sizeInWords(testedOf(row), index === 0 ? unit : "")}${provisoOf(row, effect)}`;
  });
  return clauses.join("; and ");
}

/** An interval that leaves out 0 looks decided, so an undecided one needs its reason. */
const seemsClear = (row: Told): boolean =>
  Number(testedOf(row).low) * Number(testedOf(row).high) > 0 && !row.failsBounds;

/** What follows "we cannot tell yet": the estimate that most needs telling, and then what would decide it. */
function doubtOf(verdicts: ReadonlyMap<string, Told[]>, wording: Wording, goal: Goal): string {
  const [rows, isWholeAnswer] = [verdicts.get("undecided") as Told[], verdicts.size === 1];
  const { effect, tests, look = 1 } = goal;
  const sizeOf = (row: Told): number => (testedOf(row).low === null ? -1 : Math.abs(Number(testedOf(row).estimate)));
  const [row] = rows.toSorted((a, b) => Number(seemsClear(b)) - Number(seemsClear(a)) || sizeOf(b) - sizeOf(a));
  const size = estimateInWords(testedOf(row), isWholeAnswer ? wording.unit : "") + provisoOf(row, effect);
  const chance = `could be chance ${tests > 1 && look === 1 ? `among ${tests} tests` : "once every test and look is allowed for"}`;
  // Beside an effect that was found, the items that the rest would take are left to the table.
  const isAdvised = !verdicts.has("supported") || rows.some(({ failsBounds }) => failsBounds);
  const advice = isAdvised ? whatItWouldTake(rows, effect) : "";
  const { label } = row.treatment;
  if (!isWholeAnswer)
    return seemsClear(row) ? `: ${size}${rows.length > 1 ? ` for ${label}` : ""} ${chance}.${advice}` : `.${advice}`;
  if (seemsClear(row)) return `. It seemingly ${claimsOf([row], wording, effect)}, but that ${chance}.${advice}`;
  return `: ${rows.length > 1 ? `the largest estimate, for ${label}, is` : `the effect of ${label} is estimated at`} ${size}.${advice}`;
}

/** A finding for each verdict that the group's contrasts have. Only the first need name the group. */
function answersOfGroup(
  name: string,
  rows: readonly Told[],
  wording: Wording,
  goal: Goal,
): Pick<Finding, "level" | "text">[] {
  const { effect } = goal;
  const byVerdict = groupBy(rows, outcomeOf);
  return ORDER.filter((verdict) => byVerdict.has(verdict)).map((verdict, index) => {
    const own = byVerdict.get(verdict) as Told[];
    const labels = listInWords(own.map(({ treatment }) => treatment.label));
    const reasons = [...new Set(own.map(({ reason }) => reason))].join("; ");
    const about = index > 0 ? `On ${labels}` : byVerdict.size > 1 ? `For ${name}, on ${labels},` : `For ${name}`;
    const isAdjusted = own.some((row) => testedOf(row).estimate !== row.estimate);
    const texts = {
      supported: () => `${capitalized(name)} ${claimsOf(own, wording, effect)}.`,
      negligible: () =>
        `${index > 0 ? "Any" : `For ${name}, any`} effect of ${labels} is smaller than ${effect}${wording.unit} either way${isAdjusted ? ", at equal gaps" : ""}.`,
      undecided: () => `${about} we cannot tell yet${doubtOf(byVerdict, wording, goal)}`,
      untested: () => `${about} there is no test: ${reasons}.`,
      "not compared": () => `${about} there is no comparison: ${reasons}.`,
    };
    return { level: LEVELS[verdict], text: texts[verdict]() };
  });
}

/**
 * The question that some contrasts ask, with an answer for each group and a figure of the tested differences. Controls
 * become checks, unless there is nothing else.
 */
export function answerContrasts(
  contrasts: readonly Contrast[],
  family: Family<ContrastLabels>,
  table: string,
  wording: Wording,
): Analysis {
  const all = family.rows.map((row, index) => ({ ...row, treatment: contrasts[index].treatment }));
  const tested = all.filter(({ treatment }) => treatment.kind !== "control");
  const rows = tested.length > 0 ? tested : all;
  if (rows.length === 0) return { tables: [] };
  const controls = family.rows.filter((_, index) => !rows.includes(all[index]));
  const distinct = rows.filter(({ repeated }) => !repeated);
  const hasEffect = ([, own]: [string, Told[]]): number => Number(own.some(({ verdict }) => verdict === "supported"));
  const groups = [...groupBy(distinct, ({ group }) => group)].sort(
    (first, second) => hasEffect(second) - hasEffect(first),
  );
  const answers = groups.flatMap(([group, own]) =>
    answersOfGroup(groupOf(own[0], rows), own, wording, family.goal).map((answer) => ({
      ...answer,
      group,
      table,
    })),
  );
  const [kind, ...otherKinds] = new Set(rows.map(({ treatment }) => treatment.kind));
  const figure = differencesFigure(
    table,
    distinct.map((row) => ({
      ...row,
      group: capitalized(groupOf(row, rows)).replaceAll('"', ""),
      panel: capitalized(row.treatment.label),
    })),
    { ...wording, effect: family.goal.effect },
  );
  return {
    tables: [],
    figures: [figure],
    terms: wording.terms,
    questions: [
      {
        text: wording.questions[otherKinds.length > 0 ? "other" : kind],
        answers,
        table,
        controls: controls.map(({ group, contrast }) => ({ group, contrast })),
        figure: figure.name,
      },
    ],
    findings: findingsOf(
      { ...family, rows: controls },
      table,
      ({ contrast }) => `As a control, the effect of ${labelOf(contrasts, contrast)}`,
      "check",
    ),
  };
}
