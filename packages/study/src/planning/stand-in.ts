import type { Call, JsonSchema, Provider, Reply } from "@delibera/core";

/** The length of a reply in prose, such as a searched fact check, in characters. */
const PROSE_LENGTH = 1200;
/** Models are asked for a number of words that fills about this share of a text's bound. */
const USUAL_SHARE = 0.6;

/** This much of a call's key makes a text unique. */
const SHORTEST_TEXT = 12;

const filler = (key: string, length: number): string =>
  `${key} `.padEnd(length, "text ").slice(0, Math.max(SHORTEST_TEXT, length));

/** Free text is unique to its call, as a real model's is, and fills `share` of its bound. */
function withText(value: unknown, schema: JsonSchema | undefined, key: string, share: number): unknown {
  const { maxLength, properties } = (schema ?? {}) as { maxLength?: number; properties?: Record<string, JsonSchema> };
  if (typeof value === "string" && maxLength) return filler(key, Math.ceil(share * maxLength));
  if (!properties || typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, withText(inner, properties[name], key, share)]),
  );
}

function jsonOfLength(value: unknown, schema: JsonSchema, key: string, length?: number): string {
  const filled = (share: number): string => JSON.stringify(withText(value, schema, key, share));
  if (length === undefined) return filled(USUAL_SHARE);
  const [half, full] = [filled(0.5).length, filled(1).length];
  return filled(full > half ? Math.min(1, 1 - (0.5 * (full - length)) / (full - half)) : 1);
}

/** A valid reply to any call, for a dry run. Later prompts quote it, so it takes the `length` that a pilot measured. */
export async function standInReply(
  simulated: Provider,
  { key, request }: Call,
  signal: AbortSignal,
  length?: number,
): Promise<Reply> {
  const reply = await simulated.complete({ ...request, model: "stand-in", settings: {} }, signal);
  // Prose ends as the simulated reply does, with its answer.
  const text = request.schema
    ? jsonOfLength(JSON.parse(reply.text), request.schema, key, length)
    : `${filler(key, (length ?? PROSE_LENGTH) - reply.text.length)}\n${reply.text}`;
  return { ending: "complete", model: request.model, text };
}
