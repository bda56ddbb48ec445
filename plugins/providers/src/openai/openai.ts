import type { ModelRequest, Provider, ProviderContext } from "@delibera/core";
import { firstSet, resolveEndpoint, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import { via } from "../http/stainless.js";
import type { OpenaiOptions } from "../options.js";
import { type Codec, toReply } from "../reply.js";
import { checkedName, emptyRequest, HOSTED_ADVICE } from "../settings.js";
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

  return {
    address: server.address,
    complete: (request, signal) =>
      server.attempt(signal, async (fetch) => {
        const codec = codecFor(request);
        const sent = codec.encode(request);
        const response = await (codec === search
          ? client.responses.create(sent, via(fetch))
          : client.chat.completions.create(sent as never, via(fetch)));
        return toReply(request, sent, codec.decode(response));
      }),
    check: (model, signal) =>
      server.attempt(signal, async (fetch) => {
        const request = emptyRequest(model);
        codecFor(request).encode(request);
        await client.models.retrieve(checkedName(request), via(fetch));
        return `${server.address} accepts the key and serves ${checkedName(request)}`;
      }),
  };
}
