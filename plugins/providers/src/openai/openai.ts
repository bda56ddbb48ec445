import type { Provider, ProviderContext } from "@delibera/core";
import { z } from "zod";
import { firstSet, HOSTED_SERVICE, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import { via } from "../http/stainless.js";
import type { OpenaiOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { optionalText } from "../reply.js";
import { describeListed } from "../retirement.js";
import { openaiBatch } from "./batch.js";
import { openaiCalls } from "./calls.js";
import { openaiClient } from "./client.js";

const SERVICE: Service = {
  ...HOSTED_SERVICE,
  name: "openai",
  keyVariables: ["OPENAI_API_KEY"],
  urlVariable: "OPENAI_BASE_URL",
  home: "https://api.openai.com/v1",
  surplusPath: /\/chat\/completions$/,
};

const listed = z.object({ shutdown_date: optionalText });

export function createOpenai(options: OpenaiOptions, context: ProviderContext): Provider {
  const server = new Server(SERVICE, context);
  const account = server.endpoint.isOwn ? context.env : {};
  const [organization, project] = ["OPENAI_ORG_ID", "OPENAI_PROJECT_ID"].map((name) => firstSet(account, [name]));
  const client = openaiClient(server.endpoint, organization, project);
  const calls = openaiCalls(client, options, via);

  const provider = providerOn(server, {
    ...calls,
    async describe(name, fetch) {
      const { shutdown_date } = listed.parse(await client.models.retrieve(name, via(fetch)));
      return describeListed(name, Date.parse(shutdown_date ?? "") <= Date.now(), shutdown_date);
    },
  });
  return { ...provider, batch: openaiBatch(server, client, calls.codecFor) };
}
