import type { Row } from "@delibera/core";
import { ALPHA, holm, pBetween } from "@delibera/stats";
import { keyOf, type Test, type Tested, testFamily } from "./comparison.js";
import type { SharedOptions } from "./options.js";
import { type Goal, itemsNeeded, type Pilot, pilotOf } from "./power.js";

/** `negligible`: not told from 0, and shown to be nearer to 0 than the smallest effect that matters. */
export type Verdict = "supported" | "negligible" | "undecided" | "not compared";

export type Judged = Tested & {
  /** Holm's p against a difference as large as the smallest that matters. */
  pWithinHolm: number | null;
  verdict: Verdict;
  /** For an undecided test: the further items that give the wanted power for the smallest effect that matters. */
  moreItems: number | null;
};

export interface Family<Labels extends Row> {
  rows: (Labels & Judged)[];
  pilots: { labels: Labels; pilot: Pilot }[];
  goal: Goal;
}

function verdictOf(pHolm: number | null, pWithinHolm: number | null): Verdict {
  if (pHolm !== null && pHolm < ALPHA) return "supported";
  return pWithinHolm !== null && pWithinHolm < ALPHA ? "negligible" : "undecided";
}

/** Tests a family, and says of each member whether it is decided and what more it would take. */
export function judge<Labels extends Row>(
  tests: readonly Test<Labels>[],
  { effect, power }: Pick<SharedOptions, "effect" | "power">,
): Family<Labels> {
  const tested = testFamily(tests);
  const goal = { effect, power, tests: tested.filter(({ p, repeated }) => p !== null && !repeated).length };
  const within = holm(
    tested.map((row, index) => pBetween(row, tests[index].bounds ?? [-effect, effect])),
    tests.map(keyOf),
  );
  const pilots: Family<Labels>["pilots"] = [];
  const rows = tested.map((test, index): Labels & Judged => {
    const row = { ...test, pWithinHolm: within[index] };
    const { labels, comparison, measure, unit } = tests[index];
    const verdict = comparison.identical ? "not compared" : verdictOf(row.pHolm, row.pWithinHolm);
    if (row.se === null || unit === "replicate") return { ...row, verdict, moreItems: null };
    const pilot = pilotOf(comparison.sample, measure, row.se);
    pilots.push({ labels, pilot });
    const moreItems = verdict === "undecided" ? Math.max(0, itemsNeeded(pilot, goal) - pilot.items) : null;
    return { ...row, verdict, moreItems };
  });
  return { rows, pilots, goal };
}
