import { defineAnonymizer } from "@delibera/core";

const PLACEHOLDER = "[anonymized]";

export const redact = defineAnonymizer({
  name: "redact",
  description: "Replaces model names by [anonymized] and keeps role labels",
  create: () => ({
    hides: ["identity"],
    apply: (inbox, { identities }) =>
      inbox.map((message) => ({
        ...message,
        identity: message.identity === null ? null : PLACEHOLDER,
        text: identities.reduce((text, identity) => text.replaceAll(identity, PLACEHOLDER), message.text),
      })),
  }),
});
