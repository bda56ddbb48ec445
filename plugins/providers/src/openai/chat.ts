import { DEFAULT_MAX_TOKENS, type JsonSchema, type ModelRequest, type ModelSettings } from "@delibera/core";
import { z } from "zod";
import type { CompatibleOptions, OpenaiOptions } from "../options.js";
import { type Codec, type Decoded, endingOf, ifReported, tokens, words } from "../reply.js";
import { boundedSchema, grammarSchema, portableSchema } from "../schema-dialects.js";
import { checkedName, seedOf } from "../settings.js";

/** Mistral's servers send a list of parts, with thinking as one of them. */
const parts = z.array(z.object({ text: words, thinking: ifReported(z.array(z.object({ text: words }))) }));

const completion = z.object({
  model: words,
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({
          content: z.union([z.string(), parts]).nullish(),
          refusal: words,
          reasoning_content: words,
          reasoning: words,
        }),
      }),
    )
    .min(1),
  usage: ifReported(
    z.object({
      prompt_tokens: tokens,
      completion_tokens: tokens,
      total_tokens: ifReported(tokens),
      prompt_tokens_details: ifReported(
        z.object({ cached_tokens: ifReported(tokens), cache_write_tokens: ifReported(tokens) }),
      ),
      completion_tokens_details: ifReported(z.object({ reasoning_tokens: tokens })),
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
  const { model, choices, usage } = completion.parse(response);
  const { content, refusal, reasoning_content, reasoning } = choices[0].message;
  const list = Array.isArray(content) ? content : [{ text: content ?? "", thinking: undefined }];
  return {
    ending: refusal ? "refused" : endingOf(choices[0].finish_reason || "stop", ENDINGS),
    text: refusal || joinText(list),
    thinking: reasoning_content || reasoning || joinText(list.flatMap(({ thinking }) => thinking ?? [])),
    model,
    usage: usage && {
      inputTokens: usage.prompt_tokens,
      // Some servers bill thinking but count it only in the total.
      outputTokens: Math.max(usage.completion_tokens, (usage.total_tokens ?? 0) - usage.prompt_tokens),
      cacheWriteTokens: usage.prompt_tokens_details?.cache_write_tokens,
      cachedTokens: usage.prompt_tokens_details?.cached_tokens,
      thinkingTokens: usage.completion_tokens_details?.reasoning_tokens,
    },
  };
}

function commonFields(request: ModelRequest): object {
  const { messages, settings } = request;
  return {
    model: checkedName(request),
    messages,
    temperature: settings.temperature ?? undefined,
    seed: seedOf(request),
  };
}

function schemaFormat(schema: JsonSchema): object {
  return { type: "json_schema", json_schema: { name: "reply", strict: true, schema } };
}

/** OpenAI has no switch for thinking, only levels. */
export function openaiEffort({ think, effort }: ModelSettings): string | undefined {
  return effort ?? (think === undefined ? undefined : think ? "medium" : "none");
}

export function openaiChat({ top_p }: OpenaiOptions): Codec {
  return {
    encode: (request) => ({
      ...commonFields(request),
      top_p,
      max_completion_tokens: request.settings.maxTokens ?? DEFAULT_MAX_TOKENS,
      reasoning_effort: openaiEffort(request.settings),
      response_format: request.schema && schemaFormat(boundedSchema(request.schema)),
    }),
    decode,
  };
}

const FORMATS: Record<CompatibleOptions["schema"], (schema: JsonSchema) => object | undefined> = {
  full: (schema) => schemaFormat(grammarSchema(schema)),
  portable: (schema) => schemaFormat(portableSchema(schema)),
  json: () => ({ type: "json_object" }),
  none: () => undefined,
};

export function compatibleChat({ top_p, schema, capField, body }: CompatibleOptions, address: string): Codec {
  const isOpenRouter = new URL(address).hostname === "openrouter.ai";
  const thinkingSwitch = (enabled: boolean): object =>
    isOpenRouter
      ? { reasoning: { ...Object(body?.reasoning), enabled } }
      : { chat_template_kwargs: { ...Object(body?.chat_template_kwargs), enable_thinking: enabled } };
  return {
    encode(request) {
      const { maxTokens = DEFAULT_MAX_TOKENS, think, effort } = request.settings;
      return {
        ...commonFields(request),
        top_p,
        [capField]: maxTokens,
        reasoning_effort: effort,
        response_format: request.schema && FORMATS[schema](request.schema),
        // OpenRouter would otherwise pick a host that ignores some of the settings.
        ...(isOpenRouter && { provider: { require_parameters: true } }),
        ...body,
        ...(think !== undefined && thinkingSwitch(think)),
      };
    },
    decode,
  };
}
