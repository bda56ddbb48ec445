import { DEFAULT_MAX_TOKENS, type ModelSettings } from "@delibera/core";
import { z } from "zod";
import type { AnthropicOptions } from "../options.js";
import { type Codec, type Decoded, endingOf, ifReported, tokens, words } from "../reply.js";
import { portableSchema } from "../schema-dialects.js";
import { checkedName, refuse, refuseSeed, splitSystem } from "../settings.js";

const message = z.object({
  model: words,
  stop_reason: z.string(),
  stop_details: ifReported(z.object({ explanation: z.string() })),
  content: z.array(
    z.object({
      type: z.string(),
      text: words,
      thinking: words,
      /** A search that failed has an error object here instead. */
      content: ifReported(z.array(z.object({ url: z.string(), title: words }))),
    }),
  ),
  usage: ifReported(
    z.object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_creation_input_tokens: ifReported(tokens),
      cache_read_input_tokens: ifReported(tokens),
      output_tokens_details: ifReported(z.object({ thinking_tokens: tokens })),
      server_tool_use: ifReported(z.object({ web_search_requests: tokens })),
    }),
  ),
});

const ENDINGS = {
  end_turn: "complete",
  stop_sequence: "complete",
  // The reply is paid for. It is stored, fails the task's own check, and is asked for again.
  schema_enforcement_failed: "complete",
  max_tokens: "truncated",
  model_context_window_exceeded: "truncated",
  pause_turn: "truncated",
  refusal: "refused",
} as const;

function decode(response: unknown): Decoded {
  const { model, stop_reason, stop_details, content, usage } = message.parse(response);
  const isSearch = ({ type }: { type: string }): boolean => type === "web_search_tool_result";
  const searches = content.filter((block) => isSearch(block) && block.content);
  // Text ahead of the last search only announces it.
  const answer = content.slice(content.findLastIndex(isSearch) + 1).filter(({ type }) => type === "text");
  return {
    ending: endingOf(stop_reason, ENDINGS),
    text: answer.map(({ text }) => text).join("") || (stop_details?.explanation ?? ""),
    thinking: content.flatMap(({ thinking }) => thinking ?? []).join("\n\n"),
    model,
    grounded: searches.length > 0,
    sources: searches.flatMap((block) => block.content ?? []),
    usage: usage && {
      inputTokens: usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + (usage.cache_read_input_tokens ?? 0),
      outputTokens: usage.output_tokens,
      cacheWriteTokens: usage.cache_creation_input_tokens,
      cachedTokens: usage.cache_read_input_tokens,
      thinkingTokens: usage.output_tokens_details?.thinking_tokens,
      searches: usage.server_tool_use?.web_search_requests,
    },
  };
}

function thinkingOf({ think }: ModelSettings, budget_tokens: number | undefined): object | undefined {
  if (budget_tokens === undefined) return think === undefined ? undefined : { type: think ? "adaptive" : "disabled" };
  if (think === false) refuse("`think: false` and `options.budget_tokens` contradict each other. Remove one.");
  return { type: "enabled", budget_tokens };
}

export function anthropicMessages({ top_p, top_k, budget_tokens, max_uses }: AnthropicOptions): Codec {
  return {
    encode(request) {
      const { schema, settings } = request;
      refuseSeed(settings, "Anthropic's API");
      const { system, turns } = splitSystem(request.messages);
      const format = schema && { type: "json_schema", schema: portableSchema(schema) };
      return {
        model: checkedName(request),
        system,
        messages: turns,
        max_tokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
        temperature: settings.temperature ?? undefined,
        top_p,
        top_k,
        thinking: thinkingOf(settings, budget_tokens),
        output_config: format || settings.effort ? { format, effort: settings.effort } : undefined,
        tools: settings.search ? [{ type: "web_search_20250305", name: "web_search", max_uses }] : undefined,
      };
    },
    decode,
  };
}
