import { type Provider, type ProviderContext, suggest } from "@delibera/core";
import { Ollama, type ShowResponse } from "ollama";
import { endpointAt, firstSet, parseUrl, type Service } from "../http/endpoint.js";
import { type Fetch, Server } from "../http/server.js";
import { isCloudModel } from "../model-names.js";
import { DEFAULT_CONTEXT, type OllamaOptions } from "../options.js";
import { providerOn } from "../provider.js";
import { checkedName, refuse } from "../settings.js";
import { Catalogue, findModel, type InstalledModel, readListing } from "./catalogue.js";
import { type OllamaBody, ollamaChat } from "./chat.js";
import { checkFit } from "./check-fit.js";
import { samplingDefaults } from "./sampling-defaults.js";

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

/** Ollama's own reading of a host: the scheme and the port may be left out. */
function parseHost(text: string, source: string): URL {
  if (text.includes("://")) return parseUrl(text, source);
  const url = parseUrl(`http://${text.startsWith(":") ? "127.0.0.1" : ""}${text}`, source);
  if (!/:\d+(\/|$)/.test(text)) url.port = "11434";
  // As a server's setting, this means every interface. Not every system can connect to it.
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  return url;
}

export function createOllama(options: OllamaOptions, context: ProviderContext): Provider {
  const { baseUrl, env } = context;
  const host = baseUrl ?? firstSet(env, [SERVICE.urlVariable]) ?? "127.0.0.1";
  const url = parseHost(host, baseUrl === undefined ? SERVICE.urlVariable : "--base-url");
  const isCloud = url.origin === CLOUD;
  const key = isCloud ? firstSet(env, SERVICE.keyVariables) : undefined;
  const server = new Server(SERVICE, context, endpointAt(url, SERVICE, key, isCloud));
  const { address } = server;
  const headers = key ? { authorization: `Bearer ${key}` } : undefined;
  // The SDK takes no signal, so each attempt has a client of its own.
  const client = (fetch: Fetch): Ollama => new Ollama({ host: address, headers, fetch });
  const list = (signal: AbortSignal): Promise<InstalledModel[]> =>
    server.attempt(signal, async (fetch) => readListing(await client(fetch).list()));
  const catalogue = new Catalogue(list);
  const codec = ollamaChat(options);

  const shown = new Map<string, Promise<Partial<ShowResponse> | undefined>>();
  /** Asked once per digest. A proxy may not pass the request on, and its models must still run. */
  function show(name: string, digest: string, signal: AbortSignal): Promise<Partial<ShowResponse> | undefined> {
    const details =
      shown.get(digest) ??
      server
        .attempt(signal, (fetch) => client(fetch).show({ model: name }))
        .catch((error) => {
          if (error?.fault !== "request") shown.delete(digest);
          return undefined;
        });
    shown.set(digest, details);
    return details;
  }

  /** A local server passes cloud models on to a paid service. */
  const isRemote = (name: string, installed?: InstalledModel): boolean =>
    isCloud || Boolean(installed?.remote_host) || isCloudModel(name);

  const provider = providerOn(server, {
    codecFor: () => codec,
    async send(body, fetch) {
      const response = await client(fetch).chat(body);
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
      const served = `serves ${installed.name}${installed.digest ? ` (digest ${installed.digest.slice(0, 12)})` : ""}`;
      if (isRemote(name, installed)) return `${served} from Ollama's cloud, which does not enforce a schema`;
      const details = await client(fetch).show({ model: name });
      checkFit(name, details, settings);
      const sent = { ...options, temperature: settings.temperature };
      const defaults = Object.entries(samplingDefaults(details, sent)).map((entry) => entry.join(" "));
      return defaults.length > 0 ? `${served}, and adds ${defaults.join(", ")}` : served;
    },
  });

  return {
    ...provider,
    swapsModels: !isCloud,
    async complete(request, signal) {
      const reply = await provider.complete(request, signal);
      const name = checkedName(request);
      const installed = await catalogue.entry(name, signal);
      const digest = installed?.digest;
      if (isRemote(name, installed)) return { ...reply, digest };
      const details = digest && (await show(name, digest, signal));
      if (!details) return { ...reply, digest, cost: 0 };
      checkFit(name, details, request.settings);
      const sent = (reply.sent as OllamaBody).options ?? {};
      return { ...reply, digest, cost: 0, samplingDefaults: samplingDefaults(details, sent) };
    },
  };
}
