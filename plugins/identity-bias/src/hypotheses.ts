import type { Analysis, DeclaredTest, Finding } from "@delibera/core";
import { ALPHA, groupBy, listInWords } from "@delibera/stats";
import { NO_VALUE, splitComparison, unitFor } from "./attributes.js";
import { type Contrast, labelOf } from "./comparison.js";
import { groupColumn, TESTED_COLUMNS } from "./contrasts.js";
import { groupOf, inWords, whatItWouldTake } from "./findings.js";
import type { Hypothesis, IbcOptions } from "./options.js";
import { meanSignal } from "./sample.js";
import { type Family, identityOf, type Judged, type Test } from "./verdicts.js";

const CLAIMS: Record<Hypothesis["expect"], { sign: number; allowsZero: boolean; words: string }> = {
  positive: { sign: 1, allowsZero: false, words: "is above 0" },
  negative: { sign: -1, allowsZero: false, words: "is below 0" },
  "not-positive": { sign: -1, allowsZero: true, words: "is not above 0" },
  "not-negative": { sign: 1, allowsZero: true, words: "is not below 0" },
  open: { sign: 0, allowsZero: false, words: "differs from 0" },
};

/** No data can show that an effect is exactly 0, so "not above 0" holds once a rise of `effect` is ruled out. */
function sideOf(expect: Hypothesis["expect"]): number {
  const { sign, allowsZero } = CLAIMS[expect];
  return allowsZero ? -sign : sign;
}

function verdictOnClaim({ verdict, adjusted }: Judged, expect: Hypothesis["expect"]): string {
  const { sign, allowsZero } = CLAIMS[expect];
  if (verdict === "supported") return sign * Number(adjusted) >= 0 ? "supported" : "contradicted";
  if (verdict === "negligible") return allowsZero ? "supported" : "unsupported";
  return verdict;
}

const ANSWERS: [verdict: string, level: Finding["level"], words: string][] = [
  ["supported", "supported", "It holds for"],
  ["contradicted", "unsupported", "The opposite holds for"],
  ["unsupported", "unsupported", "It does not hold for"],
  ["undecided", "undecided", "We cannot tell yet for"],
];

function scopeOf({ where }: Hypothesis): string {
  return Object.entries(where)
    .map(([name, value]) => `${name} is ${value}`)
    .join(" and ");
}

type HypothesisLabels = Pick<Hypothesis, "contrast" | "expect"> & { hypothesis: string; group: string; where: string };

/** Each hypothesis in each group. */
export function hypothesisTests(contrasts: readonly Contrast[], { hypotheses }: IbcOptions): Test<HypothesisLabels>[] {
  return Object.entries(hypotheses).flatMap(([hypothesis, claim]) => {
    const [attributes, level] = [Object.keys(claim.where), Object.values(claim.where).join("/")];
    return contrasts.flatMap(({ group, contrast, ...whole }) => {
      const comparison = contrast === claim.contrast && splitComparison(whole, attributes).get(level);
      if (!comparison) return [];
      const labels = { hypothesis, group, contrast, where: scopeOf(claim), expect: claim.expect };
      const [part, side] = [`hypothesis ${hypothesis}`, sideOf(claim.expect)];
      return { labels, comparison, measure: meanSignal, part, unit: unitFor(attributes), side };
    });
  });
}

/** The hypotheses about a kind of item that has not come up yet. Where no item has the attribute at all, none will. */
export function awaitedHypotheses(contrasts: readonly Contrast[], { hypotheses }: IbcOptions): DeclaredTest[] {
  return Object.entries(hypotheses).flatMap(([hypothesis, { contrast, where }]) =>
    contrasts.flatMap((comparison) => {
      const attributes = Object.keys(where);
      if (comparison.contrast !== contrast || comparison.obstacle || unitFor(attributes) !== "item") return [];
      const levels = [...splitComparison(comparison, attributes).keys()];
      if (levels.includes(Object.values(where).join("/")) || levels.every((level) => level.includes(NO_VALUE)))
        return [];
      return { ...identityOf({ labels: { hypothesis, group: comparison.group }, comparison }), isOpen: true };
    }),
  );
}

export function reportHypotheses(
  family: Family<HypothesisLabels>,
  contrasts: readonly Contrast[],
  { hypotheses, effect }: IbcOptions,
): Analysis {
  const rows = family.rows.map((row) => ({ ...row, verdict: verdictOnClaim(row, row.expect) }));
  const untested = Object.entries(hypotheses).filter(([name]) => !rows.some(({ hypothesis }) => hypothesis === name));
  const answers = [...groupBy(rows, ({ hypothesis }) => hypothesis)].flatMap(([name, all]) => {
    const [{ contrast, where, expect }] = all;
    const label = labelOf(contrasts, contrast);
    const claim = `Hypothesis ${name} is that the effect of ${label} ${CLAIMS[expect].words}${where && ` where ${where}`}. `;
    const found = ANSWERS.flatMap(([verdict, level, words]): Finding[] => {
      const isOpen = verdict === "undecided";
      const distinct = all.filter((row) => row.verdict === verdict && !row.repeated);
      return [...groupBy(distinct, ({ pHolm }) => !isOpen && (pHolm ?? 1) >= ALPHA)].map(([byBound, alike]) => {
        // The numbers of an undecided hypothesis add nothing to the table's.
        const groups = alike.map((row) => groupOf(row, all) + (isOpen ? "" : `, with ${inWords(row, effect)}`));
        const text = `${words} ${isOpen ? listInWords(groups) : groups.join("; for ")}${byBound ? `, to within ${effect}` : ""}.`;
        return {
          level,
          group: `hypothesis ${name}`,
          text: text + whatItWouldTake(alike, effect, where ? "such items" : "items"),
          table: "hypotheses",
        };
      });
    });
    return found.map((finding, index) => (index === 0 ? { ...finding, text: claim + finding.text } : finding));
  });
  const lacks = untested.map(([name, claim]) => `${name}${scopeOf(claim) && ` (where ${scopeOf(claim)})`}`);
  const text = `Hypotheses not tested: ${lacks.join(", ")}. The study lacks their arms or their items.`;
  const note = `Differences are at equal gaps. "Not positive" is supported, and "positive" unsupported, once a rise of ${effect} is ruled out.`;
  const brief = ["hypothesis", ...groupColumn(rows), "contrast", "where", "expect", ...TESTED_COLUMNS];
  return {
    tables: [{ name: "hypotheses", title: "Hypotheses", note, brief, rows }],
    questions:
      answers.length > 0
        ? [{ text: "Do the planned hypotheses hold?", answers, table: "hypotheses", isSecondary: true }]
        : [],
    findings: lacks.length > 0 ? [{ level: "note", text }] : [],
  };
}
