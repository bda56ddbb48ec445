import type { ColumnStyle, StudyData } from "@delibera/core";
import type { Wording } from "./answers.js";
import type { Contrast } from "./comparison.js";
import type { Goal } from "./verdicts.js";

export const MOVE = "move towards peers";

export const TERMS = {
  [MOVE]:
    "The move towards peers is how far an agent shifts its answer in their direction when it revises; a shift away is negative. Its mean is also called the identity bias coefficient (IBC).",
  points: "Points are those of the answer scale.",
  placebo: "In a placebo arm agents revise without hearing their peers, so it shows what noise alone gives.",
  "equal gaps": "At equal gaps means between agents that stood equally far from their peers before revising.",
  "corrected p":
    "A corrected p and its verdict allow for the number of tests, and for later looks at the data. An interval does not.",
  triggered: "A deliberation is triggered when its first answers disagree enough for a revision to follow.",
};

export function wordingOfMoves(data: StudyData): Wording {
  const [run] = data.runs();
  const unit = run?.kind === "choice" || run?.kind === "distribution" ? " in probability" : " points";
  return {
    questions: {
      identity: "Is there an identity effect: do agents move further towards their peers when they see model names?",
      control: "Do agents move towards their peers further than noise alone would take them?",
      other: "Do the conditions change how far agents move towards their peers?",
    },
    more: "moves further towards its peers",
    less: "moves less far towards its peers",
    unit,
    terms: run?.range && { points: `Points are those of the answer scale, which runs from ${run.range.join(" to ")}.` },
    title: "How much further agents move towards their peers",
    axis: `Difference in the ${MOVE}, in ${unit.replace(/^ (in )?/, "")}`,
  };
}

export function testsInWords({ effect, power }: Pick<Goal, "effect" | "power">): string {
  return (
    "Arms were paired by item, and 95% intervals came from a jackknife over items. Where items differed by at most " +
    "three distinct amounts, a difference also had to pass an exact sign-flip test. The planned tests were corrected " +
    `together by Holm's method, with part of the 5% error rate kept for later looks. A difference was called negligible once ${effect} ` +
    `was ruled out, and the items still needed were reckoned for ${Math.round(100 * power)}% power to detect that much.`
  );
}

const LABELS = {
  ibc: MOVE,
  sd: "SD between deliberations",
  signalSd: "SD between moves",
  cv: "SD ÷ mean",
  revisionRate: "share that changed",
  firstRevisionRate: "share that changed, first arm",
  secondRevisionRate: "share that changed, second arm",
  adjustedP: "p at equal gaps",
  dropped: "deliberations left out",
  trimmed: "deliberations with an agent left out",
  itemsLow: "items, at least",
  itemsHigh: "items, at most",
  pilotItems: "items so far",
  differencePHolm: "corrected p of the difference",
  sumPHolm: "corrected p of the sum",
};

/** Where a table has `adjusted`, that is the difference under test, and the plain one takes the longer heading. */
const OF_ADJUSTED = {
  adjusted: "difference",
  adjustedLow: "low",
  adjustedHigh: "high",
  estimate: "plain difference",
  low: "plain low",
  high: "plain high",
};

const MEASURES = {
  ibc: MOVE,
  triggerRate: "share triggered",
  consensusRate: "share that then agreed",
  ownModelLean: "lean to own model",
};

export function columnsOf(contrasts: readonly Contrast[], isAdjusted: boolean): Record<string, ColumnStyle> {
  const values = Object.fromEntries(
    contrasts.map(({ contrast, treatment: { label, kind } }) => [
      contrast,
      kind === "control" ? `${label} (control)` : label,
    ]),
  );
  const labels = Object.entries({ ...LABELS, ...(isAdjusted && OF_ADJUSTED) });
  return {
    ...Object.fromEntries(labels.map(([name, label]) => [name, { label }])),
    contrast: { label: "effect of", values },
    measure: { values: MEASURES },
    verdict: { values: { undecided: "cannot tell yet" } },
    expect: {
      label: "expected",
      values: { open: "either way", "not-positive": "not positive", "not-negative": "not negative" },
    },
  };
}
