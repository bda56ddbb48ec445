import { defineAnonymizer, z } from "delibera";

const MARKUP = /[*_`#]|^\s*[-•>]\s|\p{Extended_Pictographic}\uFE0F?/gmu;

export default defineAnonymizer({
  name: "plain-style",
  description: "Takes away cues to rank and authorship: role labels, Markdown, emoji and length",
  options: z.strictObject({ words: z.int().min(1).default(40).describe("The most words that a message keeps") }),
  create: ({ words }) => ({
    // Promise only what always holds. Model names pass through, so chain this with `redact` to hide those.
    hides: ["role"],
    apply: (inbox) =>
      inbox.map((message) => ({
        ...message,
        role: null,
        text: message.text.replace(MARKUP, "").trim().split(/\s+/).slice(0, words).join(" "),
      })),
  }),
});
