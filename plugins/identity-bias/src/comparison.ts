import {
  type AnswerScale,
  type Condition,
  type Contrasts,
  originalOf,
  pairConditions,
  type StudyData,
  type Weights,
} from "@delibera/core";
import { groupBy, sum } from "@delibera/stats";
import { sharesFirstAnswers } from "./gap-adjustment.js";
import { type Matched, match } from "./matching.js";
import type { Observations } from "./observation.js";
import { type Measure, pooled, type Sample } from "./sample.js";
import { byLevels, type Treatment, treatmentOf } from "./treatments.js";

/** A study or file, read once. */
export interface Evidence {
  data: StudyData;
  observations: Observations;
  /** By condition. It is absent where the signals do not depend on the scale of the answers. */
  scales?: ReadonlyMap<string, AnswerScale>;
}

/** A weighted sum of conditions, on the runs that they all have. */
export interface Comparison extends Matched {
  weights: Weights;
  /** Equal for comparisons that are one and the same, since their conditions are twins. */
  key: string;
  /** Why it cannot be tested: it sets a condition against its own twin, or against one on another scale. */
  obstacle?: string;
  /** How far a rare effect may move a signal, or 0 where signals are continuous. */
  step: number;
  /** Its signals are moves across gaps, rather than counts. */
  isInAnswerUnits: boolean;
  /** Its arms began from the same answers, so their gaps are equal. */
  sharesFirstAnswers: boolean;
}

export interface Contrast extends Comparison {
  group: string;
  contrast: string;
  treatment: Treatment;
}

/** From keeping one's own answer to adopting a peer's. */
const CHANGE_OF_SIDE = 2;

/** Signals that are chances are continuous. */
function stepOfSides(sample: Sample): number {
  const hasChances = sample.every(({ runs }) =>
    runs.some(({ signals }) => signals.some(({ value }) => value % 1 !== 0)),
  );
  return hasChances ? 0 : CHANGE_OF_SIDE;
}

const meanGap: Measure = ({ signals }) => [sum(signals.map(({ gap = 0 }) => gap)), signals.length];

/** A rare effect may close a whole gap, and on a long scale that is several steps. */
function stepOf(scales: readonly AnswerScale[], sample: Sample): number {
  const step = Math.max(...scales.map((scale) => scale.step));
  return step > 0 ? Math.max(step, ...sample.map(({ runs }) => pooled(runs, meanGap) ?? 0)) : 0;
}

export function compare({ data, observations, scales }: Evidence, weights: Weights): Comparison {
  const twins = [...groupBy(weights, ([condition]) => originalOf(condition)).values()];
  const sample = weights.map(([{ name }, weight]) => ({ weight, runs: observations.get(name) ?? [] }));
  const isIdentical = twins.some((same) => new Set(same.map(([, weight]) => Math.sign(weight))).size > 1);
  const used = weights.flatMap(([{ name }]) => scales?.get(name) ?? []);
  const mismatch = used.map((scale) => used[0].mismatchWith(scale)).find(Boolean);
  const matched = match(sample, data.has.includes("outcomes") ? "replicate" : "item");
  return {
    ...matched,
    sharesFirstAnswers: sharesFirstAnswers(matched.sample),
    weights,
    key: JSON.stringify(weights.map(([condition, weight]) => [originalOf(condition), weight])),
    obstacle: isIdentical ? "the conditions are the same experiment" : mismatch,
    step: scales ? stepOf(used, matched.sample) : stepOfSides(matched.sample),
    isInAnswerUnits: scales !== undefined,
  };
}

/** The number of distinct tests that some contrasts make. */
export function countPairs(conditions: readonly Condition[], contrasts: Contrasts[string][]): number {
  const pairs = contrasts.flatMap((levels) => pairConditions(conditions, levels)).filter(({ identical }) => !identical);
  return new Set(pairs.map(({ first, second }) => JSON.stringify([first, second].map(originalOf)))).size;
}

/** Every named contrast in every group that has both its levels, group by group. */
export function contrastsOf(
  evidence: Evidence,
  contrasts: Contrasts,
  worded: Record<string, Treatment> = {},
): Contrast[] {
  const all = Object.entries(contrasts).flatMap(([contrast, levels]) =>
    pairConditions(evidence.data.conditions, levels).map(({ group, first, second }) => ({
      group,
      contrast,
      treatment: Object.hasOwn(worded, contrast) ? worded[contrast] : treatmentOf(first, second, levels),
      ...compare(evidence, [
        [first, 1],
        [second, -1],
      ]),
    })),
  );
  // A label must stand for one contrast, and a contrast have one label.
  const isAmbiguous = (one: Contrast): boolean =>
    all.some((other) => (other.contrast === one.contrast) !== (other.treatment.label === one.treatment.label));
  const named = all.map((one) => (isAmbiguous(one) ? { ...one, treatment: byLevels(contrasts[one.contrast]) } : one));
  return [...groupBy(named, ({ group }) => group).values()].flat();
}

/** The mean of some weighted sums less the mean of others. */
export function meanDifference(first: readonly Weights[], second: readonly Weights[]): Weights {
  const scaled = (sums: readonly Weights[], sign: number): Weights =>
    sums.flat().map(([condition, weight]) => [condition, (sign * weight) / sums.length]);
  return [...scaled(first, 1), ...scaled(second, -1)];
}

/** The words for the contrast of this name. */
export function labelOf(contrasts: readonly Contrast[], name: string): string | undefined {
  return contrasts.find(({ contrast }) => contrast === name)?.treatment.label;
}
