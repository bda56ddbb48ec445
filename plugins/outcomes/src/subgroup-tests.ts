// The tests within subgroups, and of the differences between subgroups. All are exploratory.
import { type Condition, factorsOf, levelsByFactor, type Row } from "@delibera/core";
import { groupBy, sum } from "@delibera/stats";
import { type Compared, isOfWholeRun, mainMeasure, stepOf, unlikePanels } from "./compared.js";
import {
  type Comparison,
  comparisonOf,
  type Evidence,
  effectOf,
  measureOf,
  obstacleTo,
  readingOf,
  strataOf,
  talliesOf,
} from "./comparisons.js";
import type { Design, Planned } from "./design.js";
import { differenceOf, refused } from "./difference.js";
import type { Grouping, Subgroup } from "./groupings.js";
import { type Judged, judge, type Standard } from "./judge.js";
import { ROUND_MEASURES } from "./measure-round.js";
import type { Arm } from "./outcome.js";
import { cellsOf, FINAL_MEASURES } from "./tables.js";
import { labelOf } from "./wording.js";

export type InSubgroup = Comparison & { by: string; level: string; against?: string };

/** Tests that differ only in the level of a factor that divides the subgroups become one, so that subgroups can be compared. */
function pooled(tests: readonly Planned[], factors: readonly string[]): Planned[] {
  const regrouped = tests.map((test) => {
    const levels = test.strata.flat().map(([condition]) => levelsByFactor(condition));
    const names = test.group.split("/");
    for (const factor of factors) {
      const [level, ...others] = new Set(levels.map((own) => own.get(factor) as string));
      if (others.length === 0 && names.includes(level)) names.splice(names.indexOf(level), 1);
    }
    return { ...test, group: names.join("/") || "all" };
  });
  const alike = groupBy(regrouped, (test) =>
    JSON.stringify([test.table, test.group, test.labels.contrast, labelOf(test)]),
  );
  return [...alike.values()].map((own) => ({
    ...own[0],
    strata: own.flatMap(({ strata }) => strata),
    key: own.map(({ key }) => key).join(),
  }));
}

/** A condition's own mean, as a test with no parts. */
function levelOf(condition: Condition): Planned {
  const labels = { condition: condition.name };
  return {
    table: "comparisons",
    group: "all",
    labels,
    parts: [],
    strata: [[[condition, 1]]],
    possibleStrata: 1,
    key: condition.name,
  };
}

/** The test in a subgroup, or with `isAgainstRest` that less the test in the others. It is absent where it has no data. */
function measured(
  test: Planned,
  subgroup: Subgroup,
  grouping: Grouping,
  evidence: Evidence,
  isAgainstRest: boolean,
): InSubgroup[] {
  const { options, tallies } = evidence;
  const usual = measureOf(test, evidence);
  const measure: Compared =
    grouping.isOfAgents && (!options.measure || isOfWholeRun(usual)) ? mainMeasure([...tallies.values()], true) : usual;
  const sides = talliesOf(test, evidence);
  const [inside, outside] = [subgroup.inside, subgroup.outside].map((arms) =>
    strataOf(test, ({ name }) => arms.get(name) as Arm),
  );
  const paired = differenceOf(inside, readingOf(sides, measure, evidence), isAgainstRest ? outside : undefined);
  if (paired.n === 0) return [];
  const sizes = [...inside, ...(isAgainstRest ? outside : [])]
    .flat()
    .flatMap(([arm]) => (arm.of(measure).size > 0 ? arm.panelSize : []));
  const obstacle =
    obstacleTo(test, measure, evidence) ?? (grouping.isOfAgents ? unlikePanels(sizes, measure) : undefined);
  // The guards for `negligible` count the items of one sample, and two subgroups may be two.
  const effect = isAgainstRest ? undefined : effectOf(measure, measure === usual ? options.effect : undefined);
  const comparison = comparisonOf(test, measure, obstacle ? refused(obstacle) : paired, effect, stepOf(sides, measure));
  const { attributes, levels } = grouping;
  const against = levels.length === 2 ? levels[0] : undefined;
  const { level } = subgroup;
  return [
    {
      ...comparison,
      key: `${comparison.key}${level}`,
      isRefused: obstacle !== undefined,
      by: attributes.join("/"),
      level,
      against,
    },
  ];
}

function levelRows({ level, inside }: Subgroup, grouping: Grouping, isPooled: boolean, { unit }: Evidence): Row[] {
  const measures = grouping.isOfAgents ? ["firstAccuracy", ...ROUND_MEASURES] : FINAL_MEASURES;
  return [...groupBy(inside, ([name]) => (isPooled ? "all" : name))].flatMap(([condition, own]) => {
    const arms = own.map(([, arm]) => arm);
    const runs = sum(arms.map((arm) => sum(arm.kept("run"))));
    return runs > 0
      ? { by: grouping.attributes.join("/"), level, condition, runs, ...cellsOf(arms, measures, unit) }
      : [];
  });
}

export interface Breakdown {
  by: string;
  /** Each subgroup's measures. */
  rows: Row[];
  within: (InSubgroup & Judged)[];
  between: (InSubgroup & Judged)[];
}

export function testSubgroups(
  groupings: readonly Grouping[],
  design: Design,
  evidence: Evidence,
  standard: Standard,
): Breakdown[] {
  const conditions = [...evidence.tallies.values()].map(({ condition }) => condition);
  const declared = design.declared.filter(({ table }) => table !== "equalCost" && table !== "interactions");
  const tests = (declared.length > 0 ? declared : design.pairs).filter(({ obstacle }) => !obstacle);
  const levels = conditions.filter(({ sameAs }) => !sameAs).map(levelOf);
  return groupings.map((grouping) => {
    const named = grouping.attributes.map((name) => name.toLowerCase());
    const factors = [...factorsOf(conditions).keys()].filter((factor) => named.includes(factor.toLowerCase()));
    const own = pooled(tests, factors);
    const parts = Array.from(grouping.subgroups(), (subgroup, at) => ({
      rows: levelRows(subgroup, grouping, factors.length > 0, evidence),
      within: own.flatMap((test) => measured(test, subgroup, grouping, evidence, false)),
      // Two levels have one difference.
      between: (at === 0 && grouping.levels.length <= 2 ? [] : [...own, ...levels]).flatMap((test) =>
        measured(test, subgroup, grouping, evidence, true),
      ),
    }));
    const [within, between] = (["within", "between"] as const).map((kind) =>
      judge(
        parts.flatMap((part) => part[kind]),
        standard,
        true,
      ),
    );
    return { by: grouping.attributes.join("/"), rows: parts.flatMap(({ rows }) => rows), within, between };
  });
}
