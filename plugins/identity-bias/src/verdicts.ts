import type { Cell, DeclaredTest, Row } from "@delibera/core";
import {
  type Advice,
  adviseSize,
  type Difference,
  decide,
  type Estimate,
  exploratory,
  groupBy,
  isConstant,
  type Judgement,
  NO_ADVICE,
  type SizePlan,
  type Unit,
  withSignTest,
} from "@delibera/stats";
import { boundsOf } from "./bounds.js";
import type { Comparison } from "./comparison.js";
import { atEqualGaps } from "./gap-adjustment.js";
import { estimateOf, exactPIfCoarse, type Measure, meanSignal } from "./sample.js";

/** One member of a family of tests. */
export interface Test<Labels extends Row> {
  labels: Labels;
  comparison: Comparison;
  measure: Measure;
  /** Tells apart the tests that share a comparison. */
  part?: string;
  unit?: Unit;
  side?: Difference["side"];
}

export type Goal = SizePlan & { effect: number };
export type Standard = Omit<Goal, "tests"> & { isExploratory?: boolean };

export type Judged = Estimate &
  Advice &
  Omit<Judgement, "verdict"> & {
    verdict: Judgement["verdict"] | "suggestive" | "not compared";
    /** It is outside the study's declared family. */
    exploratory: boolean;
    /** The difference at equal gaps, which the verdict is about. Only signals with gaps have one. */
    adjusted?: number | null;
    adjustedLow?: number | null;
    adjustedHigh?: number | null;
    adjustedP?: number | null;
    /** The lowest and highest estimate that lost answers allow, where the arms lost different shares. */
    lostLow: number | null;
    lostHigh: number | null;
    /** What `items` counts. */
    unit: Unit;
    /** An earlier row is this very test, under the names of twin conditions. */
    repeated: boolean;
    /** That row's group. */
    sameAs: Cell;
  };

export interface Family<Labels extends Row> {
  rows: (Labels & Judged)[];
  goal: Goal;
  /** The same rows, as the host reads them. */
  tests: DeclaredTest[];
}

interface Measured extends Difference {
  plain: Estimate;
  hasGaps: boolean;
}

/** Equal for tests that are one and the same. */
const keyOf = ({ comparison, part }: Test<Row>): string => `${comparison.key}${part}`;

const itemsIn = ({ sample }: Comparison): number =>
  new Set(sample.flatMap(({ runs }) => runs.map(({ item }) => item))).size;

export function identityOf({ labels, comparison }: Omit<Test<Row>, "measure">): Omit<DeclaredTest, "isOpen"> {
  const { hypothesis, contrast, term, group } = labels;
  const name = hypothesis === undefined ? (contrast ?? term) : `hypothesis ${hypothesis}`;
  return {
    name: group === "all" ? `${name}` : `${name} in ${group}`,
    conditions: comparison.weights.map(([condition]) => condition.name),
  };
}

function measured({ comparison, measure, unit = "item", side }: Test<Row>, effect: number): Measured {
  const { sample, unmatched, obstacle, step } = comparison;
  const hasGaps = measure === meanSignal && comparison.isInAnswerUnits;
  const isPaired = ({ items }: Estimate): boolean =>
    sample.every((term) => estimateOf([term], measure, unit).items === items);
  const tested = (one: Estimate): Estimate => (isConstant(one) && isPaired(one) ? withSignTest(one) : one);
  const plain = obstacle ? { ...estimateOf([], measure), reason: obstacle } : tested(estimateOf(sample, measure, unit));
  if (plain.estimate === null) return { plain, hasGaps, estimate: plain };
  const estimate = hasGaps && !comparison.sharesFirstAnswers ? tested(atEqualGaps(sample, unit)) : plain;
  const shift = (estimate.estimate ?? plain.estimate) - plain.estimate;
  const bounds = (unmatched ? boundsOf(unmatched, measure, unit) : []).map((bound) => ({
    ...bound,
    estimate: bound.estimate === null ? null : bound.estimate + shift,
  }));
  return { plain, hasGaps, estimate, bounds, effect, side, step, pExact: exactPIfCoarse(sample, measure, unit) };
}

function rowOf(test: Test<Row>, difference: Measured, judgement: Judgement, goal: Goal, isExploratory: boolean) {
  const { comparison, unit = "item" } = test;
  const { plain, hasGaps, estimate: tested, bounds = [] } = difference;
  const { items, reason, ...numbers } = plain;
  const isOpen = judgement.verdict === "undecided" && !judgement.failsBounds && unit === "item";
  const verdict = isExploratory ? exploratory(judgement.verdict) : judgement.verdict;
  return {
    ...numbers,
    ...(hasGaps && {
      adjusted: tested.estimate,
      adjustedLow: tested.low,
      adjustedHigh: tested.high,
      adjustedP: tested.p,
    }),
    lostLow: bounds[0]?.estimate ?? null,
    lostHigh: bounds[1]?.estimate ?? null,
    ...judgement,
    verdict: comparison.obstacle ? ("not compared" as const) : verdict,
    exploratory: isExploratory,
    ...(isOpen && !isExploratory ? adviseSize(difference, goal, itemsIn(comparison)) : NO_ADVICE),
    items,
    unit,
    reason: tested.reason ?? reason,
  };
}

/** Judges tests as one family, in which a repeated test counts once. Returns a function that gives the results of some of them. */
export function judgeTogether(
  tests: readonly Test<Row>[],
  { effect, power, look, share, isExploratory = false }: Standard,
): <Labels extends Row>(some: readonly Test<Labels>[]) => Family<Labels> {
  const distinct = [...groupBy(tests, keyOf).values()].map(([first]) => first);
  const differences = distinct.map((test) => measured(test, effect));
  const judgements = decide(differences, { look, share });
  const count = judgements.filter(({ pHolm, pWithinHolm }) => (pHolm ?? pWithinHolm) !== null).length;
  const goal = { effect, power, look, share, tests: count };
  const results = distinct.map((test, index) =>
    rowOf(test, differences[index], judgements[index], goal, isExploratory),
  );
  const positions = new Map(distinct.map((test, index) => [keyOf(test), index]));
  return (some) => {
    const rows = some.map((test) => {
      const index = positions.get(keyOf(test)) as number;
      const repeated = distinct[index] !== test;
      const sameAs = repeated ? (distinct[index].labels.group ?? null) : null;
      return { ...test.labels, ...results[index], repeated, sameAs };
    });
    const declared = (isExploratory ? [] : some).map((test): DeclaredTest => {
      const index = positions.get(keyOf(test)) as number;
      const { unit, verdict } = results[index];
      const growsByItems = unit === "item" && verdict !== "not compared";
      const sizing = growsByItems ? { difference: differences[index], plan: goal } : undefined;
      return { ...identityOf(test), isOpen: growsByItems && verdict === "undecided", sizing };
    });
    return { rows, goal, tests: declared };
  };
}

export function judge<Labels extends Row>(tests: readonly Test<Labels>[], standard: Standard): Family<Labels> {
  return judgeTogether(tests, standard)(tests);
}

/** Judges tests that are outside the declared family, as a family of their own. */
export function explore<Labels extends Row>(tests: readonly Test<Labels>[], standard: Standard): Family<Labels> {
  return judge(tests, { ...standard, share: 1, isExploratory: true });
}
