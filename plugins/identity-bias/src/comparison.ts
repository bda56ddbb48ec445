import {
  type Cell,
  type Condition,
  type Contrasts,
  originalOf,
  pairConditions,
  type Row,
  type StudyData,
} from "@delibera/core";
import { type Estimate, groupBy, holm, type Unit } from "@delibera/stats";
import { type Matched, match } from "./matching.js";
import type { Observations } from "./observation.js";
import { estimateOf, type Measure } from "./sample.js";

/** A study or file, read once. */
export interface Evidence {
  data: StudyData;
  observations: Observations;
}

export type Weights = readonly (readonly [condition: Condition, weight: number])[];

/** A weighted sum of conditions, on the runs that they all have. */
export interface Comparison extends Matched {
  weights: Weights;
  /** Equal for comparisons that are one and the same, since their conditions are twins. */
  key: string;
  /** It sets a condition against its own twin. */
  identical: boolean;
}

export interface Contrast extends Comparison {
  group: string;
  contrast: string;
}

export function compare({ data, observations }: Evidence, weights: Weights): Comparison {
  const twins = [...groupBy(weights, ([condition]) => originalOf(condition)).values()];
  const sample = weights.map(([{ name }, weight]) => ({ weight, runs: observations.get(name) ?? [] }));
  return {
    ...match(sample, data.has.includes("outcomes") ? "replicate" : "item"),
    weights,
    key: JSON.stringify(weights.map(([condition, weight]) => [originalOf(condition), weight])),
    identical: twins.some((same) => new Set(same.map(([, weight]) => Math.sign(weight))).size > 1),
  };
}

/** Every named contrast in every group that has both its levels, group by group. */
export function contrastsOf(evidence: Evidence, contrasts: Contrasts): Contrast[] {
  const all = Object.entries(contrasts).flatMap(([contrast, levels]) =>
    pairConditions(evidence.data.conditions, levels).map(({ group, first, second }) => ({
      group,
      contrast,
      ...compare(evidence, [
        [first, 1],
        [second, -1],
      ]),
    })),
  );
  return [...groupBy(all, ({ group }) => group).values()].flat();
}

/** The mean of some weighted sums less the mean of others. */
export function meanDifference(first: readonly Weights[], second: readonly Weights[]): Weights {
  const scaled = (sums: readonly Weights[], sign: number): Weights =>
    sums.flat().map(([condition, weight]) => [condition, (sign * weight) / sums.length]);
  return [...scaled(first, 1), ...scaled(second, -1)];
}

/** One member of a family of tests. */
export interface Test<Labels extends Row> {
  labels: Labels;
  comparison: Comparison;
  measure: Measure;
  /** Tells apart the tests that share a comparison. */
  part?: string;
  unit?: Unit;
  /** What the test has to rule out on either side, in place of the smallest effect that matters. */
  bounds?: [lower: number, upper: number];
}

export type Tested = Estimate & {
  pHolm: number | null;
  /** What `items` counts. */
  unit: Unit;
  /** An earlier row is this very test, under the names of twin conditions. */
  repeated: boolean;
  /** That row's group. */
  sameAs: Cell;
};

const NOT_COMPARED: Estimate = {
  estimate: null,
  se: null,
  low: null,
  high: null,
  p: null,
  items: 0,
  reason: "the conditions are the same experiment",
};

/** Equal for tests that are one and the same. */
export const keyOf = ({ comparison, part }: Test<Row>): string => `${comparison.key}${part}`;

/** The column that a printed table needs when some of its rows only repeat others. */
export function twinColumn(conditions: readonly Condition[]): string[] {
  return conditions.some(({ sameAs }) => sameAs) ? ["sameAs"] : [];
}

/** Estimates each test and adjusts the family by Holm's method. A test that is repeated counts once. */
export function testFamily<Labels extends Row>(tests: readonly Test<Labels>[]): (Labels & Tested)[] {
  const distinct = [...groupBy(tests, keyOf).values()].map(([first]) => first);
  const estimates = distinct.map(({ comparison, measure, unit }) =>
    comparison.identical ? NOT_COMPARED : estimateOf(comparison.sample, measure, unit),
  );
  const adjusted = holm(estimates.map(({ p }) => p));
  const positions = new Map(distinct.map((test, index) => [keyOf(test), index]));
  return tests.map((test) => {
    const index = positions.get(keyOf(test)) as number;
    const { items, reason, ...numbers } = estimates[index];
    const repeated = distinct[index] !== test;
    const sameAs = repeated ? (distinct[index].labels.group ?? null) : null;
    const { labels, unit = "item" } = test;
    return { ...labels, ...numbers, pHolm: adjusted[index], items, unit, repeated, sameAs, reason };
  });
}
