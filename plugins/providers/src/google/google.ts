import type { Provider, ProviderContext } from "@delibera/core";
import { firstSet, HOSTED_SERVICE, type Service } from "../http/endpoint.js";
import { Server } from "../http/server.js";
import type { GoogleOptions } from "../options.js";
import { providerOn } from "../provider.js";
import type { Codec } from "../reply.js";
import { checkedName } from "../settings.js";
import { googleBatch } from "./batch.js";
import { generateContent, googleClient } from "./client.js";
import { type GeminiBody, geminiContent } from "./generate-content.js";
import { refuseRerouted } from "./models.js";

const SERVICE: Service = {
  ...HOSTED_SERVICE,
  name: "google",
  keyVariables: ["GEMINI_API_KEY"],
  urlVariable: "GOOGLE_GEMINI_BASE_URL",
  home: "https://generativelanguage.googleapis.com",
  surplusPath: /\/v1(beta)?$/,
};

export function createGoogle(options: GoogleOptions, context: ProviderContext): Provider {
  // The SDK prefers GOOGLE_API_KEY, and a message must name the variable that was used.
  const service = firstSet(context.env, ["GOOGLE_API_KEY"])
    ? { ...SERVICE, keyVariables: ["GOOGLE_API_KEY"] }
    : SERVICE;
  const server = new Server(service, context);
  const client = googleClient(server.endpoint);
  const content = geminiContent(options);
  const codec: Codec<GeminiBody> = {
    ...content,
    encode(request) {
      // A gateway may reach the model by another route, so there the name in the reply decides.
      if (server.endpoint.naming === "vendor") refuseRerouted(checkedName(request));
      return content.encode(request);
    },
  };

  const provider = providerOn(server, {
    codecFor: () => codec,
    send: generateContent(client),
    async describe(name, fetch) {
      refuseRerouted(name);
      await client.models.get({ model: name, config: { httpOptions: { fetch } } });
      return `accepts the key and serves ${name}`;
    },
  });
  return { ...provider, batch: googleBatch(server, client, codec) };
}
