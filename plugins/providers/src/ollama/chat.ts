import { type ChatMessage, DEFAULT_MAX_TOKENS, type ModelRequest } from "@delibera/core";
import type { ChatRequest, Message } from "ollama";
import { z } from "zod";
import { isCloudModel } from "../model-names.js";
import { DEFAULT_CONTEXT, type OllamaOptions } from "../options.js";
import { asksProbabilities, MOST_ALTERNATIVES, PLAIN_SAMPLING, samplingConflict } from "../probability-settings.js";
import { type Codec, type Decoded, endingOf, ifReported, optionalText, tokenCount } from "../reply.js";
import { grammarSchema } from "../schema-dialects.js";
import { checkedName, seedOf } from "../settings.js";
import { tokenList } from "../token-probabilities.js";
import { argumentsOf, nativeParts, toolCall } from "../tool-calls.js";

/** The server takes `truncate` and `shift`, which the SDK's types lack. */
export type OllamaBody = ChatRequest & { stream: false; truncate: boolean; shift: boolean };

const calledTool = z.object({
  id: optionalText,
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});

const chatResponse = z.object({
  model: optionalText,
  message: z.object({
    content: z.string().default(""),
    thinking: optionalText,
    tool_calls: z.array(calledTool).nullish(),
  }),
  done: z.boolean(),
  done_reason: optionalText,
  prompt_eval_count: ifReported(tokenCount),
  eval_count: ifReported(tokenCount),
  logprobs: ifReported(tokenList),
});

const ENDINGS = { stop: "complete", length: "truncated" } as const;

function decode(response: unknown, { schema }: ModelRequest): Decoded {
  const { model, message, done, done_reason, logprobs, ...counts } = chatResponse.parse(response);
  const { prompt_eval_count: inputTokens, eval_count: outputTokens = 0 } = counts;
  // Under a schema, the server runs a model that has thought a second time, and reports only that run's counts.
  const ranTwice = schema && message.thinking && message.content;
  return {
    // The server cuts off a model that repeats itself, and says so only by leaving `done` false.
    ending: done ? endingOf(done_reason ?? "stop", ENDINGS) : "truncated",
    text: message.content,
    thinking: message.thinking,
    model,
    tokens: logprobs,
    toolCalls: message.tool_calls?.map(({ id, function: called }) => toolCall(id, called.name, called.arguments)),
    parts: message.thinking ? [message.thinking] : undefined,
    usage: inputTokens === undefined || ranTwice ? undefined : { inputTokens, outputTokens },
  };
}

function ollamaMessage(message: ChatMessage, request: ModelRequest): Message {
  const { role, content } = message;
  if (message.role === "tool") return { role, content, tool_name: message.call.name };
  if (message.role !== "assistant" || !message.toolCalls) return message;
  const tool_calls = message.toolCalls.map((call) => ({ function: { name: call.name, arguments: argumentsOf(call) } }));
  return { role, content, thinking: nativeParts<string>(message, request)?.[0], tool_calls };
}

export function ollamaChat(options: OllamaOptions): Codec<OllamaBody> {
  return {
    encode(request) {
      const { messages, schema, settings } = request;
      const model = checkedName(request);
      const obstacle = isCloudModel(model) ? "Ollama's cloud does not hold it to a schema" : samplingConflict(options);
      const readsTokens = asksProbabilities(request, obstacle);
      return {
        model,
        messages: messages.map((message) => ollamaMessage(message, request)),
        tools: request.tools?.map((tool) => ({ type: "function", function: tool })),
        format: schema && grammarSchema(schema),
        think: (settings.effort as ChatRequest["think"]) ?? settings.think,
        stream: false,
        // Left on, these two cut a long prompt and report success.
        truncate: false,
        shift: false,
        ...(readsTokens && { logprobs: true, top_logprobs: MOST_ALTERNATIVES }),
        options: {
          ...options,
          temperature: settings.temperature ?? (readsTokens ? 1 : undefined),
          ...(readsTokens && PLAIN_SAMPLING),
          seed: seedOf(request),
          num_ctx: settings.context ?? DEFAULT_CONTEXT,
          num_predict: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
        },
      };
    },
    decode,
  };
}
