import type { Anonymizer, AnonymizerContext, Message } from "@delibera/core";
import { remembered } from "@delibera/stats";
import type { Mention } from "./names/mentions.js";
import { NameFinder } from "./names/name-finder.js";

export const PLACEHOLDER = "[anonymized]";

/** What a message shows in place of its model's name, and of each name in its text. */
export interface Disguise {
  label: string;
  inText?(mention: Mention): string;
}

function replaced(text: string, mentions: readonly Mention[], replacement: (mention: Mention) => string): string {
  if (mentions.length === 0) return text;
  const parts = mentions.map(
    (mention, index) => text.slice(mentions[index - 1]?.end ?? 0, mention.start) + replacement(mention),
  );
  return parts.join("") + text.slice(mentions.at(-1)?.end);
}

/** Takes the true model names out of each message's label, role and text. */
export function relabelling(
  disguiseOf: (message: Message, context: AnonymizerContext) => Disguise,
): Anonymizer["apply"] {
  const finders = new Map<string, NameFinder>();
  // A message is heard many times and searched once. `nodes` lives as long as its deliberation.
  const searched = new WeakMap<object, Map<NameFinder, Record<"labels" | "texts", Map<string, Mention[]>>>>();
  return (inbox, context) => {
    const { identities, item, nodes } = context;
    const finder = remembered(finders, identities.join("\0"), () => new NameFinder(identities));
    const byFinder = remembered(searched, nodes, () => new Map());
    const { labels, texts } = remembered(byFinder, finder, () => ({ labels: new Map(), texts: new Map() }));
    const inLabel = (label: string): Mention[] => remembered(labels, label, () => finder.namesInLabel(label));
    const inProse = (text: string): Mention[] => remembered(texts, text, () => finder.namesIn(text, item));
    return inbox.map((message) => {
      const { role, identity, text } = message;
      const { label, inText = () => PLACEHOLDER } = disguiseOf(message, context);
      return {
        ...message,
        role: role && replaced(role, inLabel(role), () => PLACEHOLDER),
        identity: identity === null ? null : label,
        text: replaced(text, inProse(text), inText),
      };
    });
  };
}
