import type { Finding, Row } from "@delibera/core";
import { groupBy } from "@delibera/stats";
import { ALPHA, type Test, type Tested, testFamily } from "./comparison.js";
import type { SharedOptions } from "./options.js";
import { type Goal, itemsNeeded, type Pilot, pilotOf } from "./power.js";

/** `negligible`: not told from 0, with all of the interval nearer to 0 than the smallest effect that matters. */
export type Verdict = "supported" | "negligible" | "undecided" | "not compared";

export type Judged = Tested & {
  verdict: Verdict;
  /** For an undecided test: the further items that give the wanted power for the smallest effect that matters. */
  moreItems: number | null;
};

export interface Family<Labels extends Row> {
  rows: (Labels & Judged)[];
  pilots: { labels: Labels; pilot: Pilot }[];
  goal: Goal;
}

function verdictOf({ pHolm, low, high }: Tested, effect: number): Verdict {
  if (pHolm === null || low === null || high === null) return "undecided";
  if (pHolm < ALPHA) return "supported";
  return -effect < low && high < effect ? "negligible" : "undecided";
}

/** Tests a family, and says of each member whether it is decided and what more it would take. */
export function judge<Labels extends Row>(
  tests: readonly Test<Labels>[],
  { effect, power }: Pick<SharedOptions, "effect" | "power">,
): Family<Labels> {
  const tested = testFamily(tests);
  const goal = { effect, power, tests: tested.filter(({ p, repeated }) => p !== null && !repeated).length };
  const pilots: Family<Labels>["pilots"] = [];
  const rows = tested.map((row, index): Labels & Judged => {
    const { labels, comparison, measure, unit } = tests[index];
    const verdict = comparison.identical ? "not compared" : verdictOf(row, effect);
    if (row.se === null || unit === "replicate") return { ...row, verdict, moreItems: null };
    const pilot = pilotOf(comparison.sample, measure, row.se);
    pilots.push({ labels, pilot });
    const moreItems = verdict === "undecided" ? Math.max(0, itemsNeeded(pilot, goal) - pilot.items) : null;
    return { ...row, verdict, moreItems };
  });
  return { rows, pilots, goal };
}

function signed(value: number): string {
  return `${value < 0 ? "-" : "+"}${Math.abs(value).toFixed(3)}`;
}

export function inWords({ estimate, low, high, pHolm, items, reason }: Tested): string {
  if (estimate === null) return `no estimate (${reason})`;
  if (low === null || high === null || pHolm === null) return `${signed(estimate)} (${reason})`;
  const p = pHolm < 0.001 ? "< 0.001" : pHolm.toFixed(3);
  return `${signed(estimate)} (95% interval ${signed(low)} to ${signed(high)}, Holm p ${p}, ${items} items)`;
}

export function whatItWouldTake(rows: readonly Pick<Judged, "moreItems">[], { effect, power }: Goal): string {
  const counts = rows.flatMap(({ moreItems }) => moreItems ?? []);
  if (counts.length === 0) return "";
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const chance = `${Math.round(100 * power)}% power to detect ${effect}`;
  if (most === 0) return ` The study has ${chance} already, so any difference is probably smaller.`;
  return ` About ${fewest === most ? most : `${fewest} to ${most}`} more items would give ${chance}.`;
}

/** A row's group with its twins, so that a result is not credited to a model that never ran. */
export function groupOf(row: { group: string }, among: readonly (Tested & { group: string })[]): string {
  const twins = among.filter(({ sameAs }) => sameAs === row.group).map(({ group }) => group);
  return [...new Set([row.group, ...twins])].join(" = ");
}

const LEVELS = { supported: "supported", negligible: "unsupported", undecided: "undecided" } as const;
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
  };
  return [...groupBy(rows, question)].flatMap(([asked, all]) =>
    [...groupBy(all, ({ verdict }) => verdict)].flatMap(([verdict, twinned]): Finding | [] => {
      const alike = twinned.filter(({ repeated }) => !repeated);
      if (alike.length === 0) return [];
      const named = (row: Labels, text: string): string =>
        row.group === "all" ? text : `${groupOf(row, all)} ${text}`;
      if (verdict === "not compared") {
        const groups = twinned.map(({ group }) => group).join(", ");
        return { level: "note", text: `${asked} is not tested in ${groups}: both sides are one experiment.`, table };
      }
      const listed = alike.slice(0, MOST_GROUPS_LISTED).map((row) => named(row, inWords(row)));
      if (alike.length > listed.length) listed.push(`and ${alike.length - listed.length} more`);
      const text = `${asked} ${answers[verdict]}: ${listed.join("; ")}.${whatItWouldTake(alike, goal)}`;
      return { level: LEVELS[verdict], text, table };
    }),
  );
}
