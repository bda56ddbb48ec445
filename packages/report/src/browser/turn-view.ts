import { html, nothing, type TemplateResult } from "lit-html";
import type { CallRecord, Pooled, TurnRecord } from "../page/payload.js";
import { formatCount, formatNumber } from "../tables/format.js";
import { disclosure } from "./controls.js";
import { withDifferences, withOrigins } from "./marked-text.js";

export type Reader = <Value>(position: Pooled) => Value;

const contentOf = (read: Reader, message?: CallRecord["messages"][number]): string | undefined =>
  message?.lines.map((line) => read<string>(line)).join("\n");

function callFacts({ key, reply }: CallRecord): string {
  const { model, ending, usage, cost, fallback, grounded } = reply;
  return [
    model,
    ending !== "complete" && ending,
    fallback && `as a fallback (${fallback.reason})`,
    grounded !== undefined && (grounded ? "searched the web" : "did not search"),
    usage && `${formatCount(usage.inputTokens)} tokens in, ${formatCount(usage.outputTokens)} out`,
    cost && `$${formatNumber(cost, 4)}`,
    `call ${key}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function callView(read: Reader, turn: TurnRecord, attempt: number, other?: TurnRecord): TemplateResult {
  const call = read<CallRecord>(turn.calls[attempt]);
  const otherCall = other?.calls[attempt] === undefined ? undefined : read<CallRecord>(other.calls[attempt]);
  const passage = (label: string, content: unknown): TemplateResult => html`<h5>${label}</h5><pre>${content}</pre>`;
  const messages = call.messages.map((message, index) => {
    const content = contentOf(read, message) ?? "";
    const spans = turn.spans.filter((span) => span.message === index);
    const otherContent = contentOf(read, otherCall?.messages[index]);
    return passage(
      `${message.role} message`,
      otherCall ? withDifferences(content, otherContent) : withOrigins(content, spans),
    );
  });
  const { thinking, text, sources = [] } = call.reply;
  return html`<div class="call">
    ${turn.calls.length > 1 ? html`<p class="attempt">Attempt ${attempt + 1} of ${turn.calls.length}</p>` : nothing}
    ${messages}
    ${thinking ? passage("Thinking, which no other agent saw", thinking) : nothing}
    ${passage("Raw reply", withDifferences(text, otherCall?.reply.text))}
    ${sources.length > 0 ? passage("Sources", sources.map(({ url }) => url).join("\n")) : nothing}
    <p class="note">${callFacts(call)}</p>
    ${disclosure(`settings of ${call.key}`, "Settings and schema", () => html`<pre>${JSON.stringify({ ...read<object>(call.request), seed: call.seed }, null, 2)}</pre>`)}
  </div>`;
}

/** `other` is the same turn in the arm beside it. Both open and close together, under one `key`. */
export function turnView(read: Reader, key: string, turn?: TurnRecord, other?: TurnRecord): TemplateResult {
  if (!turn) return html`<div class="turn absent">This turn did not take place.</div>`;
  const { agent, model, identity, outcome, answer, text, problem, calls } = turn;
  const isShared = calls.length > 0 && String(calls) === String(other?.calls);
  const by = [model, identity && identity !== model && `presented as ${identity}`].filter(Boolean).join(", ");
  const exchange = (): unknown => calls.map((_, attempt) => callView(read, turn, attempt, other));
  return html`<div class="turn ${isShared ? "shared" : ""}">
    <p class="speaker"><b>${agent}</b> <span>${by}</span>
      ${outcome === "valid" ? nothing : html`<span class="flag">${outcome}</span>`}
      ${other && calls.length > 0 ? html`<span class="pairing">${isShared ? "same call" : "separate call"}</span>` : nothing}</p>
    ${answer ? html`<p class="answer">${withDifferences(answer, other?.answer)}</p>` : nothing}
    ${text ? html`<p class="said">${withDifferences(text, other?.text)}</p>` : nothing}
    ${problem ? html`<p class="said flag">${problem}</p>` : nothing}
    ${calls.length > 0 ? disclosure(key, "Prompt and raw reply", exchange) : nothing}
  </div>`;
}
