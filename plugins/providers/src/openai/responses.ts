import { type ChatMessage, DEFAULT_MAX_TOKENS, type ModelRequest } from "@delibera/core";
import type { OpenAI } from "openai";
import { z } from "zod";
import type { OpenaiOptions } from "../options.js";
import { asksProbabilities } from "../probability-settings.js";
import { type Codec, type Decoded, endingOf, ifReported, optionalText, tokenCount } from "../reply.js";
import { boundedSchema } from "../schema-dialects.js";
import { checkedName, refuseSeed } from "../settings.js";
import { argumentsOf, nativeParts, toolCall } from "../tool-calls.js";
import { cacheFields, markedContent } from "./cache-fields.js";
import { openaiEffort } from "./chat.js";

export type ResponsesBody = OpenAI.Responses.ResponseCreateParamsNonStreaming;

const links = ifReported(z.array(z.object({ url: optionalText, title: optionalText })));

const response = z.object({
  model: optionalText,
  status: z.string(),
  incomplete_details: ifReported(z.object({ reason: z.string() })),
  output: z.array(
    z.object({
      type: z.string(),
      status: optionalText,
      phase: optionalText,
      call_id: optionalText,
      name: optionalText,
      arguments: optionalText,
      action: ifReported(z.object({ type: optionalText, sources: links })),
      summary: ifReported(z.array(z.object({ text: z.string() }))),
      content: ifReported(z.array(z.object({ text: optionalText, refusal: optionalText, annotations: links }))),
    }),
  ),
  usage: ifReported(
    z.object({
      input_tokens: tokenCount,
      output_tokens: tokenCount,
      input_tokens_details: ifReported(
        z.object({ cached_tokens: ifReported(tokenCount), cache_write_tokens: ifReported(tokenCount) }),
      ),
      output_tokens_details: ifReported(z.object({ reasoning_tokens: tokenCount })),
    }),
  ),
});

const unchanged = z.object({ output: z.array(z.unknown()) });

const ENDINGS = { completed: "complete", max_output_tokens: "truncated", content_filter: "refused" } as const;

function decode(json: unknown): Decoded {
  const { model, status, incomplete_details, output, usage } = response.parse(json);
  const parts = output.flatMap(({ type, phase, content = [] }) =>
    type === "message" && phase !== "commentary" ? content : [],
  );
  const refusal = parts.find((part) => part.refusal)?.refusal;
  const searches = output.filter((item) => item.type === "web_search_call" && item.status === "completed");
  const pages = [
    ...parts.flatMap(({ annotations = [] }) => annotations),
    ...searches.flatMap(({ action }) => action?.sources ?? []),
  ];
  return {
    ending: refusal ? "refused" : endingOf(incomplete_details?.reason ?? status, ENDINGS),
    text: refusal ?? parts.map(({ text }) => text ?? "").join(""),
    thinking: output.flatMap(({ summary = [] }) => summary.map(({ text }) => text)).join("\n\n"),
    model,
    toolCalls: output.flatMap((item) =>
      item.type === "function_call" ? toolCall(item.call_id, item.name ?? "", item.arguments) : [],
    ),
    parts: unchanged.parse(json).output,
    grounded: searches.length > 0,
    sources: pages.flatMap(({ url, title }) => (url ? { url, title } : [])),
    usage: usage && {
      inputTokens: usage.input_tokens,
      outputTokens: usage.output_tokens,
      cacheWriteTokens: usage.input_tokens_details?.cache_write_tokens,
      cachedTokens: usage.input_tokens_details?.cached_tokens,
      thinkingTokens: usage.output_tokens_details?.reasoning_tokens,
      searches: searches.filter(({ action }) => (action?.type ?? "search") === "search").length,
    },
  };
}

type InputItem = OpenAI.Responses.ResponseInputItem;

function inputItems(message: ChatMessage, at: number, request: ModelRequest): InputItem[] {
  const { content } = message;
  const marked = markedContent(request, at, "input_text");
  if (message.role === "tool") return [{ type: "function_call_output", call_id: message.call.id, output: marked }];
  if (message.role !== "assistant") return [{ role: message.role, content: marked }];
  if (!message.toolCalls) return [message];
  const calls = message.toolCalls.map(
    (call): InputItem => ({
      type: "function_call",
      call_id: call.id,
      name: call.name,
      arguments: JSON.stringify(argumentsOf(call)),
    }),
  );
  return nativeParts<InputItem>(message, request) ?? (content ? [{ role: "assistant", content }, ...calls] : calls);
}

export function openaiResponses({ top_p }: OpenaiOptions): Codec<ResponsesBody> {
  return {
    encode(request) {
      const { messages, schema, settings, tools } = request;
      refuseSeed(settings, tools ? "With tools and reasoning, OpenAI's API" : "OpenAI's search");
      asksProbabilities(request, !tools && "they are not read beside `search`");
      const effort = openaiEffort(settings);
      return {
        model: checkedName(request),
        input: messages.flatMap((message, at) => inputItems(message, at, request)),
        ...cacheFields(request),
        temperature: settings.temperature ?? undefined,
        top_p,
        max_output_tokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
        reasoning: effort === undefined ? undefined : { effort },
        text: schema && { format: { type: "json_schema", name: "reply", strict: true, schema: boundedSchema(schema) } },
        // Left out, `strict` makes every optional argument a required one.
        tools: tools?.map((tool) => ({ type: "function", ...tool, strict: false })) ?? [{ type: "web_search" }],
        tool_choice: tools ? "auto" : "required",
        include: [tools ? "reasoning.encrypted_content" : "web_search_call.action.sources"],
        store: false,
      };
    },
    decode,
  };
}
