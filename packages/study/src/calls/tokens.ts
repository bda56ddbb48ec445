import { DEFAULT_MAX_TOKENS, type ModelRequest } from "@delibera/core";

/** Usual for English prose. */
export const CHARACTERS_PER_TOKEN = 4;

/** All the text of a request that a vendor counts as input. */
export function promptText({ messages, schema }: ModelRequest): string {
  return messages.map(({ content }) => content).join("\n") + (schema ? JSON.stringify(schema) : "");
}

export function outputCap({ settings }: ModelRequest): number {
  return settings.maxTokens ?? DEFAULT_MAX_TOKENS;
}
