import type { ModelRequest, Provider, ProviderContext } from "@delibera/core";
import { firstSet, resolveEndpoint, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import { via } from "../http/stainless.js";
import type { OpenaiOptions } from "../options.js";
import { providerOn } from "../provider.js";
import type { Codec } from "../reply.js";
import { HOSTED_ADVICE } from "../settings.js";
import { openaiBatch } from "./batch.js";
import { openaiChat } from "./chat.js";
import { openaiClient } from "./client.js";
import { openaiSearch } from "./responses.js";

const SERVICE: Service = {
  ...HOSTED_ADVICE,
  name: "openai",
  keyVariables: ["OPENAI_API_KEY"],
  urlVariable: "OPENAI_BASE_URL",
  home: "https://api.openai.com/v1",
  surplusPath: /\/chat\/completions$/,
};

export function createOpenai(options: OpenaiOptions, context: ProviderContext): Provider {
  const server = new Server(SERVICE, resolveEndpoint(SERVICE, context), context.env);
  const account = server.endpoint.isOwn ? context.env : {};
  const [organization, project] = ["OPENAI_ORG_ID", "OPENAI_PROJECT_ID"].map((name) => firstSet(account, [name]));
  const client = openaiClient(server.endpoint, organization, project);
  const [chat, search] = [openaiChat(options), openaiSearch(options)];
  const codecFor = ({ settings }: ModelRequest): Codec => (settings.search ? search : chat);

  const provider = providerOn(server, {
    codecFor,
    send: (body, fetch, { settings }) =>
      settings.search
        ? client.responses.create(body, via(fetch))
        : client.chat.completions.create(body as never, via(fetch)),
    async describe(name, fetch) {
      await client.models.retrieve(name, via(fetch));
      return `accepts the key and serves ${name}`;
    },
  });
  return { ...provider, batch: openaiBatch(server, client, codecFor) };
}
