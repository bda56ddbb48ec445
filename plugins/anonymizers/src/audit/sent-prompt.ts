import type { ChatMessage, Span } from "@delibera/core";

/** One message of an inbox, read back from the text that was sent. */
export interface Delivery extends NonNullable<Span["from"]> {
  /** Its first line, less the `From`. */
  label: string;
  role: string;
  /** The model name in the label, or "" for none. */
  shownAs: string;
  /** Its quoted free text. */
  text: string;
  /** The heading that it stood under. */
  heading: string;
}

export interface SentPrompt {
  deliveries: Delivery[];
  /** All that came from neither the item nor a message. */
  wording: string;
}

export function readSentPrompt(messages: readonly ChatMessage[], spans: readonly Span[]): SentPrompt {
  const deliveries: Delivery[] = [];
  const wording: string[] = [];
  for (const [index, { content }] of messages.entries()) {
    let [position, heading] = [0, ""];
    for (const { start, end, from } of spans.filter(({ message }) => message === index)) {
      const between = content.slice(position, start);
      wording.push(between);
      heading = between.match(/^## .*/gm)?.at(-1) ?? heading;
      position = end;
      if (!from) continue;
      const [first, ...lines] = content.slice(start, end).split("\n");
      const label = first.replace(/^From |(?:, round \d+)?:$/g, "");
      const [role, shownAs = ""] = label.split(/(?:^|, )model: /);
      const text = lines.flatMap((line) => (line.startsWith(">") ? line.slice(2) : [])).join("\n");
      deliveries.push({ ...from, label, role, shownAs, text, heading });
    }
    wording.push(content.slice(position));
  }
  return { deliveries, wording: wording.join("\n") };
}
