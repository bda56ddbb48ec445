import type { Span } from "@delibera/core";
import { diffLines, diffWordsWithSpace } from "diff";
import { html } from "lit-html";

/** Texts further apart than this many words are compared by the line. */
const MOST_EDITS = 600;

/** `text`, with whatever `other` does not have marked. */
export function withDifferences(text: string, other: string | undefined): unknown {
  if (other === undefined || other === text) return text;
  const changes = diffWordsWithSpace(other, text, { maxEditLength: MOST_EDITS }) ?? diffLines(other, text);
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
