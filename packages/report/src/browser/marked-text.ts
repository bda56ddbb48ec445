import type { Span } from "@delibera/core";
import { diffArrays, diffLines } from "diff";
import { html } from "lit-html";

/** Texts further apart than this many words are compared by the line. */
const MOST_EDITS = 600;

/** A signed number or a hyphenated name is one word, so that it is marked whole. */
const wordsOf = (text: string): string[] => text.match(/-?[\p{L}\p{N}]+(?:[-.][\p{L}\p{N}]+)*|[\s\S]/gu) ?? [];

/** `text`, with whatever `other` does not have marked. */
export function withDifferences(text: string, other: string | undefined): unknown {
  if (other === undefined || other === text) return text;
  const byWord = diffArrays(wordsOf(other), wordsOf(text), { maxEditLength: MOST_EDITS });
  const changes = byWord?.map((change) => ({ ...change, value: change.value.join("") })) ?? diffLines(other, text);
  return changes
    .filter(({ removed }) => !removed)
    .map(({ added, value }) => (added ? html`<mark>${value}</mark>` : value));
}

/** A prompt's message, with each stretch that another node said set off and named after its channel. */
export function withOrigins(content: string, spans: readonly Span[]): unknown[] {
  const parts: unknown[] = [];
  let position = 0;
  for (const { start, end, from } of spans) {
    if (!from) continue;
    const origin = `${from.channel} channel, from ${from.sender}`;
    parts.push(
      content.slice(position, start),
      html`<span class="heard" data-origin=${origin}>${content.slice(start, end)}</span>`,
    );
    position = end;
  }
  return [...parts, content.slice(position)];
}

/** An analyzer's prose, with true minus signs and quotation marks. Statistics are set back, so the claim reads first. */
export function typeset(text = ""): unknown[] {
  return text
    .replace(/(?<=^|[\s([])-(?=\d)/g, "−")
    .replace(/"([^"]*)"/g, "“$1”")
    .split(/(\((?:\d+% |Holm |p [<=])[^()]*\)|`[^`]+`)/)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      return part.startsWith("`")
        ? html`<code>${part.slice(1, -1)}</code>`
        : html`<span class="statistics">${part}</span>`;
    });
}
