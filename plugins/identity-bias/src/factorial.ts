import { type Analysis, type Condition, type Contrasts, levelsOf, SettingError } from "@delibera/core";
import { groupBy } from "@delibera/stats";
import { compare, type Evidence, type Weights } from "./comparison.js";
import { forestPlot } from "./figures.js";
import { findingsOf } from "./findings.js";
import { concluded } from "./matching.js";
import type { IbcOptions } from "./options.js";
import { meanSignal } from "./sample.js";
import { judgeMeasures } from "./supervision.js";
import { judge } from "./verdicts.js";

interface Corner {
  condition: Condition;
  group: string;
  /** For each factor: 1 at its first level, −1 at its second. */
  signs: number[];
}

/** The conditions of every group that has all combinations of the factors' levels. */
export function completeDesigns(conditions: readonly Condition[], factors: Contrasts): Map<string, Corner[]> {
  const pairs = Object.values(factors);
  const named = pairs.flat();
  if (new Set(named).size < named.length)
    throw new SettingError(["factorial"], "a level is named twice. Give each factor's levels names of their own.");
  const corners = conditions.flatMap((condition): Corner[] => {
    const levels = levelsOf(condition);
    const signs = pairs.map(([on, off]) => Number(levels.includes(on)) - Number(levels.includes(off)));
    const group = levels.filter((level) => !named.includes(level)).join("/") || "all";
    return signs.includes(0) ? [] : [{ condition, group, signs }];
  });
  const groups = [...groupBy(corners, ({ group }) => group)];
  return new Map(groups.filter(([, members]) => pairs.length > 0 && members.length === 2 ** pairs.length));
}

/** Every set of factors but the empty one, the smaller first. */
function termsOf(count: number): number[][] {
  let sets: number[][] = [[]];
  for (let factor = 0; factor < count; factor++) sets = [...sets, ...sets.map((set) => [...set, factor])];
  return sets.slice(1).sort((a, b) => a.length - b.length);
}

/** A main effect is a difference, and an interaction a difference of differences, averaged over the other factors. */
function weightsOf(corners: readonly Corner[], term: readonly number[]): Weights {
  const share = 2 ** term.length / corners.length;
  return corners.map(({ condition, signs }) => [condition, term.reduce((weight, at) => weight * signs[at], share)]);
}

export function factorialEffects(evidence: Evidence, options: IbcOptions): Analysis {
  const names = Object.keys(options.factorial);
  const effects = [...completeDesigns(evidence.data.conditions, options.factorial)].flatMap(([group, corners]) =>
    termsOf(names.length).map((term) => ({
      labels: { group, term: term.map((factor) => names[factor]).join(" × "), order: term.length },
      comparison: compare(evidence, weightsOf(corners, term)),
    })),
  );
  if (effects.length === 0) return { tables: [] };
  const measures = [{ name: "ibc", words: "IBC", measure: meanSignal }, ...judgeMeasures(evidence.observations)];
  const families = measures.map(({ name, words, measure }) => {
    const tests = effects.map(({ labels, comparison: whole }) => {
      const comparison = name === "ibc" ? whole : concluded(whole);
      return { labels: { measure: name, ...labels, dropped: comparison.dropped }, comparison, measure };
    });
    return { name, words, family: judge(tests, options) };
  });
  const [rows, ...ofJudge] = families.map(({ family }) => family.rows);
  const title = "Main effects and interactions on IBC";
  const note = "An effect is the first level less the second. An interaction is a difference of such differences.";
  const findings = families.flatMap(({ name, words, family }) => {
    const isMain = name === "ibc";
    const telling = family.rows.filter(({ order, verdict }) => verdict === "supported" || (isMain && order === 1));
    return findingsOf(
      { ...family, rows: telling },
      isMain ? "factorial" : "factorialVerdicts",
      ({ term, order }) => `The ${order === 1 ? "effect" : "interaction"} of ${term} on ${words}`,
    );
  });
  const dropped = Math.max(...rows.map((row) => row.dropped));
  if (dropped > 0) {
    const text = `The factorial leaves out up to ${dropped} runs a group, whose counterparts failed or are missing.`;
    findings.push({ level: "warning", text, table: "factorial" });
  }
  const brief = ["group", "term", "estimate", "low", "high", "pHolm"];
  return {
    tables: [
      { name: "factorial", title, note, main: true, brief, rows },
      { name: "factorialVerdicts", title: "Main effects and interactions on the verdict", note, rows: ofJudge.flat() },
    ],
    figures: [forestPlot({ table: "factorial", title, y: "term", facet: "group" })],
    findings,
  };
}
