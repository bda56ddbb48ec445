import {
  type ChatMessage,
  DEFAULT_MAX_TOKENS,
  type ModelRequest,
  type ModelSettings,
  ProviderError,
} from "@delibera/core";
import type { Content, GenerateContentConfig, Part, ThinkingConfig, ThinkingLevel } from "@google/genai";
import { z } from "zod";
import type { GoogleOptions } from "../options.js";
import { asksProbabilities } from "../probability-settings.js";
import { type Codec, type Decoded, endingOf, ifReported, optionalText, tokenCount } from "../reply.js";
import { boundedSchema } from "../schema-dialects.js";
import { checkedName, refuse, refuseSampling, seedOf, splitSystem } from "../settings.js";
import { argumentsOf, nativeParts, toolCall, UNREADABLE_CALL, withResultsJoined } from "../tool-calls.js";
import { geminiTraits } from "./models.js";

/** The body as the REST API takes it, which is also a line of a batch file. */
export interface GeminiBody extends Pick<GenerateContentConfig, "systemInstruction" | "tools"> {
  contents: Content[];
  generationConfig: GenerateContentConfig;
}

/** Loose, since a part goes back with all that it came with, such as its thought signature. */
const part = z.looseObject({
  text: optionalText,
  thought: z.boolean().optional(),
  functionCall: z.looseObject({ id: optionalText, name: z.string(), args: z.unknown().optional() }).optional(),
});

const candidate = z.object({
  finishReason: z.string(),
  content: z.object({ parts: z.array(part).optional() }).nullish(),
  groundingMetadata: ifReported(
    z.object({
      webSearchQueries: z.array(z.string()).default([]),
      groundingChunks: z
        .array(z.object({ web: ifReported(z.object({ uri: z.string(), title: optionalText })) }))
        .default([]),
    }),
  ),
});

const response = z.object({
  modelVersion: optionalText,
  modelStatus: ifReported(z.object({ modelStage: optionalText })),
  candidates: z.array(candidate).default([]),
  promptFeedback: ifReported(z.object({ blockReason: z.string() })),
  usageMetadata: ifReported(
    z.object({
      promptTokenCount: tokenCount,
      candidatesTokenCount: tokenCount.default(0),
      thoughtsTokenCount: tokenCount.optional(),
      cachedContentTokenCount: tokenCount.optional(),
    }),
  ),
});

const ENDINGS = {
  STOP: "complete",
  MAX_TOKENS: "truncated",
  CONTINUATION: "truncated",
  SAFETY: "refused",
  RECITATION: "refused",
  BLOCKLIST: "refused",
  PROHIBITED_CONTENT: "refused",
  SPII: "refused",
  LANGUAGE: "refused",
  OTHER: "refused",
  MODEL_ARMOR: "refused",
  IMAGE_SAFETY: "refused",
  IMAGE_PROHIBITED_CONTENT: "refused",
  IMAGE_RECITATION: "refused",
  IMAGE_OTHER: "refused",
} as const;

/**
 * The model tried to call a tool in place of answering. The same seed would do so again, so the reply is stored with no
 * text, fails the task's check, and is asked for with a new seed. Where tools were offered, it is an unreadable call.
 */
const NO_ANSWER = ["MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS", "NO_IMAGE"];

function decode(json: unknown): Decoded {
  const { modelVersion, modelStatus, candidates, promptFeedback, usageMetadata: counts } = response.parse(json);
  const first = candidates.at(0);
  const searches = first?.groundingMetadata?.webSearchQueries.filter(Boolean).length;
  const usage = counts && {
    // `toolUsePromptTokenCount` holds what a search retrieved, which Google does not charge for.
    inputTokens: counts.promptTokenCount,
    outputTokens: counts.candidatesTokenCount + (counts.thoughtsTokenCount ?? 0),
    cachedTokens: counts.cachedContentTokenCount,
    thinkingTokens: counts.thoughtsTokenCount,
    searches,
  };
  if (modelStatus?.modelStage === "RETIRED") {
    throw new ProviderError("request", "The reply says that this model is retired. Choose another.", {
      mayBeBilled: true,
    });
  }
  if (!first && !promptFeedback) throw new ProviderError("transient", "The server's reply has no candidate.");
  const parts = first?.content?.parts ?? [];
  const textOf = (isThought: boolean): string =>
    parts.flatMap(({ text = "", thought = false }) => (thought === isThought ? text : [])).join("");
  // With no candidate, the prompt was blocked.
  const reason = first?.finishReason ?? "SAFETY";
  const hasNoAnswer = NO_ANSWER.includes(reason);
  return {
    ending: hasNoAnswer ? "complete" : endingOf(reason, ENDINGS, usage),
    text: hasNoAnswer ? "" : textOf(false),
    thinking: textOf(true),
    model: modelVersion,
    toolCalls: hasNoAnswer
      ? [UNREADABLE_CALL]
      : parts.flatMap(({ functionCall: call }) => (call ? toolCall(call.id, call.name, call.args) : [])),
    parts: hasNoAnswer ? undefined : parts,
    grounded: Boolean(searches),
    sources: first?.groundingMetadata?.groundingChunks.flatMap(({ web }) =>
      web ? { url: web.uri, title: web.title } : [],
    ),
    usage,
  };
}

const AUTOMATIC_BUDGET = -1;

function thinkingOf({ think, effort }: ModelSettings, budget: number | undefined): ThinkingConfig | undefined {
  if (budget !== undefined && (think === false || effort !== undefined)) {
    refuse("`options.thinkingBudget` cannot go with `effort` or `think: false`. Remove one.");
  }
  if (think === false) return { thinkingBudget: 0 };
  if (effort !== undefined) return { thinkingLevel: effort.toUpperCase() as ThinkingLevel, includeThoughts: true };
  return think || budget ? { thinkingBudget: budget ?? AUTOMATIC_BUDGET, includeThoughts: true } : undefined;
}

/** Google's stand-in for a call that this model did not sign, which Gemini 3 would otherwise refuse. */
const UNSIGNED = "skip_thought_signature_validator";

function partsOf(turn: ChatMessage, request: ModelRequest, givenIds: Set<string | undefined>): Part[] {
  if (turn.role === "tool") {
    const { id, name } = turn.call;
    return [{ functionResponse: { id: givenIds.has(id) ? id : undefined, name, response: { output: turn.content } } }];
  }
  if (turn.role !== "assistant" || !turn.toolCalls) return [{ text: turn.content }];
  const calls = turn.toolCalls.map((call) => ({
    functionCall: { name: call.name, args: argumentsOf(call) },
    thoughtSignature: UNSIGNED,
  }));
  return nativeParts<Part>(turn, request) ?? (turn.content ? [{ text: turn.content }, ...calls] : calls);
}

function contentsOf(turns: ChatMessage[], request: ModelRequest): Content[] {
  // A result has an id only where Gemini gave its call one.
  const givenIds = new Set<string | undefined>();
  return withResultsJoined(turns).map((joined) => {
    const parts = joined.flatMap((turn) => partsOf(turn, request, givenIds));
    for (const { functionCall } of parts) givenIds.add(functionCall?.id);
    return { role: joined[0].role === "assistant" ? "model" : "user", parts };
  });
}

export function geminiContent({ topP, topK, thinkingBudget }: GoogleOptions): Codec<GeminiBody> {
  return {
    encode(request) {
      const { schema, settings } = request;
      const name = checkedName(request);
      asksProbabilities(request, "current Gemini models refuse to report them");
      const { ignoresSampling, mustThink } = geminiTraits(name);
      const sampling = { temperature: settings.temperature ?? undefined, topP, topK };
      if (ignoresSampling) refuseSampling(sampling, `${name} would ignore`);
      if (mustThink && settings.think === false) {
        refuse(`${name} cannot turn thinking off. Remove \`think\`, or set a low \`effort\` instead.`);
      }
      const { system, turns } = splitSystem(request.messages);
      const functionDeclarations = request.tools?.map(({ parameters, ...tool }) => ({
        ...tool,
        parametersJsonSchema: parameters,
      }));
      return {
        contents: contentsOf(turns, request),
        systemInstruction: system === undefined ? undefined : { parts: [{ text: system }] },
        tools: settings.search ? [{ googleSearch: {} }] : functionDeclarations && [{ functionDeclarations }],
        generationConfig: {
          ...sampling,
          seed: seedOf(request),
          maxOutputTokens: settings.maxTokens ?? DEFAULT_MAX_TOKENS,
          thinkingConfig: thinkingOf(settings, thinkingBudget),
          ...(schema && { responseMimeType: "application/json", responseJsonSchema: boundedSchema(schema) }),
        },
      };
    },
    decode,
  };
}
