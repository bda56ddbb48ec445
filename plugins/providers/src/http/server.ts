import { messageOf, type ProviderContext, ProviderError } from "@delibera/core";
import { Agent, type Dispatcher, EnvHttpProxyAgent } from "undici";
import { z } from "zod";
import { type Endpoint, firstSet, type Service } from "./endpoint.js";
import { exchange } from "./exchange.js";
import { type Failure, faultOf, parseJson, statusOf } from "./faults.js";
import { Secrets } from "./secrets.js";

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;

/** The caller's signal is the only time limit. Node's own would end a slow local call at five minutes. */
const NO_LIMITS = { headersTimeout: 0, bodyTimeout: 0 };

const JSON_HEADERS = new Headers({ "content-type": "application/json" });

/** As much of a Response as the SDKs read. A real one builds a web stream, which costs more than the rest of a call. */
function leanResponse(json: unknown, url: string): Response {
  return { ok: true, status: 200, url, headers: JSON_HEADERS, body: null, json: async () => json } as Response;
}

function dispatcherFor(address: string, env: ProviderContext["env"]): Dispatcher {
  const httpsProxy = address.startsWith("https:") && firstSet(env, ["https_proxy", "HTTPS_PROXY"]);
  if (!httpsProxy) return new Agent(NO_LIMITS);
  return new EnvHttpProxyAgent({ ...NO_LIMITS, httpsProxy, noProxy: firstSet(env, ["no_proxy", "NO_PROXY"]) ?? "" });
}

/**
 * One server, and the `fetch` that an SDK reaches it through. The SDKs each lose something of a failure (its status, its
 * headers or the whole error), so failures are read here, before an SDK sees them.
 */
export class Server {
  readonly address: string;
  readonly #origin: string;
  readonly #secrets: Secrets;
  readonly #dispatcher: Dispatcher;

  constructor(
    private readonly service: Service,
    readonly endpoint: Endpoint,
    env: ProviderContext["env"],
  ) {
    this.address = endpoint.address;
    this.#origin = new URL(endpoint.address).origin;
    this.#secrets = new Secrets(endpoint.secrets);
    this.#dispatcher = dispatcherFor(endpoint.address, env);
  }

  /** Runs SDK calls that are answered in JSON. Whatever goes wrong is thrown as a ProviderError or the signal's reason. */
  attempt<T>(signal: AbortSignal, action: (fetch: Fetch) => Promise<T>): Promise<T> {
    return this.#guard(signal, action, (url, init) => this.#fetchJson(String(url), init, signal));
  }

  /** The same for uploads and downloads. */
  transfer<T>(signal: AbortSignal, action: (fetch: Fetch) => Promise<T>): Promise<T> {
    return this.#guard(signal, action, async (url, init) => {
      const encoded = new Request(url, init);
      const body = init?.body ? Buffer.from(await encoded.arrayBuffer()) : undefined;
      const answer = await this.#send(encoded.url, { method: encoded.method, headers: encoded.headers, body }, signal);
      return new Response(answer.body, { headers: answer.headers as Record<string, string> });
    });
  }

  fault(failure: Failure): ProviderError {
    return faultOf(failure, this.service, this.address, this.#secrets);
  }

  /** For an error object that came with no status of its own. */
  faultIn(error: unknown, headers?: Failure["headers"]): ProviderError {
    return this.fault({ status: statusOf(error), body: JSON.stringify({ error }), headers });
  }

  explain(error: unknown): ProviderError {
    if (error instanceof ProviderError) return error;
    const problem =
      error instanceof z.ZodError
        ? `its reply is not of this API's form, at "${error.issues[0].path.join(".")}"`
        : this.#secrets.hideInMessage(messageOf(error));
    return new ProviderError("transient", `${this.address} gave no usable reply: ${problem}.`);
  }

  async #guard<T>(signal: AbortSignal, action: (fetch: Fetch) => Promise<T>, fetch: Fetch): Promise<T> {
    signal.throwIfAborted();
    this.checkKey();
    let failure: unknown;
    try {
      return await action((url, init) =>
        fetch(url, init).catch((error) => {
          failure = error;
          throw error;
        }),
      );
    } catch (error) {
      signal.throwIfAborted();
      throw this.explain(failure ?? error);
    }
  }

  checkKey(): void {
    const { key } = this.endpoint;
    const [variable] = this.service.keyVariables;
    if (!key && this.service.home) {
      throw new ProviderError("auth", `${variable} is not set. Put it in the environment or in a .env file.`);
    }
    if (key && /[^ -~]/.test(key)) {
      throw new ProviderError("auth", `${variable} holds a line break or another character that no key has.`);
    }
  }

  async #fetchJson(url: string, init: RequestInit = {}, signal: AbortSignal): Promise<Response> {
    const answer = await this.#send(url, init, signal);
    const json = parseJson(answer.body) as { error?: unknown; name?: unknown } | undefined;
    if (typeof json !== "object" || json === null) throw this.fault(answer);
    // A Gemini batch that failed has a name beside its error, and asking about it has succeeded.
    if (json.error && !json.name) throw this.faultIn(json.error, answer.headers);
    return leanResponse(json, url);
  }

  async #send(url: string, init: RequestInit, signal: AbortSignal): Promise<Failure> {
    const { origin, pathname, search } = new URL(url);
    if (origin !== this.#origin) {
      throw new ProviderError("request", `${this.address} points to ${origin}, which is not sent this server's key.`);
    }
    const { query, authorization } = this.endpoint;
    const given = init.headers instanceof Headers ? Object.fromEntries(init.headers) : init.headers;
    let answer: Failure;
    try {
      const request = {
        origin,
        path: pathname + search + (query && (search ? "&" : "?") + query),
        method: init.method ?? "GET",
        headers: { ...(given as Record<string, string>), ...(authorization && { authorization }) },
        body: init.body as string | Buffer | undefined,
      };
      answer = await exchange(this.#dispatcher, request, signal);
      answer.body = this.#secrets.hideInData(answer.body);
    } catch (error) {
      throw this.#connectionFault(error);
    }
    if (answer.status >= 300) throw this.fault(answer);
    return answer;
  }

  #connectionFault(error: unknown): ProviderError {
    const { code = "" } = error as { code?: string };
    const cause = this.#secrets.hideInMessage(messageOf(error).split("\n")[0] || code);
    if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY|WRONG_VERSION/.test(code)) {
      const advice = "Check that it serves https. For a private certificate, set NODE_EXTRA_CA_CERTS.";
      return new ProviderError("request", `No secure connection to ${this.address} (${code}). ${advice}`);
    }
    return /ECONNREFUSED|ENOTFOUND|EAI_AGAIN/.test(code)
      ? new ProviderError("transient", `Cannot reach ${this.address} (${code}). Is the server running at that address?`)
      : new ProviderError("transient", `The connection to ${this.address} failed: ${cause}.`);
  }
}
