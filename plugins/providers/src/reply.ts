import { type ModelRequest, ProviderError, type Reply, splitModelId, type Usage } from "@delibera/core";
import { z } from "zod";
import { FilteredError, UnreadableCallError } from "./http/faults.js";
import { isOtherModel, type Naming } from "./model-names.js";
import { splitThinking } from "./thinking.js";
import { fieldProbabilities, type Token } from "./token-probabilities.js";
import { UNREADABLE_CALL } from "./tool-calls.js";

/** What one API's response says, before the rules that all providers share. */
export type Decoded = Pick<Reply, "ending" | "text" | "usage" | "grounded" | "host" | "toolCalls"> & {
  model?: string | null;
  thinking?: string | null;
  /** Set by an API whose thinking text and count do not show whether the model thought. */
  hasThought?: boolean;
  sources?: { url: string; title?: string | null }[];
  tokens?: Token[];
  /** The reply's parts as they came, from an API that wants them back with the results of its tool calls. */
  parts?: unknown[];
};

/** One API's wire format. Single calls and batches share it. */
export interface Codec<Body extends object = object> {
  /** The request's body. Throws if a setting cannot be sent. */
  encode(request: ModelRequest): Body;
  decode(response: unknown, request: ModelRequest): Decoded;
}

export const tokenCount = z.int().min(0);
export const optionalText = ifReported(z.string());

/** A part of a response that servers leave out or get wrong. It then counts as not reported. */
export function ifReported<Schema extends z.ZodType>(schema: Schema): z.ZodType<z.output<Schema> | undefined> {
  return schema.optional().catch(undefined);
}

/** Only an ending that is known to be good may be read as an answer. */
export function endingOf(reason: string, endings: Record<string, Reply["ending"]>, usage?: Usage): Reply["ending"] {
  if (Object.hasOwn(endings, reason)) return endings[reason];
  const message = `The server gave up on the reply, with ${JSON.stringify(reason.slice(0, 60))}.`;
  throw new ProviderError("transient", message, { usage: possibleUsage(usage, true) });
}

/** Servers that do not count tokens send zeros. Counts that cannot be true are treated as not reported. */
function possibleUsage(usage: Usage | undefined, hasOutput: boolean): Usage | undefined {
  if (!usage || usage.inputTokens === 0 || (hasOutput && usage.outputTokens === 0)) return undefined;
  return (usage.cachedTokens ?? 0) > usage.inputTokens ? undefined : usage;
}

/** Reads an error that is the outcome of this one call as its reply, and throws any other error on. */
export function asOutcome(error: unknown): Decoded {
  if (error instanceof UnreadableCallError) return { ending: "complete", text: "", toolCalls: [UNREADABLE_CALL] };
  if (error instanceof FilteredError) return { ending: "refused", text: error.message };
  throw error;
}

function distinctSources(sources: Decoded["sources"] = []): Reply["sources"] {
  const titles = new Map<string, string | undefined>();
  for (const { url, title } of sources) titles.set(url, titles.get(url) ?? title ?? undefined);
  return [...titles].map(([url, title]) => ({ url, title }));
}

export function toReply(request: ModelRequest, sent: object, decoded: Decoded, naming: Naming): Reply {
  const { model, settings } = request;
  const { text, thoughts } = splitThinking(decoded.text);
  const thinking = [decoded.thinking, ...thoughts].flatMap((part) => part?.trim() || []).join("\n\n");
  const toolCalls = request.tools && decoded.ending === "complete" && decoded.toolCalls?.length && decoded.toolCalls;
  const usage = possibleUsage(decoded.usage, decoded.ending !== "refused" && Boolean(text || thinking || toolCalls));
  const hasThought = decoded.hasThought ?? Boolean(decoded.thinking?.trim() || decoded.usage?.thinkingTokens);
  if (settings.think === false && (hasThought || thoughts.some((part) => part.trim()))) {
    throw new ProviderError(
      "request",
      "The model thought although `think` is false, so it or its server cannot turn thinking off. Remove `think`.",
      { mayBeBilled: true, usage },
    );
  }
  const owesTokens = settings.probabilities && "logprobs" in sent && decoded.ending === "complete" && text !== "";
  const listed = owesTokens && decoded.tokens?.some(({ top_logprobs }) => top_logprobs?.length) && decoded.tokens;
  if (owesTokens && !listed && settings.probabilities === true) {
    throw new ProviderError(
      "request",
      "The server sent no token probabilities, although they were asked for. To sample instead, set `probabilities: if-available`.",
      { mayBeBilled: true, usage },
    );
  }
  const asked = splitModelId(model).name;
  const answered = decoded.model || asked;
  return {
    ending: decoded.ending,
    text,
    model: answered,
    usage,
    sent,
    ...(isOtherModel(asked, answered, naming) && { substituted: true }),
    ...(!decoded.model && { unnamed: true }),
    ...(decoded.host && { host: decoded.host }),
    ...(thinking && { thinking }),
    ...(toolCalls && { toolCalls }),
    ...(toolCalls && decoded.parts && { native: { model, parts: decoded.parts } }),
    ...(listed && { probabilities: fieldProbabilities(listed, text, request) }),
    ...(settings.search && { grounded: decoded.grounded ?? false, sources: distinctSources(decoded.sources) }),
  };
}
