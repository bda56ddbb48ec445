import { type Provider, type ProviderContext, suggest } from "@delibera/core";
import { Ollama, type ShowResponse } from "ollama";
import { endpointAt, firstSet, parseOllamaHost, type Service } from "../http/endpoint.js";
import { type Fetch, Server } from "../http/server.js";
import type { OllamaOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { checkedName, refuse } from "../settings.js";
import { Catalogue, findModel, type InstalledModel, readListing } from "./catalogue.js";
import { DEFAULT_CONTEXT, ollamaChat } from "./chat.js";
import { checkFit } from "./check-fit.js";

const SERVICE: Service = {
  name: "ollama",
  keyVariables: ["OLLAMA_API_KEY"],
  urlVariable: "OLLAMA_HOST",
  surplusPath: /\/(v1|api(\/chat)?)$/,
  overflowAdvice: `Raise \`context\` on this model (${DEFAULT_CONTEXT} unless set). Ollama holds it to the length that the model was trained on.`,
  notFoundAdvice: "Install the model with `ollama pull`, or check its name with `ollama list`.",
};

const CLOUD = "https://ollama.com";

/** A `load_duration` above this, in nanoseconds, means that the server may have read new weights. */
const RELOAD_NS = 250e6;

export function createOllama(options: OllamaOptions, { baseUrl, env }: ProviderContext): Provider {
  const host = baseUrl ?? firstSet(env, [SERVICE.urlVariable]) ?? "127.0.0.1";
  const url = parseOllamaHost(host, baseUrl === undefined ? SERVICE.urlVariable : "--base-url");
  const isCloud = url.origin === CLOUD;
  const key = isCloud ? firstSet(env, SERVICE.keyVariables) : undefined;
  const server = new Server(SERVICE, endpointAt(url, SERVICE, key, isCloud), env);
  const { address } = server;
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  // The SDK takes no signal, so each attempt has a client of its own.
  const client = (fetch: Fetch): Ollama => new Ollama({ host: address, headers, fetch });
  const list = (signal: AbortSignal): Promise<InstalledModel[]> =>
    server.attempt(signal, async (fetch) => readListing(await client(fetch).list()));
  const catalogue = new Catalogue(list);
  const codec = ollamaChat(options);

  const shown = new Map<string, Promise<Partial<ShowResponse>>>();
  /** Asked once per digest. A proxy may not pass the request on, and its models must still run. */
  function show(name: string, digest: string, signal: AbortSignal): Promise<Partial<ShowResponse>> {
    const details =
      shown.get(digest) ??
      server
        .attempt(signal, (fetch) => client(fetch).show({ model: name }))
        .catch((error) => {
          if (error?.fault !== "request") shown.delete(digest);
          return {};
        });
    shown.set(digest, details);
    return details;
  }

  const provider = providerOn(server, {
    codecFor: () => codec,
    async send(body, fetch) {
      const response = await client(fetch).chat(body as { model: string });
      if (response.load_duration > RELOAD_NS) catalogue.forget();
      return response;
    },
    async describe(name, fetch, { settings }) {
      const models = readListing(await client(fetch).list());
      const installed = findModel(models, name);
      if (!installed) {
        const choices = suggest(
          name,
          models.map((other) => other.name),
        );
        return refuse(`${address} has no model "${name}". Install it with \`ollama pull ${name}\`. ${choices}`);
      }
      if (!installed.remote_host) checkFit(name, await client(fetch).show({ model: name }), settings);
      return `serves ${installed.name}${installed.digest ? ` (digest ${installed.digest.slice(0, 12)})` : ""}`;
    },
  });

  return {
    ...provider,
    swapsModels: !isCloud,
    async complete(request, signal) {
      const reply = await provider.complete(request, signal);
      const name = checkedName(request);
      const installed = await catalogue.entry(name, signal);
      // A local server passes cloud models on to a paid service.
      const isRemote = isCloud || installed?.remote_host || /[:-]cloud$/.test(name);
      const digest = installed?.digest;
      if (digest && !isRemote) checkFit(name, await show(name, digest, signal), request.settings);
      return { ...reply, digest, cost: isRemote ? undefined : 0 };
    },
  };
}
