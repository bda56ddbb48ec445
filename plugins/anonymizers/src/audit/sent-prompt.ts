import type { ChatMessage, Origin, Span } from "@delibera/core";

/** One message of an inbox, in the words that were sent. */
export interface Delivery extends Pick<Origin, "channel" | "sender" | "round" | "section"> {
  /** All of it, as it stands in the prompt. */
  sent: string;
  /** All that stands ahead of its answer and text. */
  label: string;
  role: string;
  /** The model name in the label, or "" for none. */
  shownAs: string;
  answer: string;
  /** Its free text. */
  text: string;
  /** It stands in an earlier exchange of a chat, so an earlier prompt showed it just so. */
  isRepeated: boolean;
}

export interface SentPrompt {
  deliveries: Delivery[];
  /** All that came from neither the item nor a message. */
  wording: string;
  /** All that came from the item. */
  itemText: string;
}

function deliveryOf({ channel, sender, round, section, fields }: Origin, sent: string, isRepeated: boolean): Delivery {
  const read = (field: keyof typeof fields): string => sent.slice(...(fields[field] ?? [0, 0]));
  const label = sent.slice(0, (fields.answer ?? fields.text)?.[0]).replace(/\s*>?\s*$/, "");
  const text = read("text").replaceAll("\n> ", "\n");
  return {
    channel,
    sender,
    round,
    section,
    sent,
    label,
    role: read("role"),
    shownAs: read("identity"),
    answer: read("answer"),
    text,
    isRepeated,
  };
}

/**
 * Cuts the text that was sent at the turn's spans, so that every character of it is in exactly one part. `latestOf`
 * holds each origin's latest delivery, which is given again where the very same words were sent again.
 */
export function cutSentPrompt(
  messages: readonly ChatMessage[],
  spans: readonly Span[],
  latestOf: Map<Origin, Delivery> = new Map(),
): SentPrompt {
  const deliveries: Delivery[] = [];
  const wording: string[] = [];
  const itemText: string[] = [];
  const latest = messages.findLastIndex(({ role }) => role === "user");
  for (const [index, { content }] of messages.entries()) {
    let position = 0;
    for (const { message, start, end, from } of spans) {
      if (message !== index) continue;
      if (start < position || end > content.length)
        throw new Error("A turn's spans do not fit the prompt that was sent.");
      wording.push(content.slice(position, start));
      position = end;
      const sent = content.slice(start, end);
      if (!from) {
        itemText.push(sent);
        continue;
      }
      const isRepeated = index > 0 && index < latest;
      const known = latestOf.get(from);
      const delivery =
        known?.sent === sent && known.isRepeated === isRepeated ? known : deliveryOf(from, sent, isRepeated);
      if (delivery !== known) latestOf.set(from, delivery);
      deliveries.push(delivery);
    }
    wording.push(content.slice(position));
  }
  return { deliveries, wording: wording.join("\n"), itemText: itemText.join("\n") };
}
