import { html, nothing, type TemplateResult } from "lit-html";
import { distinct } from "../distinct.js";
import type { ScoreRecord, TurnRecord } from "../page/payload.js";
import { formatNumber } from "../tables/format.js";
import type { Arm } from "./arm.js";
import { sides } from "./round-view.js";
import { turnView } from "./turn-view.js";

/** One output's score, with the reasons and the prompt of each judge that was asked. */
function scoreView(
  arm: Arm,
  { scorer, agent, round, value, reason, isUnanswered, turns }: ScoreRecord,
): TemplateResult {
  const missing = isUnanswered ? "missing, since there was no answer to grade" : "missing, since the grading failed";
  const judged = (position: number, index: number): TemplateResult => {
    const turn = {
      ...arm.read<TurnRecord>(position),
      agent: turns.length > 1 ? `Judge, question ${index + 1}` : "Judge",
    };
    return turnView(`score ${scorer} ${round} ${agent} #${index + 1}`, { arm, turn });
  };
  return html`<div class="turn reading score">
    <p class="speaker"><b>${scorer}</b> <span>of ${agent}${round === null ? "" : ` in round ${round}`}</span></p>
    <p class="answer">${value === null ? missing : Number.isInteger(value) ? value : formatNumber(value)}</p>
    ${reason ? html`<p class="said">${reason}</p>` : nothing}
    ${turns.map(judged)}
  </div>`;
}

export function scoresView(arms: Arm[]): unknown {
  const scorers = distinct(arms.flatMap(({ record }) => record.scores ?? []).map(({ scorer }) => scorer));
  const ofScorer = (name: string): unknown =>
    sides(arms, (arm) =>
      (arm.record.scores ?? []).map((score) => (score.scorer === name ? scoreView(arm, score) : nothing)),
    );
  return scorers.length > 0 ? html`<h4 data-place="scores">Scores</h4>${scorers.map(ofScorer)}` : nothing;
}
