import { messageOf, type ProviderContext, ProviderError } from "@delibera/core";
import type { Dispatcher } from "undici";
import { z } from "zod";
import { parseJson } from "../json.js";
import { dispatcherFor } from "./dispatcher.js";
import { type Endpoint, resolveEndpoint, type Service } from "./endpoint.js";
import { exchange, type HttpResponse, TooLargeError } from "./exchange.js";
import { asBilled, faultOf, statusOf } from "./faults.js";
import { Secrets } from "./secrets.js";

export type Fetch = (url: string | URL | Request, init?: RequestInit) => Promise<Response>;
/** Gives the reply as parsed, for a provider that needs no SDK. */
export type FetchJson = (url: string, init: RequestInit) => Promise<object>;
/** Wraps a request, so that its failure is known whatever an SDK makes of it. */
type Watch = <T>(request: Promise<T>) => Promise<T>;

interface JsonReply {
  text: string;
  json: object;
}

/** The longest replies that models write, of 128,000 tokens, take about one megabyte. */
const MAX_REPLY_BYTES = 8e6;
/** A batch's results are read as one string, and V8's longest has 537 million characters. */
const MAX_DOWNLOAD_BYTES = 500e6;

const NO_CONNECTION = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|UND_ERR_CONNECT_TIMEOUT)$/;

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
    context: ProviderContext,
    readonly endpoint: Endpoint = resolveEndpoint(service, context),
  ) {
    this.address = endpoint.address;
    this.#origin = new URL(endpoint.address).origin;
    this.#secrets = new Secrets(endpoint.secrets);
    this.#dispatcher = dispatcherFor(endpoint.address, context.env);
  }

  /** Runs SDK calls that are answered in JSON. Whatever goes wrong is thrown as a ProviderError or the signal's reason. */
  attempt<T>(signal: AbortSignal, action: (fetch: Fetch, fetchJson: FetchJson) => Promise<T>): Promise<T> {
    return this.#guard(signal, (watch) => {
      const read = (url: Parameters<Fetch>[0], init?: RequestInit): Promise<JsonReply> =>
        watch(this.#fetchJson(String(url), init, signal));
      return action(
        async (url, init) =>
          new Response((await read(url, init)).text, { headers: { "content-type": "application/json" } }),
        async (url, init) => (await read(url, init)).json,
      );
    });
  }

  /** The same for uploads and downloads. */
  transfer<T>(signal: AbortSignal, action: (fetch: Fetch) => Promise<T>): Promise<T> {
    const fetch: Fetch = async (url, init) => {
      const encoded = new Request(url, init);
      const body = init?.body ? Buffer.from(await encoded.arrayBuffer()) : undefined;
      const request = { method: encoded.method, headers: encoded.headers, body };
      let response = await this.#send(encoded.url, request, MAX_DOWNLOAD_BYTES, signal);
      const moved = request.method === "GET" && this.#redirectTarget(response, encoded.url);
      if (moved) response = await this.#send(moved, request, MAX_DOWNLOAD_BYTES, signal);
      if (response.status >= 300) throw this.fault(response);
      return new Response(response.body, { headers: response.headers as Record<string, string> });
    };
    return this.#guard(signal, (watch) => action((url, init) => watch(fetch(url, init))));
  }

  fault(failure: HttpResponse): ProviderError {
    return faultOf(failure, this.service, this.address, this.#secrets);
  }

  /** For an error object that came with no status of its own. In a batch, such a request is free. */
  faultIn(error: unknown, headers?: HttpResponse["headers"]): ProviderError {
    const fault = this.fault({ status: statusOf(error), body: JSON.stringify({ error }), headers });
    return Object.assign(fault, { mayBeBilled: false });
  }

  explain(error: unknown): ProviderError {
    if (error instanceof ProviderError) return error;
    const problem =
      error instanceof z.ZodError
        ? `its reply is not of this API's form, at "${error.issues[0].path.join(".")}"`
        : this.#secrets.hideInMessage(messageOf(error));
    return new ProviderError("transient", `${this.address} gave no usable reply: ${problem}.`);
  }

  async #guard<T>(signal: AbortSignal, action: (watch: Watch) => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    this.checkKey();
    let failure: unknown;
    let hasAnswered = false;
    try {
      return await action(async (request) => {
        try {
          const response = await request;
          hasAnswered = true;
          return response;
        } catch (error) {
          failure = error;
          throw error;
        }
      });
    } catch (error) {
      signal.throwIfAborted();
      const explained = this.explain(failure ?? error);
      throw hasAnswered ? asBilled(explained) : explained;
    }
  }

  checkKey(): void {
    const { key } = this.endpoint;
    const [variable] = this.service.keyVariables;
    if (!key && this.service.needsKey) {
      throw new ProviderError("auth", `${variable} is not set. Put it in the environment or in a .env file.`);
    }
    if (key && /[^ -~]/.test(key)) {
      throw new ProviderError("auth", `${variable} holds a line break or another character that no key has.`);
    }
  }

  async #fetchJson(url: string, init: RequestInit = {}, signal: AbortSignal): Promise<JsonReply> {
    const response = await this.#send(url, init, MAX_REPLY_BYTES, signal);
    const json = parseJson(response.body) as { error?: unknown; name?: unknown } | undefined;
    if (response.status >= 300 || typeof json !== "object" || json === null) throw this.fault(response);
    // A Gemini batch that failed has a name beside its error, and asking about it has succeeded.
    if (json.error && !json.name) throw asBilled(this.faultIn(json.error, response.headers));
    return { text: response.body, json };
  }

  /** Gemini serves files by a redirect within its API. Behind a gateway, the same path is asked of the gateway. */
  #redirectTarget({ status, headers }: HttpResponse, from: string): string | undefined {
    const target = status >= 300 && status < 400 && headers?.location && URL.parse(String(headers.location), from);
    if (!target) return undefined;
    if (target.origin === this.#origin) return target.href;
    return target.origin === this.service.home ? this.address + target.pathname + target.search : undefined;
  }

  async #send(url: string, init: RequestInit, maxBytes: number, signal: AbortSignal): Promise<HttpResponse> {
    const { origin, pathname, search } = new URL(url);
    if (origin !== this.#origin) {
      throw new ProviderError("request", `${this.address} points to ${origin}, which is not sent this server's key.`);
    }
    const { query, authorization } = this.endpoint;
    const given = init.headers instanceof Headers ? Object.fromEntries(init.headers) : init.headers;
    const request = {
      origin,
      path: pathname + search + (query && (search ? "&" : "?") + query),
      method: init.method ?? "GET",
      headers: { ...(given as Record<string, string>), ...(authorization && { authorization }) },
      body: init.body as string | Buffer | undefined,
    };
    try {
      const response = await exchange(this.#dispatcher, request, maxBytes, signal);
      return { ...response, body: this.#secrets.hideInData(response.body) };
    } catch (error) {
      if (!(error instanceof TooLargeError)) throw this.#connectionFault(error);
      const message = `${this.address} sent more than ${maxBytes / 1e6} MB, the limit for one response.`;
      throw new ProviderError("request", message, { mayBeBilled: true, isPromptSpecific: true });
    }
  }

  #connectionFault(error: unknown): ProviderError {
    const { code = "", syscall } = error as { code?: string; syscall?: string };
    if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY|WRONG_VERSION/.test(code)) {
      const advice = "Check that it serves https. For a private certificate, set NODE_EXTRA_CA_CERTS.";
      return new ProviderError("request", `No secure connection to ${this.address} (${code}). ${advice}`);
    }
    if (NO_CONNECTION.test(code) || syscall === "connect") {
      const message = `Cannot reach ${this.address} (${code}). Is the server running at that address?`;
      return new ProviderError("transient", message, { isUnreachable: true });
    }
    const cause = this.#secrets.hideInMessage(messageOf(error).split("\n")[0] || code);
    return new ProviderError("transient", `The connection to ${this.address} failed: ${cause}.`);
  }
}
