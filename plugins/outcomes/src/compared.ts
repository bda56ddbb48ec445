import type { Basis } from "./outcome.js";
import { extentOf } from "./sample.js";
import type { Tally } from "./tally.js";

interface Traits {
  words: string;
  basis: Basis;
  /** `share` runs from 0 to 1. `answers` depends on the scale of the answers. `effort` is a count or an amount. */
  scale: "share" | "answers" | "effort";
  needsGold?: true;
}

/** What can be compared. */
export const COMPARED = {
  verdictAccuracy: { words: "the verdict's accuracy", basis: "verdict", scale: "share", needsGold: true },
  accuracy: { words: "final accuracy", basis: "agents", scale: "share", needsGold: true },
  agreement: { words: "final agreement", basis: "pairs", scale: "share" },
  mean: { words: "the mean final answer", basis: "agents", scale: "answers" },
  brier: { words: "the Brier score", basis: "agents", scale: "answers", needsGold: true },
  error: { words: "the absolute error", basis: "agents", scale: "answers", needsGold: true },
  polarisation: { words: "final polarisation", basis: "pairs", scale: "answers" },
  spread: { words: "the final spread", basis: "pairs", scale: "answers" },
  rounds: { words: "the number of rounds", basis: "run", scale: "effort" },
  calls: { words: "the number of calls", basis: "run", scale: "effort" },
  tokens: { words: "the number of tokens", basis: "run", scale: "effort" },
  cost: { words: "the cost in dollars", basis: "run", scale: "effort" },
  firstAccuracy: { words: "first accuracy", basis: "first", scale: "share", needsGold: true },
  accuracyOfAll: {
    words: "final accuracy with missing answers as wrong",
    basis: "all",
    scale: "share",
    needsGold: true,
  },
  firstAccuracyOfAll: {
    words: "first accuracy with missing answers as wrong",
    basis: "all",
    scale: "share",
    needsGold: true,
  },
  panelBrier: { words: "the Brier score of the mean answer", basis: "agents", scale: "answers", needsGold: true },
  confidenceBrier: { words: "the Brier score of stated confidence", basis: "agents", scale: "share", needsGold: true },
  decided: { words: "the share of panels with a verdict", basis: "verdict", scale: "share" },
} satisfies Record<string, Traits>;
export type Compared = keyof typeof COMPARED;

export const needsGold = (measure: Compared | undefined): boolean =>
  measure !== undefined && "needsGold" in COMPARED[measure];

/** Whether it is a measure of the whole deliberation, which says nothing of some of its agents. */
export const isOfWholeRun = (measure: Compared): boolean => ["verdict", "run"].includes(COMPARED[measure].basis);

const allHave = (tallies: readonly Tally[], measure: Compared): boolean =>
  tallies.every(({ final }) => final.of(measure).size > 0);

/** The first measure that all the conditions have. Agreement says little where it means that numbers are exactly equal. */
export function mainMeasure(all: readonly Tally[], isOfAgents = false): Compared {
  const tallies = all.filter(({ runs }) => runs > 0);
  const closeness = tallies.some(({ agreesExactly }) => agreesExactly) ? "spread" : "agreement";
  // Subgroups of agents are asked where they stand, rather than how close they are among themselves.
  const preferred: Compared[] = isOfAgents
    ? ["accuracy", "mean", closeness]
    : ["verdictAccuracy", "accuracy", closeness, "mean", "rounds"];
  // An arm in which nobody is measured, as when `among` names an empty group, does not choose for the others.
  const measured = tallies.filter((tally) =>
    preferred.some((measure) => measure !== "rounds" && allHave([tally], measure)),
  );
  if (measured.length === 0 && tallies.every(({ measuresNobody }) => measuresNobody)) return "accuracy";
  const deciding = measured.length > 0 ? measured : tallies;
  return preferred.find((measure) => allHave(deciding, measure)) ?? "accuracy";
}

/** The variance of n agents is 1 - 1 / n of that of all such agents. Panels this near in that count as alike. */
const SAME_PANELS = 0.01;

/** Why panels of these sizes cannot be compared on a measure, if they cannot. */
export function unlikePanels(sizes: readonly number[], measure: Compared): string | undefined {
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (!["spread", "polarisation"].includes(measure) || !(1 / least - 1 / most > SAME_PANELS)) return undefined;
  return `${COMPARED[measure].words} is lower in smaller panels, and these have ${least} and ${most} agents`;
}

/** Why conditions share no scale for a measure, if they do not. Favourite labels agree alike on any scale. */
export function unlikeScales(all: readonly Tally[], measure: Compared): string | undefined {
  const [first, ...others] = all.filter((tally) => allHave([tally], measure));
  if (!first) return undefined;
  const isOfNumbers = first.final.of("mean").size > 0;
  const isAffected = COMPARED[measure].scale === "answers" || (measure === "agreement" && isOfNumbers);
  return isAffected ? others.map(({ scale }) => first.scale.mismatchWith(scale)).find(Boolean) : undefined;
}

/** One step of a measure, or 0 where it is continuous. */
export function stepOf(sides: readonly Tally[], measure: Compared): number {
  const { scale } = COMPARED[measure];
  if (scale === "effort") return measure === "cost" ? 0 : 1;
  const step = Math.max(...sides.map((side) => Math.max(side.scale.step, side.means.step)));
  return scale === "answers" || sides.every(({ means }) => means.areChances) ? step : 1;
}

/** What a lost value can be. Where the measure has no limits of its own, they are those seen in any condition. */
export function limitsOf(sides: readonly Tally[], measure: Compared): [number, number] {
  const lowest = Math.min(...sides.map(({ seen }) => seen.lowest));
  const highest = Math.max(...sides.map(({ seen }) => seen.highest));
  if (measure === "brier" || measure === "panelBrier") return [0, 2];
  if (measure === "mean") return [lowest, highest];
  if (measure === "error") return [0, Math.max(...sides.map(({ seen }) => seen.largestError))];
  if (measure === "spread") return [0, highest >= lowest ? highest - lowest : 1];
  if (COMPARED[measure].scale !== "effort") return [0, 1];
  return extentOf(sides.flatMap(({ final }) => [...final.of(measure).values]));
}
