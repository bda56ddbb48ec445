import { Anthropic } from "@anthropic-ai/sdk";
import type { Provider, ProviderContext } from "@delibera/core";
import { firstSet, resolveEndpoint, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import { CLIENT_SETTINGS, via } from "../http/stainless.js";
import type { AnthropicOptions } from "../options.js";
import { toReply } from "../reply.js";
import { checkedName, emptyRequest, HOSTED_ADVICE } from "../settings.js";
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

  return {
    address,
    complete: (request, signal) =>
      server.attempt(signal, async (fetch) => {
        const sent = codec.encode(request);
        return toReply(request, sent, codec.decode(await client.messages.create(sent as never, via(fetch))));
      }),
    check: (model, signal) =>
      server.attempt(signal, async (fetch) => {
        const request = emptyRequest(model);
        codec.encode(request);
        await client.models.retrieve(checkedName(request), {}, via(fetch));
        return `${address} accepts the key and serves ${checkedName(request)}`;
      }),
  };
}
