import type { Anthropic } from "@anthropic-ai/sdk";
import { type ChatMessage, DEFAULT_MAX_TOKENS, type ModelRequest, type ModelSettings } from "@delibera/core";
import { z } from "zod";
import type { AnthropicOptions } from "../options.js";
import { asksProbabilities } from "../probability-settings.js";
import { type Codec, type Decoded, endingOf, ifReported, optionalText, tokenCount } from "../reply.js";
import { portableSchema } from "../schema-dialects.js";
import { checkedName, refuse, refuseSampling, refuseSeed, splitSystem } from "../settings.js";
import { argumentsOf, nativeParts, toolCall, withResultsJoined } from "../tool-calls.js";
import { claudeTraits } from "./models.js";

/** The SDK's types are those of the current API version, which has no sampling fields. */
export interface MessagesBody extends Anthropic.MessageCreateParamsNonStreaming {
  temperature?: number;
  top_p?: number;
  top_k?: number;
}

function hasSampling({ temperature, top_p, top_k }: Partial<MessagesBody>): boolean {
  return (temperature ?? top_p ?? top_k) !== undefined;
}

/** From the API version 2026-10-21 on, a sampling field gets a 400 from every model. */
export function versionHeaders(bodies: MessagesBody[]): Record<string, string> {
  return bodies.some(hasSampling) ? { "anthropic-version": "2023-06-01" } : {};
}

const message = z.object({
  model: optionalText,
  stop_reason: z.string(),
  stop_details: ifReported(z.object({ explanation: z.string() })),
  content: z.array(
    z.object({
      type: z.string(),
      text: optionalText,
      thinking: optionalText,
      id: optionalText,
      name: optionalText,
      input: z.unknown().optional(),
      /** A search that failed has an error object here instead. */
      content: ifReported(z.array(z.object({ url: z.string(), title: optionalText }))),
    }),
  ),
  usage: ifReported(
    z.object({
      input_tokens: tokenCount,
      output_tokens: tokenCount,
      cache_creation_input_tokens: ifReported(tokenCount),
      cache_read_input_tokens: ifReported(tokenCount),
      output_tokens_details: ifReported(z.object({ thinking_tokens: tokenCount })),
      server_tool_use: ifReported(z.object({ web_search_requests: tokenCount })),
    }),
  ),
});

const unchanged = z.object({ content: z.array(z.unknown()) });

const ENDINGS = {
  end_turn: "complete",
  tool_use: "complete",
  stop_sequence: "complete",
  // The reply is paid for. It is stored, fails the task's own check, and is asked for again.
  schema_enforcement_failed: "complete",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  refusal: "refused",
} as const;

type Block = z.output<typeof message>["content"][number];

const isSearch = ({ type }: Block): boolean => type === "web_search_tool_result";

/** One sentence such as "I'll search for that." */
const ANNOUNCEMENT = /^(I('ll| will| need to)|Let me)\b[^.\n]{0,200}[.:]?$/;

/** The text before, between and after the searches. Under a schema, only the last part is the answer. */
function textOf(content: Block[], hasSchema: boolean): string {
  const parts = [""];
  for (const block of content) {
    if (isSearch(block)) parts.push("");
    else if (block.type === "text") parts[parts.length - 1] += block.text ?? "";
  }
  const earlier = hasSchema ? [] : parts.slice(0, -1).map((part) => part.trim());
  return [...earlier.filter((part) => !ANNOUNCEMENT.test(part)), parts.at(-1)].filter(Boolean).join("\n\n");
}

function decode(response: unknown, { schema, messages }: ModelRequest): Decoded {
  const { model, stop_reason, stop_details, content, usage: counts } = message.parse(response);
  const searches = content.filter((block) => isSearch(block) && block.content);
  const calls = content.filter(({ type }) => type === "tool_use");
  const usage = counts && {
    inputTokens:
      counts.input_tokens + (counts.cache_creation_input_tokens ?? 0) + (counts.cache_read_input_tokens ?? 0),
    outputTokens: counts.output_tokens,
    cacheWriteTokens: counts.cache_creation_input_tokens,
    cachedTokens: counts.cache_read_input_tokens,
    thinkingTokens: counts.output_tokens_details?.thinking_tokens,
    searches: counts.server_tool_use?.web_search_requests,
  };
  const hasThinking = Boolean(usage?.thinkingTokens) || content.some(({ type }) => type.endsWith("thinking"));
  return {
    ending: endingOf(stop_reason, ENDINGS, usage),
    text: textOf(content, schema !== undefined) || (stop_details?.explanation ?? ""),
    thinking: content.flatMap(({ thinking }) => thinking ?? []).join("\n\n"),
    // With thinking off, the notes that a model writes between searches or tools still come as thinking blocks.
    hasThought: hasThinking && !content.some(isSearch) && calls.length === 0 && messages.at(-1)?.role !== "tool",
    model,
    toolCalls: calls.map(({ id, name = "", input }) => toolCall(id, name, input)),
    parts: unchanged.parse(response).content,
    grounded: searches.length > 0,
    sources: searches.flatMap((block) => block.content ?? []),
    usage,
  };
}

function thinkingOf(name: string, { think }: ModelSettings, budget_tokens?: number): MessagesBody["thinking"] {
  if (think === false) {
    if (budget_tokens) refuse("`think: false` and `options.budget_tokens` contradict each other. Remove one.");
    const type = claudeTraits(name).thinkingOff;
    return type
      ? { type }
      : refuse(`${name} cannot turn thinking off. Remove \`think\`, or set \`effort: low\` instead.`);
  }
  if (budget_tokens) return { type: "enabled", budget_tokens };
  // By default, newer models return their thinking blocks empty.
  return think ? { type: "adaptive", display: "summarized" } : undefined;
}

/** The id may come from a fallback's API, which allows more characters. */
const idOf = ({ id }: { id: string }): string => id.replace(/[^\w-]/g, "_");

/** Set on a message that ends a cached prefix. */
function markOf(
  turn: ChatMessage,
  { messages, cache }: ModelRequest,
): Pick<Anthropic.TextBlockParam, "cache_control"> | undefined {
  return cache?.marks.some((at) => messages[at] === turn) ? { cache_control: { type: "ephemeral" } } : undefined;
}

function blocksOf(turn: ChatMessage, request: ModelRequest): Anthropic.ContentBlockParam[] {
  const mark = markOf(turn, request);
  if (turn.role === "tool")
    return [{ type: "tool_result", tool_use_id: idOf(turn.call), content: turn.content, ...mark }];
  const text = turn.content.trim() ? [{ type: "text" as const, text: turn.content, ...mark }] : [];
  if (turn.role !== "assistant" || !turn.toolCalls) return text;
  const calls = turn.toolCalls.map((call) => ({
    type: "tool_use" as const,
    id: idOf(call),
    name: call.name,
    input: argumentsOf(call),
  }));
  return nativeParts<Anthropic.ContentBlockParam>(turn, request) ?? [...text, ...calls];
}

function messageOf(turns: ChatMessage[], request: ModelRequest): Anthropic.MessageParam {
  const [first] = turns;
  const isText = !("call" in first || "toolCalls" in first || markOf(first, request));
  return {
    role: first.role === "assistant" ? "assistant" : "user",
    content: isText ? first.content : turns.flatMap((turn) => blocksOf(turn, request)),
  };
}

export function anthropicMessages({ top_p, top_k, budget_tokens, max_uses }: AnthropicOptions): Codec<MessagesBody> {
  return {
    encode(request) {
      const { schema, settings } = request;
      const name = checkedName(request);
      refuseSeed(settings, "Anthropic's API");
      asksProbabilities(request, "Anthropic's API has none");
      const sampling = { temperature: settings.temperature ?? undefined, top_p, top_k };
      if (!claudeTraits(name).takesSampling) refuseSampling(sampling, `${name} refuses`);
      const { system, turns } = splitSystem(request.messages);
      const mark = system && request.messages[0].role === "system" && markOf(request.messages[0], request);
      const format = schema && { type: "json_schema" as const, schema: portableSchema(schema) };
      // The server knows levels that are newer than the SDK.
      const effort = settings.effort as Anthropic.OutputConfig["effort"];
      return {
        model: name,
        system: mark ? [{ type: "text", text: system, ...mark }] : system,
        messages: withResultsJoined(turns).map((joined) => messageOf(joined, request)),
        max_tokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
        ...sampling,
        thinking: thinkingOf(name, settings, budget_tokens),
        output_config: format || effort ? { format, effort } : undefined,
        tools: settings.search
          ? [{ type: "web_search_20250305", name: "web_search", max_uses }]
          : request.tools?.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
      };
    },
    decode,
  };
}
