import { z } from "zod";
import type { Message } from "./channel.js";
import type { JsonSchema } from "./task.js";

/** Everything here is part of a call's key. */
export const modelSettings = z.strictObject({
  temperature: z.number().min(0).max(2).nullable().optional().describe("Wins over the agents' own. Null sends none"),
  maxTokens: z.int().positive().optional().describe("The cap on output, thinking included"),
  think: z.boolean().optional().describe("Turns thinking on or off"),
  effort: z.string().optional().describe("Reasoning effort, in the provider's own words"),
  context: z.int().positive().optional().describe("The context window to ask a local server for, in tokens"),
  seed: z.boolean().optional().describe("False sends no sampling seed"),
  search: z.boolean().optional().describe("Grounds the answer in a web search"),
  probabilities: z
    .union([z.boolean(), z.literal("if-available")], { error: "give true, false or if-available." })
    .optional()
    .describe("Also reads the chance of each possible answer. True is refused where the model gives none"),
  options: z.record(z.string(), z.unknown()).optional().describe("The provider's own options"),
});
export type ModelSettings = z.output<typeof modelSettings>;

/** The output cap that every provider sends when `maxTokens` is not set. */
export const DEFAULT_MAX_TOKENS = 4096;

export interface Model {
  /** `provider/model`. */
  id: string;
  /** Its name under `models` in the scenario. Servers can be assigned by it; it is no part of the experiment. */
  alias?: string;
  settings: ModelSettings;
  fallback: string[];
}

/** Splits `provider/model` at the first slash. */
export function splitModelId(id: string): { provider: string; name: string } {
  const slash = id.indexOf("/");
  return slash < 0 ? { provider: id, name: "" } : { provider: id.slice(0, slash), name: id.slice(slash + 1) };
}

/** A model, then its fallbacks. One of another provider takes neither the model's alias nor its provider's options. */
export function chainOf({ id, alias, settings, fallback }: Model): Model[] {
  const { options: _, ...portable } = settings;
  return [id, ...fallback].map((link) =>
    splitModelId(link).provider === splitModelId(id).provider
      ? { id: link, alias, settings, fallback: [] }
      : { id: link, settings: portable, fallback: [] },
  );
}

/** A model with the templates that it is prompted by. */
export interface Voice {
  model: Model;
  /** Begins the system message. */
  prompt: string;
  /** The user message. */
  template: string;
}

/** A tool as a model is told of it. */
export interface ToolDefinition {
  name: string;
  description: string;
  parameters: { type: "object"; [keyword: string]: unknown };
}

export interface ToolCall {
  /** Empty in a reply from an API that gives none. The engine then makes one. */
  id: string;
  name: string;
  /** Text where the model wrote no JSON object. */
  arguments: Record<string, unknown> | string;
}

/** A reply that calls tools, in its API's own form. The API wants it back unchanged, for the signatures of its thinking. */
export interface NativeReply {
  /** The id of the model that was asked. No other can be sent it. */
  model: string;
  parts: unknown[];
}

export type ChatMessage =
  | { role: "system" | "user"; content: string }
  | { role: "assistant"; content: string; toolCalls?: ToolCall[]; native?: NativeReply }
  /** One follows for each call, in the calls' order. Only a request with `tools` has them. */
  | { role: "tool"; content: string; call: Pick<ToolCall, "id" | "name"> };

/** A message of a prompt as its reader sees it, without its true sender. */
export type ShownMessage = Pick<Message, "section" | "role" | "identity" | "answer">;

/** What a probe's lettered options stand for. */
export interface LetteredOptions {
  /** In the order of their letters. */
  options: (string | number)[];
  /** The dimension whose scores they are. Absent for labels. */
  dimension?: string;
  /** The system message and the schema with which the task itself would ask. */
  system: string;
  schema: JsonSchema;
}

export interface ModelRequest {
  /** `provider/model`. */
  model: string;
  settings: ModelSettings;
  messages: ChatMessage[];
  /** Absent when the reply is prose. */
  schema?: JsonSchema;
  /** Never beside a schema, which on local servers leaves no room for a call. */
  tools?: ToolDefinition[];
  seed: number;
  /** The messages that the prompt shows, for a provider that simulates a model. It is not keyed, sent or stored. */
  shown?: ShownMessage[];
  /** Like `shown`, it is only for a provider that simulates a model. */
  lettered?: LetteredOptions;
  /** The fields that a reply in prose must state. It too is only for a provider that simulates a model. */
  proseFields?: JsonSchema;
  /**
   * Set as the request is sent, for a model whose cache needs marks, and neither keyed nor stored. `marks` are the indices
   * of up to four messages that end a prefix to read or write. Requests that can share a prefix have one `key`.
   */
  cache?: { key: string; marks: number[] };
}

/** Plain data, so that it can travel on a queue. */
export interface Call {
  key: string;
  request: ModelRequest;
  alias?: string;
  fallback: string[];
  /** A later prompt is due to begin with all of this one. */
  isContinued?: boolean;
}

export interface Usage {
  /** All of the prompt, cached or not. */
  inputTokens: number;
  /** All of the output, thinking included. */
  outputTokens: number;
  cachedTokens?: number;
  /** The part of the prompt that was written to the vendor's cache, which costs extra. */
  cacheWriteTokens?: number;
  thinkingTokens?: number;
  /** Web searches, which are billed apart. */
  searches?: number;
}

/** The distribution that one field of a reply was sampled from, given the reply up to that field. */
export interface FieldProbabilities {
  /** Values of the field's `enum`. The chances sum to 1, and a value that is left out has none. */
  values: [value: unknown, chance: number][];
  /** The probability that the server gave to legal values, before any temperature or renormalising. */
  legalShare: number;
}

/** What a model said, before any parsing. */
export interface Reply {
  ending: "complete" | "truncated" | "refused";
  text: string;
  /** Never parsed and never passed to other agents. */
  thinking?: string;
  /** Set only on a complete reply to a request with `tools`. */
  toolCalls?: ToolCall[];
  native?: NativeReply;
  /** The name that the server gave for the model. */
  model: string;
  digest?: string;
  /** `model` is not the one asked for, nor its snapshot or the target of an alias. This stops a run. */
  substituted?: boolean;
  /** The server named no model in this reply, so `model` is the name that was asked for. */
  unnamed?: boolean;
  /** The host that a router passed the call to. */
  host?: string;
  /** The values that the server gave to sampling settings that the request left out. */
  samplingDefaults?: Record<string, number>;
  /** For the top-level fields of the schema that have an `enum`. A field that could not be read is absent. */
  probabilities?: Record<string, FieldProbabilities>;
  /** Absent when the server reported none. */
  usage?: Usage;
  /** The request's body as it was sent. */
  sent?: unknown;
  simulated?: boolean;
  /** Whether a search really ran. Set only when one was asked for. */
  grounded?: boolean;
  /** The web pages that a searching model used. */
  sources?: { url: string; title?: string }[];
  /** Set when a model of the fallback chain answered. */
  fallback?: { model: string; reason: string };
  /** In US dollars. Absent when the price is unknown. */
  cost?: number;
  /** It came through a batch API, at half the price of its tokens. */
  batched?: boolean;
  /** It was taken from another study, which paid for it. */
  reused?: boolean;
  milliseconds?: number;
}
