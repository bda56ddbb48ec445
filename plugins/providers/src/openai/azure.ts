import type { Provider, ProviderContext } from "@delibera/core";
import { HOSTED_SERVICE, resolveEndpoint, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import type { OpenaiOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { openaiCalls } from "./calls.js";
import { openaiClient, withOwnHeaders } from "./client.js";

const SERVICE: Service = {
  ...HOSTED_SERVICE,
  name: "azure",
  keyVariables: ["AZURE_OPENAI_API_KEY", "AZURE_OPENAI_AD_TOKEN"],
  urlVariable: "AZURE_OPENAI_ENDPOINT",
  exampleUrl: "https://RESOURCE.openai.azure.com",
  surplusPath: /(\/openai(\/.*)?|\/v1)$/,
  notFoundAdvice: "Check the name, which is that of your deployment, and that AZURE_OPENAI_ENDPOINT is its resource's.",
};

/** Azure's v1 API, which is OpenAI's with a deployment's name in place of a model's. */
export function createAzure(options: OpenaiOptions, context: ProviderContext): Provider {
  const resource = resolveEndpoint(SERVICE, context);
  // The portal's URLs carry a dated version, which the v1 API refuses.
  const query = new URLSearchParams(resource.query);
  query.delete("api-version");
  const endpoint = { ...resource, address: `${resource.address}/openai/v1`, query: String(query) };
  const client = openaiClient(endpoint);
  const through = withOwnHeaders(endpoint);

  return providerOn(new Server(SERVICE, context, endpoint), {
    ...openaiCalls(client, options, through),
    async describe(name, fetch) {
      await client.models.list(through(fetch));
      return `accepts the key. Only a call shows whether the deployment ${name} exists`;
    },
  });
}
