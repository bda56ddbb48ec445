import {
  type ChatMessage,
  DEFAULT_MAX_TOKENS,
  type JsonSchema,
  type ModelRequest,
  type ModelSettings,
} from "@delibera/core";
import type { OpenAI } from "openai";
import { z } from "zod";
import { isOpenRouter } from "../http/endpoint.js";
import type { CompatibleOptions, OpenaiOptions } from "../options.js";
import { asksProbabilities, MOST_ALTERNATIVES, PLAIN_SAMPLING, samplingConflict } from "../probability-settings.js";
import { type Codec, type Decoded, endingOf, ifReported, optionalText, tokenCount } from "../reply.js";
import { boundedSchema, grammarSchema, portableSchema } from "../schema-dialects.js";
import { checkedName, seedOf } from "../settings.js";
import { tokenList } from "../token-probabilities.js";
import { argumentsOf, nativeParts, toolCall } from "../tool-calls.js";
import { cacheFields, markedContent } from "./cache-fields.js";

export type ChatBody = OpenAI.ChatCompletionCreateParamsNonStreaming;
type ResponseFormat = ChatBody["response_format"];

/** Mistral's servers send a list of parts, with thinking as one of them. */
const parts = z.array(
  z.object({ text: optionalText, thinking: ifReported(z.array(z.object({ text: optionalText }))) }),
);

const calledTool = z.object({
  id: optionalText,
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
  /** Holds the thought signature on Gemini's compatible endpoint. */
  extra_content: z.unknown().optional(),
});

const completion = z.object({
  model: optionalText,
  /** The host that OpenRouter chose. */
  provider: optionalText,
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        logprobs: ifReported(z.object({ content: tokenList })),
        message: z.object({
          content: z.union([z.string(), parts]).nullish(),
          refusal: optionalText,
          reasoning_content: optionalText,
          reasoning: optionalText,
          reasoning_details: ifReported(z.array(z.unknown())),
          tool_calls: z.array(calledTool).nullish(),
        }),
      }),
    )
    .min(1),
  usage: ifReported(
    z.object({
      prompt_tokens: tokenCount,
      completion_tokens: tokenCount,
      total_tokens: ifReported(tokenCount),
      prompt_tokens_details: ifReported(
        z.object({ cached_tokens: ifReported(tokenCount), cache_write_tokens: ifReported(tokenCount) }),
      ),
      completion_tokens_details: ifReported(z.object({ reasoning_tokens: tokenCount })),
    }),
  ),
});

const ENDINGS = {
  stop: "complete",
  eos: "complete",
  eos_token: "complete",
  end_turn: "complete",
  stop_sequence: "complete",
  tool_calls: "complete",
  length: "truncated",
  max_tokens: "truncated",
  model_length: "truncated",
  content_filter: "refused",
} as const;

const joinText = (list: { text?: string }[]): string => list.map(({ text }) => text ?? "").join("");

function decode(response: unknown): Decoded {
  const { model, provider, choices, usage: counts } = completion.parse(response);
  const { content, refusal, reasoning_content, reasoning, reasoning_details, tool_calls } = choices[0].message;
  const list = Array.isArray(content) ? content : [{ text: content ?? "", thinking: undefined }];
  const usage = counts && {
    inputTokens: counts.prompt_tokens,
    // Some servers bill thinking but count it only in the total.
    outputTokens: Math.max(counts.completion_tokens, (counts.total_tokens ?? 0) - counts.prompt_tokens),
    cacheWriteTokens: counts.prompt_tokens_details?.cache_write_tokens,
    cachedTokens: counts.prompt_tokens_details?.cached_tokens,
    thinkingTokens: counts.completion_tokens_details?.reasoning_tokens,
  };
  return {
    ending: refusal ? "refused" : endingOf(choices[0].finish_reason || "stop", ENDINGS, usage),
    text: refusal || joinText(list),
    thinking: reasoning_content || reasoning || joinText(list.flatMap(({ thinking }) => thinking ?? [])),
    model,
    host: provider,
    tokens: choices[0].logprobs?.content,
    toolCalls: tool_calls?.map(({ id, function: called }) => toolCall(id, called.name, called.arguments)),
    // DeepSeek, OpenRouter and Gemini each want their own field back. The message's come first, then each call's.
    parts: [
      { reasoning_content, reasoning_details },
      ...(tool_calls ?? []).map(({ extra_content }) => ({ extra_content })),
    ],
    usage,
  };
}

function chatMessage(message: ChatMessage, at: number, request: ModelRequest): OpenAI.ChatCompletionMessageParam {
  const content = markedContent(request, at, "text");
  if (message.role === "tool") return { role: "tool", tool_call_id: message.call.id, content };
  if (message.role !== "assistant") return { role: message.role, content };
  if (!message.toolCalls) return message;
  const [ofMessage, ...ofCalls] = nativeParts<object>(message, request) ?? [];
  const tool_calls = message.toolCalls.map((call, index) => ({
    ...ofCalls[index],
    id: call.id,
    type: "function" as const,
    // A model may make up a name that OpenAI then refuses in the history.
    function: { name: call.name.replace(/[^\w-]|^$/g, "_").slice(0, 64), arguments: JSON.stringify(argumentsOf(call)) },
  }));
  return { ...ofMessage, role: "assistant", content: message.content || null, tool_calls };
}

function commonFields(request: ModelRequest): ChatBody {
  const { messages, settings, tools } = request;
  return {
    model: checkedName(request),
    messages: messages.map((message, at) => chatMessage(message, at, request)),
    tools: tools?.map((tool) => ({ type: "function", function: tool })),
    temperature: settings.temperature ?? undefined,
    seed: seedOf(request),
  };
}

function schemaFormat(schema: JsonSchema): ResponseFormat {
  return { type: "json_schema", json_schema: { name: "reply", strict: true, schema } };
}

/** OpenAI has no switch for thinking, only levels. */
export function openaiEffort({ think, effort }: ModelSettings): OpenAI.ReasoningEffort | undefined {
  // The server knows levels that are newer than the SDK.
  return (effort as OpenAI.ReasoningEffort) ?? (think === undefined ? undefined : think ? "medium" : "none");
}

/** The API's reference allows 20, but Azure and the models from GPT-5 on answer 400 to more than 5. */
const OPENAI_ALTERNATIVES = 5;
const REASONS_BY_DEFAULT = /^(o\d|gpt-5(?!\.[1-4])|gpt-[6-9]|gpt-5.*-(pro|codex|chat))/;

export function reasons(request: ModelRequest): boolean {
  const effort = openaiEffort(request.settings);
  return effort ? effort !== "none" : REASONS_BY_DEFAULT.test(checkedName(request));
}

function reasoningConflict(request: ModelRequest): string | undefined {
  return reasons(request) ? "OpenAI reports them only without reasoning, which `think: false` turns off" : undefined;
}

export function openaiChat({ top_p }: OpenaiOptions): Codec<ChatBody> {
  return {
    encode: (request) => ({
      ...commonFields(request),
      ...cacheFields(request),
      top_p,
      max_completion_tokens: request.settings.maxTokens ?? DEFAULT_MAX_TOKENS,
      reasoning_effort: openaiEffort(request.settings),
      response_format: request.schema && schemaFormat(boundedSchema(request.schema)),
      ...(asksProbabilities(request, reasoningConflict(request) ?? samplingConflict({ top_p })) && {
        logprobs: true,
        top_logprobs: OPENAI_ALTERNATIVES,
      }),
    }),
    decode,
  };
}

const FORMATS: Record<CompatibleOptions["schema"], (schema: JsonSchema) => ResponseFormat> = {
  full: (schema) => schemaFormat(grammarSchema(schema)),
  portable: (schema) => schemaFormat(portableSchema(schema)),
  json: () => ({ type: "json_object" }),
  none: () => undefined,
};

/** `repetition_penalty` is vLLM's name. Each server ignores the other's. */
const PLAIN_COMPATIBLE = { ...PLAIN_SAMPLING, repetition_penalty: 1 };

export function compatibleChat({ top_p, schema, capField, body }: CompatibleOptions, address: string): Codec<ChatBody> {
  const isRouted = isOpenRouter(new URL(address));
  const thinkingSwitch = (enabled: boolean): object =>
    isRouted
      ? { reasoning: { ...Object(body?.reasoning), enabled } }
      : { chat_template_kwargs: { ...Object(body?.chat_template_kwargs), enable_thinking: enabled } };
  const obstacle = isRouted
    ? "OpenRouter's hosts differ in whether they report them before or after the temperature"
    : samplingConflict({ top_p, ...body }, PLAIN_COMPATIBLE);
  return {
    encode(request) {
      const { maxTokens = DEFAULT_MAX_TOKENS, think, effort, seed } = request.settings;
      const common = commonFields(request);
      // No host of Claude takes a seed, so with `require_parameters` none would be left.
      const lacksSeed = isRouted && seed === undefined && /^~?anthropic\//.test(common.model);
      return {
        ...common,
        ...(lacksSeed && { seed: undefined }),
        top_p,
        [capField]: maxTokens,
        reasoning_effort: openaiEffort({ effort }),
        response_format: request.schema && FORMATS[schema](request.schema),
        ...(asksProbabilities(request, obstacle) && {
          ...PLAIN_COMPATIBLE,
          temperature: common.temperature ?? 1,
          logprobs: true,
          top_logprobs: MOST_ALTERNATIVES,
        }),
        ...body,
        // OpenRouter would otherwise pick a host that ignores some of the settings.
        ...(isRouted && { provider: { require_parameters: true, ...Object(body?.provider) } }),
        ...(think !== undefined && thinkingSwitch(think)),
      };
    },
    decode,
  };
}
