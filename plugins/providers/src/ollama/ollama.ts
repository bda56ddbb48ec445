import type { Provider, ProviderContext } from "@delibera/core";
import { Ollama } from "ollama";
import { endpointAt, firstSet, parseOllamaHost, type Service } from "../http/endpoint.js";
import { type Fetch, Server } from "../http/server.js";
import type { OllamaOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { checkedName } from "../settings.js";
import { Catalogue, type InstalledModel, readListing } from "./catalogue.js";
import { DEFAULT_CONTEXT, ollamaChat } from "./chat.js";
import { describeModel } from "./describe-model.js";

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

  const provider = providerOn(server, {
    codecFor: () => codec,
    async send(body, fetch) {
      const response = await client(fetch).chat(body as { model: string });
      if (response.load_duration > RELOAD_NS) catalogue.forget();
      return response;
    },
    describe: (name, fetch, { settings }) => describeModel(client(fetch), name, settings),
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
      return { ...reply, digest: installed?.digest, cost: isRemote ? undefined : 0 };
    },
  };
}
