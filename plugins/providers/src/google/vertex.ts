import { InputError, type Provider, type ProviderContext, ProviderError } from "@delibera/core";
import { GoogleGenAI } from "@google/genai";
import { firstSet, HOSTED_SERVICE, resolveEndpoint, type Service } from "../http/endpoint.js";
import { type Fetch, Server } from "../http/server.js";
import type { GoogleOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { generateContent } from "./client.js";
import { FileCredentials } from "./credentials.js";
import { geminiContent } from "./generate-content.js";

function homeOf(location: string): string {
  // The location becomes part of a host's name.
  if (!/^[a-z\d-]+$/.test(location))
    throw new InputError("GOOGLE_CLOUD_LOCATION must be global or a region such as europe-west4.");
  if (location === "global") return "https://aiplatform.googleapis.com";
  const isMultiRegion = !location.includes("-");
  return isMultiRegion
    ? `https://aiplatform.${location}.rep.googleapis.com`
    : `https://${location}-aiplatform.googleapis.com`;
}

/** Gemini on Vertex AI, with an API key, an access token or a credentials file, in that order. */
export function createVertex(options: GoogleOptions, context: ProviderContext): Provider {
  const { env } = context;
  const project = firstSet(env, ["GOOGLE_CLOUD_PROJECT"]);
  const location = firstSet(env, ["GOOGLE_CLOUD_LOCATION"]) ?? "global";
  const variable = ["VERTEX_API_KEY", "VERTEX_ACCESS_TOKEN"].find((name) => firstSet(env, [name]));
  const service: Service = {
    name: "vertex",
    keyVariables: [variable ?? "GOOGLE_APPLICATION_CREDENTIALS"],
    urlVariable: "GOOGLE_VERTEX_BASE_URL",
    home: homeOf(location),
    surplusPath: /\/v1(beta1)?$/,
    overflowAdvice: HOSTED_SERVICE.overflowAdvice,
    notFoundAdvice: "Check the model's name, GOOGLE_CLOUD_PROJECT, and that GOOGLE_CLOUD_LOCATION offers the model.",
  };
  const endpoint = resolveEndpoint(service, context);
  const { address, key } = endpoint;
  // The path of a credentials file is no key, and may hold any character.
  const server = new Server(service, context, { ...endpoint, key: variable && key });
  const file = new FileCredentials(env);
  const hasApiKey = variable === "VERTEX_API_KEY";

  // Given a key and a location, the SDK neither searches for credentials nor prints to standard output.
  const client = new GoogleGenAI({
    vertexai: true,
    apiKey: hasApiKey ? key : "unset",
    project: project ?? "",
    location,
    httpOptions: { baseUrl: address },
  });
  const authorized =
    (fetch: Fetch): Fetch =>
    async (url, init) => {
      if (hasApiKey) return fetch(url, init);
      const { "x-goog-api-key": _, ...headers } = Object.fromEntries(new Headers(init?.headers));
      const credentials = variable ? { authorization: `Bearer ${key}` } : await file.headers();
      return fetch(url, { ...init, headers: { ...headers, ...credentials } });
    };
  const codec = geminiContent(options);
  const send = generateContent(client);

  return providerOn(server, {
    checkCredentials() {
      if (!project && !hasApiKey) {
        throw new ProviderError(
          "auth",
          "GOOGLE_CLOUD_PROJECT is not set. Put it in the environment or in a .env file.",
        );
      }
      if (!variable) file.load();
    },
    codecFor: () => codec,
    send: (body, fetch, ...rest) => send(body, authorized(fetch), ...rest),
    async describe(name, fetch) {
      // Counting tokens is free, and unlike the catalogue it goes through the project and the location.
      await client.models.countTokens({
        model: name,
        contents: "Hello",
        config: { httpOptions: { fetch: authorized(fetch) } },
      });
      return `accepts the credentials and serves ${name}`;
    },
  });
}
