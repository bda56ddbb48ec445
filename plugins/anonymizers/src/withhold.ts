import { defineAnonymizer } from "@delibera/core";

export const withhold = defineAnonymizer({
  name: "withhold",
  description: "Drops every message",
  create: () => ({ hides: ["message"], apply: () => [] }),
});
