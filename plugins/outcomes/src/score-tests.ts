// The tests of one scorer: those that `outcomes` would declare on its series, or else each win rate against one half.
import { type Condition, originalOf, rivalOf, type ScorerSpec } from "@delibera/core";
import { estimateInWords, type Unit } from "@delibera/stats";
import { quoted, type Wording } from "./answers.js";
import { type Comparison, comparisonOf, DEFAULT_EFFECT, strataOf } from "./comparisons.js";
import { designOf, type Planned } from "./design.js";
import { differenceOf, refused, type Stratum } from "./difference.js";
import type { Options } from "./options.js";
import { Arm } from "./outcome.js";
import { extentOf } from "./sample.js";
import type { ScoreSheet } from "./score-sheet.js";
import { wordingOf } from "./wording.js";

const EVEN = 0.5;

export type ScoreTest = Comparison & { scorer: string; wording: Wording; isInteraction: boolean };

export const defaultEffect = ({ range: [min, max] = [0, 1] }: ScorerSpec): number =>
  Number((DEFAULT_EFFECT * (max - min)).toPrecision(12));

function winRateOf(own: Condition, rival?: Condition): Planned {
  const [first, second] = [own.name, rival?.name ?? "reference"];
  const originals = [own, rival ?? []].flat().map(originalOf);
  return {
    table: "comparisons",
    group: "all",
    labels: { group: "all", contrast: `${first} - ${second}`, first, second },
    parts: [{ factor: "", first, second, weights: new Map() }],
    strata: [[[own, 1], ...(rival ? [[rival, -1] as const] : [])]],
    possibleStrata: 1,
    key: JSON.stringify(originals),
    obstacle: originals[0] === originals[1] ? "the two conditions are the same experiment" : undefined,
  };
}

export function plannedFor(
  { against, isWinRate }: ScorerSpec,
  conditions: readonly Condition[],
  options: Options,
): Planned[] {
  const rivalTo = (own: Condition): Condition | undefined =>
    against === undefined ? undefined : rivalOf(own, conditions, against);
  const scored = conditions.filter((own) => against === undefined || rivalTo(own));
  if (isWinRate) return scored.map((own) => winRateOf(own, rivalTo(own)));
  return designOf(conditions, options).declared.filter(({ strata }) =>
    strata.flat().every(([own]) => scored.includes(own)),
  );
}

/** An arm that ties every deliberation and loses none, so that all the other's lost scores go to the bounds. */
function evenWith({ entries }: Arm): Arm {
  return new Arm(
    false,
    entries.map((outcome) => ({ ...outcome, measures: { mean: EVEN }, kept: { agents: 1 } })),
  );
}

function winRateWording(test: Comparison): Wording {
  const { estimate, firstValue, parts, effect } = test;
  const [first, against] = [parts[0].first, parts[0].second].map(quoted);
  const [low, high] = [estimate.low, estimate.high].map((end) =>
    end === null ? null : Math.min(1, Math.max(0, end + EVEN)),
  );
  const rate = `${estimateInWords({ estimate: firstValue, low, high })}, where ${EVEN} is even`;
  const [better, worse] = Number(estimate.estimate) > 0 ? [first, against] : [against, first];
  const claim = `the judge prefers ${better} to ${worse}: ${first} has a win rate of ${rate}`;
  return { first, against, claim, figures: `the win rate is ${rate}`, limit: String(effect) };
}

/** `sheets` are one scorer's, for every condition. */
export function testsOf(sheets: readonly ScoreSheet[], unit: Unit, options: Options): ScoreTest[] {
  const [{ name: scorer, spec }] = sheets;
  const arms = new Map(sheets.map(({ condition, arm }) => [condition, arm]));
  const seen = sheets.flatMap(({ outcomes }) => outcomes.flatMap(({ measures }) => measures.mean ?? []));
  const limits = spec.range ?? extentOf(seen);
  return plannedFor(spec, [...arms.keys()], options).map((planned) => {
    const strata = strataOf(planned, (condition) => arms.get(condition) as Arm).map(
      (stratum): Stratum => (spec.isWinRate ? [stratum[0], [evenWith(stratum[0][0]), -1]] : stratum),
    );
    const { obstacle } = planned;
    const paired = obstacle
      ? refused(obstacle)
      : differenceOf(strata, { measure: "mean", basis: "agents", limits, unit });
    const test = comparisonOf(planned, "mean", paired, options.effect ?? defaultEffect(spec), spec.step);
    return {
      ...test,
      scorer,
      name: `${scorer}: ${test.name}`,
      key: `${scorer}\0${test.key}`,
      isRefused: obstacle !== undefined,
      isInteraction: planned.table === "interactions",
      wording: spec.isWinRate ? winRateWording(test) : wordingOf(test, `the score ${quoted(scorer)}`),
    };
  });
}
