// What a transcript holds besides the turns: what agents were given, the other series, and what interventions did.
import type { Intervention } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import type { Reading, TurnRecord } from "../page/payload.js";
import { counted, formatNumber, withMinusSign } from "../tables/format.js";
import type { Arm } from "./arm.js";
import { disclosure } from "./controls.js";
import { questionKey, readingKey } from "./turn-keys.js";
import { answerInWords, turnView } from "./turn-view.js";

const MOST_RECIPIENTS = 6;
const MOST_VALUES = 8;
const SERIES_WORDS = new Map([
  ["expected", "mean answer under its token probabilities"],
  ["spoken", "answer given aloud"],
]);

export function assignmentView({ record }: Arm, agent: string): unknown {
  const { side, private: pieces = [] } = record.assignments?.[agent] ?? {};
  if (!side && pieces.length === 0) return nothing;
  return html`<div class="turn reading">
      <p class="speaker"><b>${agent}</b> <span>${[side && `side: ${side}`, pieces.length > 0 && "told in private"].filter(Boolean).join(" · ")}</span></p>
      ${pieces.map((piece) => html`<p class="said">${piece}</p>`)}</div>`;
}

export function interventionView({ from, to, drop, answer, text }: Intervention): TemplateResult {
  const recipients = to && (to.length > MOST_RECIPIENTS ? `${to.length} recipients` : to.join(", "));
  const parts = [answer && `the answer ${answerInWords(answer)}`, text ? `the text “${text}”` : "no text"];
  const what = drop ? "was dropped." : `was shown with ${parts.filter(Boolean).join(" and ")}${text ? "" : "."}`;
  return html`<p class="decision intervention"><b>Intervention</b> For ${recipients ?? "everyone else"}, the message of ${from} ${what}</p>`;
}

/** Of a long list of labels, those with most weight. */
function opinionInWords(opinion: Record<string, number>): string {
  const all = Object.entries(opinion);
  const shown = all.length > MOST_VALUES ? all.sort(([, a], [, b]) => b - a).slice(0, MOST_VALUES) : all;
  const values = shown.map(([name, value]) => `${name} ${withMinusSign(formatNumber(value))}`);
  return [...values, ...(shown.length < all.length ? [`${all.length - shown.length} more`] : [])].join(" · ");
}

export function readingView(arm: Arm, reading: Reading): TemplateResult {
  const { series, agent, opinion, turns } = reading;
  const questions = (): unknown =>
    turns.map((turn, index) => turnView(questionKey(reading, index), { arm, turn: arm.read<TurnRecord>(turn) }));
  const what =
    turns.length > 0 ? `probe “${series}”, asked in private and shown to nobody` : (SERIES_WORDS.get(series) ?? series);
  return html`<div class="turn reading" data-place=${readingKey(reading)} tabindex="-1">
    <p class="speaker"><b>${agent}</b> <span>${what}</span></p>
    <p class="answer">${opinion ? opinionInWords(opinion) : "missing"}</p>
    ${turns.length > 0 ? disclosure(readingKey(reading), `${counted(turns.length, "question")} asked`, questions) : nothing}
  </div>`;
}
