import { Anthropic } from "@anthropic-ai/sdk";
import type { Provider, ProviderContext } from "@delibera/core";
import { z } from "zod";
import { firstSet, HOSTED_SERVICE, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import { CLIENT_SETTINGS, via } from "../http/stainless.js";
import type { AnthropicOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { optionalText } from "../reply.js";
import { describeListed } from "../retirement.js";
import { anthropicBatch } from "./batch.js";
import { anthropicMessages, versionHeaders } from "./messages.js";
import { wholeTurn } from "./paused-turn.js";

const SERVICE: Service = {
  ...HOSTED_SERVICE,
  name: "anthropic",
  keyVariables: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  urlVariable: "ANTHROPIC_BASE_URL",
  home: "https://api.anthropic.com",
  surplusPath: /\/v1(\/messages)?$/,
};

const listed = z.object({ lifecycle: optionalText, retires_at: optionalText });

export function createAnthropic(options: AnthropicOptions, context: ProviderContext): Provider {
  const server = new Server(SERVICE, context);
  const { address, key = "unset" } = server.endpoint;
  // Both are given, because the SDK fills any gap from `process.env` and from its own files.
  const credentials = firstSet(context.env, ["ANTHROPIC_API_KEY"])
    ? { apiKey: key, authToken: null }
    : { apiKey: null, authToken: key };
  const workspace = firstSet(context.env, ["ANTHROPIC_WORKSPACE_ID"]);
  const defaultHeaders = workspace ? { "anthropic-workspace-id": workspace } : undefined;
  const client = new Anthropic({ ...CLIENT_SETTINGS, ...credentials, baseURL: address, defaultHeaders });
  const codec = anthropicMessages(options);

  const provider = providerOn(server, {
    codecFor: () => codec,
    send: (body, fetch) =>
      wholeTurn(body, (part) => client.messages.create(part, { ...via(fetch), headers: versionHeaders([part]) })),
    async describe(name, fetch) {
      const { lifecycle, retires_at } = listed.parse(await client.models.retrieve(name, {}, via(fetch)));
      return describeListed(name, lifecycle === "retired", retires_at);
    },
  });
  return { ...provider, batch: anthropicBatch(server, client, codec) };
}
