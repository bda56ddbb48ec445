import { type ModelRequest, ProviderError, type Reply, splitModelId } from "@delibera/core";
import { z } from "zod";
import { FilteredError } from "./http/faults.js";
import { splitThinking } from "./thinking.js";

/** What one API's response says, before the rules that all providers share. */
export type Decoded = Pick<Reply, "ending" | "text" | "usage" | "grounded"> & {
  model?: string | null;
  thinking?: string | null;
  sources?: { url: string; title?: string | null }[];
};

/** One API's wire format. Single calls and batches share it. */
export interface Codec<Body extends object = object> {
  /** The request's body. Throws if a setting cannot be sent. */
  encode(request: ModelRequest): Body;
  decode(response: unknown): Decoded;
}

export const tokens = z.int().min(0);
export const words = ifReported(z.string());

/** A part of a response that servers leave out or get wrong. It then counts as not reported. */
export function ifReported<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema.optional().catch(undefined);
}

/** Only an ending that is known to be good may be read as an answer. */
export function endingOf(reason: string, endings: Record<string, Reply["ending"]>): Reply["ending"] {
  if (Object.hasOwn(endings, reason)) return endings[reason];
  throw new ProviderError("transient", `The server gave up on the reply, with ${JSON.stringify(reason.slice(0, 60))}.`);
}

/** Reads a content filter's error as a refusal, and throws any other error on. */
export function asRefusal(error: unknown): Decoded {
  if (error instanceof FilteredError) return { ending: "refused", text: error.message };
  throw error;
}

function distinctSources(sources: Decoded["sources"] = []): Reply["sources"] {
  const titles = new Map<string, string | undefined>();
  for (const { url, title } of sources) titles.set(url, titles.get(url) ?? title ?? undefined);
  return [...titles].map(([url, title]) => ({ url, title }));
}

export function toReply({ model, settings }: ModelRequest, sent: object, decoded: Decoded): Reply {
  if (settings.think === false && decoded.thinking?.trim()) {
    throw new ProviderError(
      "request",
      "The model thought although `think` is false, so it or its server cannot turn thinking off. Remove `think`.",
    );
  }
  const { text, thoughts } = splitThinking(decoded.text);
  const thinking = [decoded.thinking, ...thoughts].flatMap((part) => part?.trim() || []).join("\n\n");
  return {
    ending: decoded.ending,
    text,
    model: decoded.model || splitModelId(model).name,
    usage: decoded.usage,
    sent,
    ...(thinking && { thinking }),
    ...(settings.search && { grounded: decoded.grounded ?? false, sources: distinctSources(decoded.sources) }),
  };
}
