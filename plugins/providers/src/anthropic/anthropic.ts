import { Anthropic } from "@anthropic-ai/sdk";
import type { Provider, ProviderContext } from "@delibera/core";
import { firstSet, resolveEndpoint, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import { CLIENT_SETTINGS, via } from "../http/stainless.js";
import type { AnthropicOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { HOSTED_ADVICE } from "../settings.js";
import { anthropicBatch } from "./batch.js";
import { anthropicMessages } from "./messages.js";

const SERVICE: Service = {
  ...HOSTED_ADVICE,
  name: "anthropic",
  keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  urlVariable: "ANTHROPIC_BASE_URL",
  home: "https://api.anthropic.com",
  surplusPath: /\/v1(\/messages)?$/,
};

export function createAnthropic(options: AnthropicOptions, context: ProviderContext): Provider {
  const server = new Server(SERVICE, resolveEndpoint(SERVICE, context), context.env);
  const { address, key = "unset" } = server.endpoint;
  // Both are given, because the SDK fills any gap from `process.env` and from its own files.
  const credentials = firstSet(context.env, ["ANTHROPIC_API_KEY"])
    ? { apiKey: key, authToken: null }
    : { apiKey: null, authToken: key };
  const client = new Anthropic({ ...CLIENT_SETTINGS, ...credentials, baseURL: address });
  const codec = anthropicMessages(options);

  const provider = providerOn(server, {
    codecFor: () => codec,
    send: (body, fetch) => client.messages.create(body as never, via(fetch)),
    async describe(name, fetch) {
      await client.models.retrieve(name, {}, via(fetch));
      return `accepts the key and serves ${name}`;
    },
  });
  return { ...provider, batch: anthropicBatch(server, client, codec) };
}
