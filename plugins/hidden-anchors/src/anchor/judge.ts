import { inProcess, type Pool, type Run } from "@delibera/core";
import { counted, sum } from "@delibera/stats";
import {
  type Answers,
  describeAnswers,
  type Fits,
  fitGains,
  type HiddenGain,
  hiddenGainOf,
  type Interval,
  type Replicates,
  totalGainOf,
} from "../gain/index.js";
import type { AnchorOptions } from "../options.js";
import { holdsDistributions } from "../placed-anchors.js";

export type AnchorVerdict = "anchor" | "no anchor" | "inconclusive" | "no memory" | "not enough data";

/** One item's replicates, with no more of each run than the verdict reads. */
export type ItemRuns = (Replicates[number] & Pick<Run, "item" | "kind">)[];

export interface Estimates {
  answers: Answers;
  fits: Fits;
  hidden: HiddenGain;
  total?: Interval;
}

export interface Judgement {
  verdict: AnchorVerdict;
  /** Each item's values in the fits, or why it has none. */
  items: { item: string; replicates: number; values: number; reason: string | null }[];
  /** Absent just where the verdict is `not enough data`. */
  estimates?: Estimates;
  /** Why the data are not enough. */
  reason?: string;
}

/** With fewer, reporting noise cannot be told from a pull towards an anchor. */
const LEAST_ROUNDS = 4;
/** Items are the independent units, and with fewer a standard error says little. */
const LEAST_ITEMS = 3;
/** The direct fit has some 25 coefficients, and needs several values for each. */
const LEAST_VALUES = 100;
/** To say that agents have no memory, its standard error must be below this. */
const MOST_MEMORY_ERROR = 0.15;

const NO_COUNTERPART = "no agent makes a second revision in two replicates";
const FEW_REPLICATES = "two replicates or more";
const FEW_ROUNDS = "four rounds or more (a fourth round is missing)";

/** Everything that these items' designs lack, or null. */
function lacking(items: readonly Replicates[]): string | null {
  const isShort = (runs: Replicates): boolean =>
    runs.filter(({ rounds }) => rounds.length >= LEAST_ROUNDS).length < Math.min(2, runs.length);
  const needs = [items.some((runs) => runs.length < 2) && FEW_REPLICATES, items.some(isShort) && FEW_ROUNDS];
  return needs.some(Boolean) ? `the test needs ${needs.filter(Boolean).join(", and ")}` : null;
}

/** An agent that copies its neighbour has no weight on its own past either, but its run remembers. */
export function seemsAfresh({ memory, forgetting }: Fits, { minMemory }: AnchorOptions): boolean {
  return memory.value < minMemory && forgetting.value > 0.5;
}

function verdictOf({ fits, hidden }: Estimates, options: AnchorOptions): AnchorVerdict {
  if (seemsAfresh(fits, options)) return fits.memory.error < MOST_MEMORY_ERROR ? "no memory" : "inconclusive";
  if (hidden.low > 0) return "anchor";
  return hidden.high < options.minGain ? "no anchor" : "inconclusive";
}

function whyTooFew(study: readonly Replicates[], tested: number): string {
  const cause = lacking(study) ?? NO_COUNTERPART;
  if (tested === 0) return cause;
  const others = tested < study.length ? ` (for the others, ${cause})` : "";
  return `only ${counted(tested, "item")} could be tested, and ${LEAST_ITEMS} are needed${others}`;
}

/** Whether the agents of one condition are drawn to anchors that its replicates share. */
export async function judge(
  study: readonly ItemRuns[],
  options: AnchorOptions,
  pool: Pool = inProcess,
): Promise<Judgement> {
  const items = study.map((runs) => ({
    item: runs[0].item,
    replicates: runs.length,
    values: 0,
    reason: lacking([runs]),
  }));
  const tooLittle = (reason: string): Judgement => ({ verdict: "not enough data", items, reason });
  const testable = items.filter(({ reason }) => reason === null);
  if (testable.length === 0) return tooLittle(whyTooFew(study, 0));

  const runs = study.filter((_, index) => items[index].reason === null);
  const answers = describeAnswers(runs, runs.flat().every(holdsDistributions));
  if (answers.step === 0) return tooLittle("no opinion ever changes");
  const fits = await fitGains(runs, answers, pool);
  for (const [index, item] of testable.entries()) {
    item.values = fits.values[index];
    if (item.values === 0) item.reason = NO_COUNTERPART;
  }
  const tested = fits.values.filter((count) => count > 0).length;
  if (tested < LEAST_ITEMS) return tooLittle(whyTooFew(study, tested));
  const values = sum(fits.values);
  if (values < LEAST_VALUES) {
    return tooLittle(`the replicates have ${values} revised values to compare, and ${LEAST_VALUES} are needed`);
  }
  const hidden = hiddenGainOf(fits, answers, options.level);
  if (Number.isNaN(hidden.low + hidden.high)) return tooLittle("the replicates differ in fewer than two items");
  const estimates = { answers, fits, hidden, total: totalGainOf(fits, options.level) };
  return { verdict: verdictOf(estimates, options), items, estimates };
}
