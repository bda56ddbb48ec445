import type { Provider, ProviderContext } from "@delibera/core";
import { resolveEndpoint, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import type { GoogleOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { checkedName, HOSTED_ADVICE } from "../settings.js";
import { googleBatch } from "./batch.js";
import { googleClient } from "./client.js";
import { geminiContent } from "./generate-content.js";

const SERVICE: Service = {
  ...HOSTED_ADVICE,
  name: "google",
  keyVariables: ["GEMINI_API_KEY"],
  urlVariable: "GOOGLE_GEMINI_BASE_URL",
  home: "https://generativelanguage.googleapis.com",
  surplusPath: /\/v1(beta)?$/,
};

export function createGoogle(options: GoogleOptions, context: ProviderContext): Provider {
  // The SDK prefers GOOGLE_API_KEY, and a message must name the variable that was used.
  const service = context.env.GOOGLE_API_KEY?.trim() ? { ...SERVICE, keyVariables: ["GOOGLE_API_KEY"] } : SERVICE;
  const server = new Server(service, resolveEndpoint(service, context), context.env);
  const client = googleClient(server.endpoint);
  const codec = geminiContent(options);

  const provider = providerOn(server, {
    codecFor: () => codec,
    send: ({ contents, generationConfig, ...rest }, fetch, request) =>
      client.models.generateContent({
        model: checkedName(request),
        contents,
        // Left on, continuation sends and bills more requests within one call.
        config: { ...generationConfig, ...rest, automaticContinuation: false, httpOptions: { fetch } },
      }),
    async describe(name, fetch) {
      await client.models.get({ model: name, config: { httpOptions: { fetch } } });
      return `accepts the key and serves ${name}`;
    },
  });
  return { ...provider, batch: googleBatch(server, client, codec) };
}
