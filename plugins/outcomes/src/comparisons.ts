import type { Condition, Row } from "@delibera/core";
import { remembered, type Unit } from "@delibera/stats";
import { COMPARED, type Compared, limitsOf, mainMeasure, stepOf, unlikePanels, unlikeScales } from "./compared.js";
import { type Planned, spanOf } from "./design.js";
import { differenceOf, type Paired, type Reading, refused, type Stratum } from "./difference.js";
import { type Judged, type Test, verdictCells } from "./judge.js";
import type { Options } from "./options.js";
import type { Arm } from "./outcome.js";
import type { Tally } from "./tally.js";
import { labelOf } from "./wording.js";

/** A share of the measure's range, or in its own units if it has none. */
export const DEFAULT_EFFECT = 0.05;

/** A study or file, read once. */
export interface Evidence {
  /** By condition. */
  tallies: ReadonlyMap<string, Tally>;
  unit: Unit;
  options: Options;
}

export interface Comparison extends Planned, Test, Omit<Paired, "bounds"> {
  measure: Compared;
  /** Further columns of its row. */
  cells?: Row;
}

export const talliesOf = ({ strata }: Pick<Planned, "strata">, { tallies }: Evidence): Tally[] =>
  strata.flat().map(([{ name }]) => tallies.get(name) as Tally);

export const strataOf = ({ strata }: Pick<Planned, "strata">, armOf: (condition: Condition) => Arm): Stratum[] =>
  strata.map((stratum) => stratum.map(([condition, weight]) => [armOf(condition), weight]));

export function readingOf(sides: readonly Tally[], measure: Compared, { unit }: Evidence): Reading {
  return { measure, basis: COMPARED[measure].basis, limits: limitsOf(sides, measure), unit };
}

/** Choosing one goes through every condition, and a sweep has about as many effects as conditions. */
const sweepMeasures = new WeakMap<Evidence["tallies"], Compared>();

/** A pair takes the first measure that it has. The effects of a sweep all take one. */
export function measureOf(planned: Planned, evidence: Evidence): Compared {
  const { options, tallies } = evidence;
  if (options.measure) return options.measure;
  if (planned.table === "comparisons") return mainMeasure(talliesOf(planned, evidence));
  return remembered(sweepMeasures, tallies, () => mainMeasure([...tallies.values()]));
}

export function effectOf(measure: Compared, chosen?: number): number | undefined {
  return chosen ?? (COMPARED[measure].scale === "effort" ? undefined : DEFAULT_EFFECT);
}

/** Why a test cannot be made on a measure, if it cannot. */
export function obstacleTo(planned: Planned, measure: Compared, evidence: Evidence): string | undefined {
  const sizesIn = (stratum: Planned["strata"][number]): number[] =>
    talliesOf({ strata: [stratum] }, evidence).flatMap(({ final }) =>
      final.of(measure).size > 0 ? final.panelSize : [],
    );
  return (
    planned.obstacle ??
    talliesOf(planned, evidence)
      .map(({ means }) => means.withheld.get(measure))
      .find(Boolean) ??
    planned.strata.map((stratum) => unlikePanels(sizesIn(stratum), measure)).find(Boolean) ??
    unlikeScales(talliesOf(planned, evidence), measure)
  );
}

export function comparisonOf(
  planned: Planned,
  measure: Compared,
  paired: Paired,
  effect?: number,
  step = 0,
): Comparison {
  const conditions = [...new Set(planned.strata.flat().map(([{ name }]) => name))];
  const { table, group } = planned;
  const name =
    table === "comparisons" ? conditions.join(" against ") : labelOf(planned) + (group === "all" ? "" : ` in ${group}`);
  const span = spanOf(planned);
  return {
    ...planned,
    ...paired,
    name,
    conditions,
    measure,
    key: `${measure}${planned.key}`,
    // A slope matters if it adds up to `effect` over its factor's range.
    effect: effect && effect / span,
    step: step / span,
  };
}

export function compare(planned: Planned, evidence: Evidence, measure = measureOf(planned, evidence)): Comparison {
  const sides = talliesOf(planned, evidence);
  const obstacle = obstacleTo(planned, measure, evidence);
  const strata = strataOf(planned, ({ name }) => (evidence.tallies.get(name) as Tally).final);
  const paired = obstacle ? refused(obstacle) : differenceOf(strata, readingOf(sides, measure, evidence));
  const effect = effectOf(measure, measure === measureOf(planned, evidence) ? evidence.options.effect : undefined);
  const step = sides.length > 0 ? stepOf(sides, measure) : 0;
  return { ...comparisonOf(planned, measure, paired, effect, step), isRefused: obstacle !== undefined };
}

export function rowOf(test: Comparison & Judged, unit: Unit): Row {
  const { labels, table, measure, firstValue, secondValue, n, used, possibleStrata, dropped } = test;
  const isPair = table === "comparisons" || table === "equalCost";
  return {
    ...labels,
    comparison: labelOf(test),
    measure,
    ...(table !== "trends" &&
      (test.parts.at(-1)?.values ? { firstValue: null, secondValue: null } : { firstValue, secondValue })),
    ...test.cells,
    ...verdictCells(test),
    n,
    unit,
    ...(!isPair && { strata: used, possibleStrata }),
    dropped,
    reason: test.estimate.reason,
  };
}
