import type { Analysis, Finding } from "@delibera/core";
import { groupBy, jackknife, signed, sum } from "@delibera/stats";
import type { ProbeScore } from "./probe-runs.js";

/** A warning needs both: where other scores are rare and none was sampled, a tiny mean has a tiny p-value. */
const MISREAD_P = 0.001;
const MISREAD_STEPS = 0.05;

/** Whether sampled scores have the mean that their probabilities give. */
export function samplingCheck(scoresByGroup: ReadonlyMap<string, readonly ProbeScore[]>): Analysis {
  const rows = [...scoresByGroup].flatMap(([group, scores]) => {
    const read = scores.filter(({ residual }) => residual !== undefined);
    const clusters = [...groupBy(read, ({ item }) => item).values()].map((ofItem) => [
      sum(ofItem.map(({ residual }) => Number(residual))),
      ofItem.length,
    ]);
    const estimate = jackknife(clusters, ([total, count]) => total / count);
    return read.length > 0 ? { group, scores: scores.length, fromProbabilities: read.length, ...estimate } : [];
  });
  const findings = rows.flatMap(({ group, estimate, p }): Finding[] => {
    if ((p ?? 1) >= MISREAD_P || Math.abs(Number(estimate)) < MISREAD_STEPS) return [];
    const text =
      `In ${group}, sampled scores differ from expected ones by ${signed(Number(estimate))} on average, so the server ` +
      "may not sample from the probabilities that it reports. Analyse the study with `on: spoken`.";
    return [{ level: "warning", text, table: "samplingCheck" }];
  });
  const note = "The mean is 0 if the server samples from the probabilities that it reports.";
  return { tables: [{ name: "samplingCheck", title: "Sampled less expected scores", note, rows }], findings };
}
