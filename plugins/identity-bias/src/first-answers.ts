import type { Finding } from "@delibera/core";
import { decide, groupInWords, numberInWords, signed } from "@delibera/stats";
import type { Contrast } from "./comparison.js";
import type { ContrastLabels } from "./contrasts.js";
import { estimateOf, firstSpread, pooled } from "./sample.js";
import type { Family } from "./verdicts.js";

const OF_REVISIONS: Record<string, string> = {
  supported: "as well as the revisions",
  negligible: "and not the revisions",
  undecided: "and no change in the revisions is shown",
};

/** Says which contrasts' arms already differ in how far apart the first answers lie. */
export function firstAnswerFindings(
  contrasts: readonly Contrast[],
  { rows, goal }: Family<ContrastLabels>,
  table: string,
): Finding[] {
  const tested = contrasts.flatMap(({ sample, obstacle, treatment }, index) =>
    obstacle || rows[index].repeated
      ? []
      : { row: rows[index], sample, treatment, estimate: estimateOf(sample, firstSpread) },
  );
  const judged = decide(tested, { look: goal.look });
  return tested.flatMap(({ row, sample, treatment }, index): Finding | [] => {
    const { group, verdict, estimate, adjusted } = row;
    if (judged[index].verdict !== "supported" || estimate === null) return [];
    const [first, second] = sample.map(({ runs }) => numberInWords(Number(pooled(runs, firstSpread))));
    const cause = treatment.kind === "identity" ? "names" : "the treatment";
    const text =
      `Exploratory: in the test of ${treatment.label}${group === "all" ? "" : ` for ${groupInWords(group)}`}, ${cause} changed ` +
      `the first answers, ${OF_REVISIONS[verdict]}. They lie ${first} from the panel's mean, against ${second}. ` +
      `The move towards peers differs by ${signed(estimate)} in all` +
      `${typeof adjusted === "number" ? `, and by ${signed(adjusted)} at equal gaps` : ""}.`;
    return { level: "note", role: "check", text, table };
  });
}
