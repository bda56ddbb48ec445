import { DEFAULT_MAX_TOKENS, type ModelSettings, ProviderError } from "@delibera/core";
import { z } from "zod";
import type { GoogleOptions } from "../options.js";
import { type Codec, type Decoded, endingOf, ifReported, tokens, words } from "../reply.js";
import { boundedSchema } from "../schema-dialects.js";
import { checkedName, refuse, seedOf, splitSystem } from "../settings.js";

/** The body as the REST API takes it, which is also a line of a batch file. */
export interface GeminiBody {
  contents: { role: string; parts: { text: string }[] }[];
  systemInstruction?: { parts: { text: string }[] };
  tools?: object[];
  generationConfig: object;
}

const candidate = z.object({
  finishReason: z.string(),
  content: z
    .object({ parts: z.array(z.object({ text: words, thought: z.boolean().optional() })).optional() })
    .nullish(),
  groundingMetadata: ifReported(
    z.object({
      webSearchQueries: z.array(z.string()).default([]),
      groundingChunks: z.array(z.object({ web: ifReported(z.object({ uri: z.string(), title: words })) })).default([]),
    }),
  ),
});

const response = z.object({
  modelVersion: words,
  candidates: z.array(candidate).default([]),
  promptFeedback: ifReported(z.object({ blockReason: z.string() })),
  usageMetadata: ifReported(
    z.object({
      promptTokenCount: tokens,
      candidatesTokenCount: tokens.default(0),
      toolUsePromptTokenCount: tokens.default(0),
      thoughtsTokenCount: tokens.optional(),
      cachedContentTokenCount: tokens.optional(),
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
} as const;

function decode(json: unknown): Decoded {
  const { modelVersion, candidates, promptFeedback, usageMetadata: usage } = response.parse(json);
  const first = candidates.at(0);
  if (!first && !promptFeedback) throw new ProviderError("transient", "The server's reply has no candidate.");
  const parts = first?.content?.parts ?? [];
  const textOf = (isThought: boolean): string =>
    parts.flatMap(({ text = "", thought = false }) => (thought === isThought ? text : [])).join("");
  const searches = first?.groundingMetadata?.webSearchQueries.filter(Boolean).length;
  return {
    ending: first ? endingOf(first.finishReason, ENDINGS) : "refused",
    text: textOf(false),
    thinking: textOf(true),
    model: modelVersion,
    grounded: Boolean(searches),
    sources: first?.groundingMetadata?.groundingChunks.flatMap(({ web }) =>
      web ? { url: web.uri, title: web.title } : [],
    ),
    usage: usage && {
      inputTokens: usage.promptTokenCount + usage.toolUsePromptTokenCount,
      outputTokens: usage.candidatesTokenCount + (usage.thoughtsTokenCount ?? 0),
      cachedTokens: usage.cachedContentTokenCount,
      thinkingTokens: usage.thoughtsTokenCount,
      searches,
    },
  };
}

const AUTOMATIC_BUDGET = -1;

function thinkingOf({ think, effort }: ModelSettings, budget: number | undefined): object | undefined {
  if (budget !== undefined && (think === false || effort !== undefined)) {
    refuse("`options.thinkingBudget` cannot go with `effort` or `think: false`. Remove one.");
  }
  if (think === false) return { thinkingBudget: 0 };
  if (effort !== undefined) return { thinkingLevel: effort.toUpperCase(), includeThoughts: true };
  return think || budget ? { thinkingBudget: budget ?? AUTOMATIC_BUDGET, includeThoughts: true } : undefined;
}

/** From 3.5 Flash-Lite and 3.6 on, the API is reported to accept a temperature and ignore it. */
function ignoresTemperature(name: string): boolean {
  const version = Number(/gemini-(\d+(?:\.\d+)?)-/.exec(name)?.[1]);
  return version >= 3.6 || name.includes("gemini-3.5-flash-lite");
}

export function geminiContent({ topP, topK, thinkingBudget }: GoogleOptions): Codec<GeminiBody> {
  return {
    encode(request) {
      const { schema, settings } = request;
      const name = checkedName(request);
      const temperature = settings.temperature ?? undefined;
      if (temperature !== undefined && ignoresTemperature(name)) {
        refuse(`${name} would ignore the temperature. Set \`temperature: null\` on this model, under \`models\`.`);
      }
      const { system, turns } = splitSystem(request.messages);
      return {
        contents: turns.map(({ role, content }) => ({
          role: role === "assistant" ? "model" : "user",
          parts: [{ text: content }],
        })),
        systemInstruction: system === undefined ? undefined : { parts: [{ text: system }] },
        tools: settings.search ? [{ googleSearch: {} }] : undefined,
        generationConfig: {
          temperature,
          topP,
          topK,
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
