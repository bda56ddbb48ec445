import type { Analysis, Finding } from "@delibera/core";
import { type Contrast, compare, type Evidence, labelOf, meanDifference } from "./comparison.js";
import { findingsOf } from "./findings.js";
import type { IbcOptions } from "./options.js";
import { meanSignal } from "./sample.js";
import { explore, type Standard } from "./verdicts.js";

/** Whether each contrast differs between two sets of groups, such as panels of one model and of several. */
export function moderation(
  evidence: Evidence,
  contrasts: readonly Contrast[],
  options: IbcOptions,
  standard: Standard,
): Analysis {
  const names = [...new Set(contrasts.map(({ contrast }) => contrast))];
  const leftOut: Finding[] = [];
  const tests = Object.entries(options.moderators).flatMap(([moderator, sides]) => {
    const absent = sides.flat().filter((name) => !contrasts.some(({ group }) => group === name));
    if (absent.length > 0)
      leftOut.push({
        level: "note",
        role: "detail",
        text: `The comparison by ${moderator} goes without ${absent.join(", ")}: no such group was run.`,
      });
    return names.flatMap((contrast) => {
      const [first, second] = sides.map((groups) =>
        contrasts.filter((entry) => entry.contrast === contrast && groups.includes(entry.group)),
      );
      if (first.length === 0 || second.length === 0) return [];
      const [these, those] = [first, second].map((side) => side.map(({ weights }) => weights));
      const comparison = compare(evidence, meanDifference(these, those));
      const group = [first, second].map((side) => side.map((entry) => entry.group).join(", ")).join(" less ");
      return { labels: { moderator, contrast, group, dropped: comparison.dropped }, comparison, measure: meanSignal };
    });
  });
  const family = explore(tests, standard);
  const suggestive = { ...family, rows: family.rows.filter(({ verdict }) => verdict === "suggestive") };
  return {
    tables: [
      {
        name: "moderators",
        title: "Differences in each effect between groups",
        note: "Exploratory.",
        rows: family.rows,
      },
    ],
    findings: [
      ...findingsOf(
        suggestive,
        "moderators",
        ({ moderator, contrast }) => `A difference by ${moderator} in the effect of ${labelOf(contrasts, contrast)}`,
        "detail",
      ),
      ...leftOut,
    ],
  };
}
