import { type Provider, type ProviderContext, suggest } from "@delibera/core";
import { Ollama } from "ollama";
import { endpointAt, firstSet, parseOllamaHost, type Service } from "../http/endpoint.js";
import { type Fetch, Server } from "../http/server.js";
import type { OllamaOptions } from "../options.js";
import { toReply } from "../reply.js";
import { checkedName, emptyRequest, refuse } from "../settings.js";
import { Catalogue, findModel, type InstalledModel, readListing } from "./catalogue.js";
import { DEFAULT_CONTEXT, ollamaChat } from "./chat.js";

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

  return {
    address,
    swapsModels: !isCloud,
    complete: (request, signal) =>
      server.attempt(signal, async (fetch) => {
        const sent = codec.encode(request);
        const response = await client(fetch).chat(sent as { model: string });
        const reply = toReply(request, sent, codec.decode(response));
        const name = checkedName(request);
        const installed = await catalogue.entry(name, response.load_duration > RELOAD_NS ? Date.now() : 0, signal);
        // A local server passes cloud models on to a paid service.
        const isRemote = isCloud || "remote_host" in response || installed?.remote_host || /[:-]cloud$/.test(name);
        return { ...reply, digest: installed?.digest, cost: isRemote ? undefined : 0 };
      }),
    async check(model, signal) {
      const name = checkedName(emptyRequest(model));
      const models = await list(signal);
      const installed = findModel(models, name);
      if (!installed) {
        const names = models.map((other) => other.name);
        return refuse(
          `${address} has no model "${name}". Install it with \`ollama pull ${name}\`. ${suggest(name, names)}`,
        );
      }
      const shown = await server.attempt(signal, (fetch) => client(fetch).show({ model: name }));
      const { think, effort, context } = model.settings;
      if ((think || effort) && shown.capabilities?.includes("thinking") === false) {
        refuse(`${name} cannot think. Remove \`think\` and \`effort\` from this model.`);
      }
      const trained = Object.entries(shown.model_info ?? {}).find(([field]) => field.endsWith(".context_length"))?.[1];
      if (context !== undefined && context > trained) {
        refuse(`${name} was trained on ${trained} tokens, and Ollama would hold \`context\` to that. Lower it.`);
      }
      if (shown.template?.trim() === "{{ .Prompt }}" && !/^RENDERER /m.test(shown.modelfile ?? "")) {
        refuse(
          `${name} has no chat template, so it would never see the system message. Add a TEMPLATE to its Modelfile.`,
        );
      }
      return `${address} serves ${installed.name}${installed.digest ? ` (digest ${installed.digest.slice(0, 12)})` : ""}`;
    },
  };
}
