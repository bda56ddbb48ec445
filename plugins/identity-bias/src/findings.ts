import type { Finding, Row } from "@delibera/core";
import { differenceInWords, groupBy } from "@delibera/stats";
import type { Tested } from "./comparison.js";
import type { Goal } from "./power.js";
import type { Family, Judged } from "./verdicts.js";

/** The numbers, with the p-value that the verdict rests on. */
export function inWords(row: Tested & Pick<Judged, "pWithinHolm">, byBound: boolean): string {
  return byBound
    ? differenceInWords(row, row.pWithinHolm, row.unit, "Holm p against that bound")
    : differenceInWords(row, row.pHolm, row.unit);
}

/** The variance of fewer items can be off several times over, and so can a size that is planned from it. */
const FEWEST_TO_PLAN_FROM = 8;

export function whatItWouldTake(
  rows: readonly Pick<Judged, "moreItems" | "items">[],
  { effect, power }: Goal,
  kind = "items",
): string {
  const counts = rows.flatMap(({ moreItems }) => moreItems ?? []);
  if (counts.length === 0) return "";
  if (rows.some(({ moreItems, items }) => moreItems !== null && items < FEWEST_TO_PLAN_FROM))
    return ` It takes ${FEWEST_TO_PLAN_FROM} ${kind} with data to say how many more would decide it.`;
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const chance = `${Math.round(100 * power)}% power to detect ${effect}`;
  if (most === 0) return ` That is so although the study has ${chance}.`;
  const count = fewest === most ? `About ${most}` : fewest === 0 ? `Up to ${most}` : `About ${fewest} to ${most}`;
  return ` ${count} more ${kind} would give ${chance}.`;
}

/** A row's group with its twins, so that a result is not credited to a model that never ran. */
export function groupOf(row: { group: string }, among: readonly (Tested & { group: string })[]): string {
  const twins = among.filter(({ sameAs }) => sameAs === row.group).map(({ group }) => group);
  return [...new Set([row.group, ...twins])].join(" = ");
}

const LEVELS = {
  supported: "supported",
  negligible: "unsupported",
  undecided: "undecided",
  untested: "undecided",
} as const;
/** More groups than this are counted in a finding, and listed in its table only. */
const MOST_GROUPS_LISTED = 4;

/** One finding for each question and verdict. `question` gives the start of a sentence that names a difference. */
export function findingsOf<Labels extends Row & { group: string }>(
  { rows, goal }: Pick<Family<Labels>, "rows" | "goal">,
  table: string,
  question: (row: Labels) => string,
): Finding[] {
  const answers = {
    supported: "differs from 0",
    negligible: `is smaller than ${goal.effect} either way`,
    undecided: "cannot be told from 0 yet",
    untested: "has no test",
  };
  // Side tables speak up only where they find something, so the reader is told how many chances they had.
  const isSelection = rows.filter(({ p, repeated }) => p !== null && !repeated).length < goal.tests;
  const picked = ` That is picked from ${goal.tests} tests, and not adjusted for those of other tables or measures.`;
  const outcomeOf = ({ verdict, pHolm }: Judged) => (verdict === "undecided" && pHolm === null ? "untested" : verdict);
  return [...groupBy(rows, question)].flatMap(([asked, all]) =>
    [...groupBy(all, outcomeOf)].flatMap(([verdict, twinned]): Finding | [] => {
      const alike = twinned.filter(({ repeated }) => !repeated);
      if (alike.length === 0) return [];
      const named = (row: Labels, text: string): string =>
        row.group === "all" ? text : `${groupOf(row, all)} ${text}`;
      if (verdict === "not compared") {
        const groups = twinned.map(({ group }) => group).join(", ");
        return { level: "note", text: `${asked} is not tested in ${groups}: both sides are one experiment.`, table };
      }
      const listed = alike
        .slice(0, MOST_GROUPS_LISTED)
        .map((row) => named(row, inWords(row, verdict === "negligible")));
      if (alike.length > listed.length) listed.push(`and ${alike.length - listed.length} more`);
      const text = `${asked} ${answers[verdict]}: ${listed.join("; ")}.${whatItWouldTake(alike, goal)}`;
      return { level: LEVELS[verdict], text: isSelection && verdict === "supported" ? text + picked : text, table };
    }),
  );
}
