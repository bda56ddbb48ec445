import type { ModelRequest, ModelSettings, Provider, ProviderError } from "@delibera/core";
import { plugins } from "@delibera/providers";
import { KEYS, mockApi } from "./mock-api.js";
import type { ProviderName } from "./wire-formats.js";

export const SCHEMA = {
  type: "object",
  properties: {
    explanation: { type: "string", maxLength: 40 },
    score: { type: "integer", enum: [-1, 0, 1] },
    percents: { type: "array", items: { type: "integer", minimum: 1, maximum: 100 }, minItems: 2, maxItems: 2 },
  },
  required: ["explanation", "score", "percents"],
  additionalProperties: false,
};

export const never = (): AbortSignal => new AbortController().signal;

export async function createProvider(name: ProviderName, baseUrl?: string, env = {}, options = {}) {
  const plugin = plugins.find((other) => other.name === name);
  return (await plugin.create(plugin.options.parse(options), { baseUrl, env })) as Provider;
}

export function requestTo(model: string, settings: ModelSettings = {}, user = "Rate this."): ModelRequest {
  const messages = [
    { role: "system" as const, content: "You rate statements." },
    { role: "user" as const, content: user },
  ];
  return { model, settings, messages, schema: SCHEMA, seed: 7 };
}

/** A provider with a mock server of its own, and a way to make one call to the model "m". */
export async function connect(name: ProviderName, { env = KEYS as object, options = {} } = {}) {
  const api = await mockApi();
  const provider = await createProvider(name, api.urlFor(name), env, options);
  const ask = (settings: ModelSettings = {}, signal = never()) =>
    provider.complete(requestTo(`${name}/m`, settings), signal);
  return { api, provider, ask };
}

export function failureOf(attempt: Promise<unknown>): Promise<ProviderError> {
  return attempt.then(
    (result) => Promise.reject(new Error(`Expected a failure, and got ${JSON.stringify(result)}`)),
    (error) => error,
  );
}
