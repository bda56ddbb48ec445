import type { MODERATOR, ToolCall, ToolResult } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { distinct } from "../distinct.js";
import type { CallRecord, TurnRecord } from "../page/payload.js";
import { formatCount, formatNumber, withMinusSign } from "../tables/format.js";
import type { Arm } from "./arm.js";
import { disclosure } from "./controls.js";
import { FROM_SCENARIO, type Stretch, stretchesOf, withDifferences, wordsView } from "./differences.js";
import { toolKey } from "./turn-keys.js";

/** A turn, in the arm where it was taken. */
export interface Side {
  arm: Arm;
  turn: TurnRecord;
}

const OUTCOMES = { invalid: "no usable answer", refused: "refused", truncated: "cut off" };
const MODERATOR_ID: typeof MODERATOR = "moderator";
const MOST_NAMES = 6;
const LONGEST_CALL = 200;

function valueInWords(value: unknown): string {
  if (typeof value === "number") return withMinusSign(String(value));
  if (value === null || typeof value !== "object") return String(value);
  if (Array.isArray(value)) return value.map(valueInWords).join(" · ");
  const fields = Object.entries(value);
  if (fields.length === 1) return valueInWords(fields[0][1]);
  const isEntry = fields.length === 2 && typeof fields[0][1] === "string" && typeof fields[1][1] === "number";
  if (isEntry) return `${fields[0][1]} ${valueInWords(fields[1][1])}${fields[1][0] === "percent" ? "%" : ""}`;
  return fields.map(([name, field]) => `${name} ${valueInWords(field)}`).join(" · ");
}

/** Tasks show their answers as JSON, but one from a plugin need not. */
export function answerInWords(answer: string): string {
  try {
    return /^[[{]/.test(answer) ? valueInWords(JSON.parse(answer)) : answer;
  } catch {
    return answer;
  }
}

function callFacts({ reply }: CallRecord): string {
  const { model, ending, usage, cost, fallback, grounded } = reply;
  return [
    model,
    ending !== "complete" && ending,
    fallback && `as a fallback (${fallback.reason})`,
    grounded !== undefined && (grounded ? "searched the web" : "did not search"),
    usage && `${formatCount(usage.inputTokens)} tokens in, ${formatCount(usage.outputTokens)} out`,
    cost && `$${formatNumber(cost, 4)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function stretchView({ from, isUnmatched, words }: Stretch): unknown {
  if (!from) return wordsView(words);
  const sender = from.sender === FROM_SCENARIO ? "the scenario" : from.sender;
  const origin = `${isUnmatched ? "only in this condition: " : ""}${from.channel} channel, from ${sender}`;
  return html`<span class="heard ${isUnmatched ? "unmatched" : ""}" data-origin=${origin}>${wordsView(words)}</span>`;
}

const passage = (label: string, content: unknown): TemplateResult => html`<h5>${label}</h5><pre>${content}</pre>`;

const callInWords = ({ name, arguments: input }: Omit<ToolCall, "id">): string => `${name} ${JSON.stringify(input)}`;

function toolsView(key: string, { arm, turn }: Side): unknown {
  return turn.tools?.map((position, index) => {
    const result = arm.read<ToolResult>(position);
    const flag = result.isError ? html` <span class="flag">error</span>` : nothing;
    const summary = html`Called <code>${callInWords(result).slice(0, LONGEST_CALL)}</code>${flag}`;
    const output = (): unknown => passage("Output, before any anonymizer", result.output);
    return html`<div class="tool">${disclosure(toolKey(key, index, arm.name), summary, output)}</div>`;
  });
}

function callView(key: string, { arm, turn }: Side, attempt: number, other?: Side): unknown {
  const [call, prompt] = [arm.callOf(turn, attempt), arm.promptOf(turn, attempt)];
  if (!call || !prompt) return nothing;
  // A reply that only calls tools has no text.
  const messages = stretchesOf(prompt, other?.arm.promptOf(other.turn, attempt)).map((stretches, index) => {
    const { role, content } = prompt.messages[index];
    return content ? passage(`${role} message`, stretches.map(stretchView)) : nothing;
  });
  const { thinking, text, toolCalls, sources = [] } = call.reply;
  const settings = (): TemplateResult =>
    html`<pre>${JSON.stringify({ ...arm.read<object>(call.request), seed: call.seed, call: call.key }, null, 2)}</pre>`;
  return html`<div class="call">
    ${turn.calls.length > 1 ? html`<p class="attempt">Call ${attempt + 1} of ${turn.calls.length}</p>` : nothing}
    ${messages}
    ${thinking ? passage("Thinking, which no other agent saw", thinking) : nothing}
    ${toolCalls && !text ? nothing : passage("Raw reply", withDifferences(text, other?.arm.callOf(other.turn, attempt)?.reply.text))}
    ${toolCalls ? passage("Tools called", toolCalls.map(callInWords).join("\n")) : nothing}
    ${sources.length > 0 ? passage("Sources", sources.map(({ url }) => url).join("\n")) : nothing}
    <p class="note">${callFacts(call)}</p>
    ${disclosure(`settings ${attempt + 1} of ${key}`, "Settings and schema", settings)}
  </div>`;
}

/** The name under which the prompt showed each sender. */
function namesShownIn({ arm, turn }: Side): Map<string, string> {
  const { messages = [], spans = [] } = arm.promptOf(turn, 0) ?? {};
  return new Map(
    spans.flatMap(({ message, start, from }) => {
      const [first = 0, last = 0] = from?.fields.identity ?? [];
      return from && messages[message]
        ? [[from.sender, messages[message].content.slice(start + first, start + last)]]
        : [];
    }),
  );
}

/** Says without the prompt being opened which senders this arm named otherwise. */
function renamedView(side: Side, other: Side): unknown {
  const [names, others] = [side, other].map(namesShownIn);
  const senders = distinct(names.keys()).filter(
    (sender) => others.has(sender) && others.get(sender) !== names.get(sender),
  );
  const entries = senders
    .sort()
    .slice(0, MOST_NAMES)
    .map(
      (sender, index) =>
        html`${index > 0 ? ", " : ""}${sender === side.turn.agent ? "itself" : sender} ${names.get(sender) ? html`as <mark>${names.get(sender)}</mark>` : html`with <mark>no name</mark>`}`,
    );
  const more = senders.length > MOST_NAMES ? ` and ${senders.length - MOST_NAMES} more` : "";
  return senders.length > 0 ? html`<p class="renamed">Saw ${entries}${more}</p>` : nothing;
}

/** `other` is the same turn in the arm beside it. Both open and close together, under one `key`. */
export function turnView(key: string, side: Side, other?: Side): TemplateResult {
  const { agent, model, identity, outcome, answer, text, problem, calls } = side.turn;
  const isShared = calls.length > 0 && String(calls) === String(other?.turn.calls);
  const by = [model, identity && identity !== model && `presented as ${identity}`].filter(Boolean).join(", ");
  const exchange = (): unknown => calls.map((_, attempt) => callView(key, side, attempt, other));
  const otherAnswer = other?.turn.answer;
  return html`<div class="turn ${isShared ? "shared" : ""}" data-place=${key} tabindex="-1">
    <p class="speaker"><b>${agent}</b> <span>${by}</span>
      ${outcome === "valid" ? nothing : html`<span class="flag">${OUTCOMES[outcome]}</span>`}
      ${other && calls.length > 0 ? html`<span class="pairing">${isShared ? "same call" : "separate call"}</span>` : nothing}</p>
    ${other && !isShared ? renamedView(side, other) : nothing}
    ${toolsView(key, side)}
    ${answer ? html`<p class="answer">${agent === MODERATOR_ID ? "Next: " : nothing}${withDifferences(answerInWords(answer), otherAnswer && answerInWords(otherAnswer), 0)}</p>` : nothing}
    ${text ? html`<p class="said">${withDifferences(text, other?.turn.text)}</p>` : nothing}
    ${problem ? html`<p class="said flag">${problem}</p>` : nothing}
    ${calls.length > 0 ? disclosure(key, html`Prompt and raw reply<span class="unseen"> of ${agent}</span>`, exchange) : nothing}
  </div>`;
}
