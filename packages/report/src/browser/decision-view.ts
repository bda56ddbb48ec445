// The supervisor's line after each round, and how a deliberation ended.
import type { Decision } from "@delibera/core";
import { capitalized } from "@delibera/stats";
import { html, nothing } from "lit-html";
import { distinct } from "../distinct.js";
import { formatNumber, inWords, withMinusSign } from "../tables/format.js";
import type { Arm } from "./arm.js";
import { withDifferences } from "./differences.js";

const LIST = new Intl.ListFormat("en");
const MEASURES = new Map([
  ["points", "votes or points for the leader"],
  ["tied", "answers in the lead"],
  ["change", "largest change of an answer"],
  ["variance", "variance of the answers"],
]);

function valuesInWords(facts: Record<string, string | number | undefined>): string {
  const shown = (value: string | number): string =>
    typeof value === "number" ? withMinusSign(String(Number(formatNumber(value)))) : value;
  return Object.entries(facts)
    .flatMap(([name, value]) =>
      value === undefined ? [] : `${MEASURES.get(name) ?? inWords(name)} ${shown(value)}`.trim(),
    )
    .join(", ");
}

/** Says who failed in the last round in which anyone was asked. An agent that had no turn there has not failed. */
function failureIn({ turns }: Arm): string | undefined {
  const all = [...turns.values()];
  const failed = all.filter(({ round, outcome }) => round === all.at(-1)?.round && outcome !== "valid");
  return failed.length > 0
    ? `${LIST.format(distinct(failed.map(({ agent }) => agent)))} gave no usable answer`
    : undefined;
}

function causeOfEnd(arm: Arm, { action, agreed, verdict }: Decision, round: number): string {
  if (action === "stop" && agreed) return "the panel agreed";
  if (action === "continue" || round === arm.lastAllowed) return "this was the last round allowed";
  return (!verdict && failureIn(arm)) || "the supervisor’s rule for stopping was met";
}

function decisionInWords(arm: Arm | undefined, round: number): string | undefined {
  const decision = arm?.record.decisions[round];
  if (!arm || !decision) return undefined;
  const { agreed, verdict: { label, grade, score, text } = {}, feedback } = decision;
  const isFinal = arm.record.status !== "failed" && round === arm.record.decisions.length - 1;
  const verdict = valuesInWords({ "": label, grade, score });
  if (!isFinal && agreed === undefined && !verdict && !text && !feedback) return undefined;
  const sentences = [
    agreed !== undefined && `The panel ${agreed ? "agrees" : "does not agree"}.`,
    isFinal ? `The deliberation ended, because ${causeOfEnd(arm, decision, round)}.` : "Another round follows.",
    verdict ? `${isFinal ? "Verdict" : "So far"}: ${verdict}.` : isFinal && !text && "There is no verdict.",
  ];
  return [sentences.filter(Boolean).join(" "), text, feedback && `To the panel: ${feedback}`]
    .filter(Boolean)
    .join("\n");
}

export function decisionView(arm: Arm, round: number, other?: Arm): unknown {
  const words = decisionInWords(arm, round);
  if (!words) return nothing;
  const measured = valuesInWords(arm.record.decisions[round].measures ?? {});
  const measures = measured ? html` <span class="statistics">(${capitalized(measured)}.)</span>` : nothing;
  return html`<p class="decision"><b>Supervisor</b> ${withDifferences(words, decisionInWords(other, round))}${measures}</p>`;
}

/** For a deliberation that ended before its time, with no decision to say so. */
export function endingView(arm: Arm): unknown {
  const { status } = arm.record;
  if (status !== "failed" && status !== "skipped") return nothing;
  const words =
    status === "failed"
      ? `The deliberation failed, because ${failureIn(arm) ?? "a round had no usable answer"}.`
      : `The deliberation never began, because ${[...arm.turns.values()].at(-1)?.agent ?? "a step"} turned the item away.`;
  return html`<p class="decision"><b>End</b> ${words}</p>`;
}
