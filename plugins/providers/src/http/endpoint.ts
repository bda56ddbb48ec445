import { unescape as decode } from "node:querystring";
import { InputError, type ProviderContext } from "@delibera/core";
import type { Naming } from "../model-names.js";

/** Where a provider's server and key come from. */
export interface Service {
  name: string;
  /** The first that is set is used. */
  keyVariables: string[];
  urlVariable: string;
  needsKey?: boolean;
  /** The vendor's own API. */
  home?: string;
  /** For the message that asks for a server, when there is no `home`. */
  exampleUrl?: string;
  /** The end of a pasted URL that the SDK adds by itself. */
  surplusPath: RegExp;
  /** What to do about a prompt that does not fit. */
  overflowAdvice: string;
  notFoundAdvice: string;
}

/** What the vendors' services have in common. */
export const HOSTED_SERVICE = {
  needsKey: true,
  overflowAdvice: "Shorten the item or the prompt, lower `maxTokens`, or choose a model with a larger window.",
  notFoundAdvice: "Check the model's name, and that this account may use it.",
};

export interface Endpoint {
  /** With no credentials, query or final slash. */
  address: string;
  /** The URL's query, which every request repeats. */
  query: string;
  key?: string;
  /** From credentials in the URL. */
  authorization?: string;
  /** Everything above that must never be shown. */
  secrets: string[];
  /** The server is the one that the environment's keys and account ids were set for. */
  isOwn: boolean;
  naming: Naming;
}

type Environment = ProviderContext["env"];

export function firstSet(env: Environment, names: string[]): string | undefined {
  return names.map((name) => env[name]?.trim()).find(Boolean);
}

function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

export function parseUrl(text: string, source: string): URL {
  const url = URL.parse(text.trim());
  // The text is not repeated, because it may hold a password.
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(`${source} is not a URL that starts with http:// or https://, such as http://127.0.0.1:8080.`);
  }
  return url;
}

function namingAt(url: URL, { home }: Service): Naming {
  if (home === undefined) return isOpenRouter(url) ? "gateway" : "free";
  return url.origin === new URL(home).origin ? "vendor" : "gateway";
}

export function isOpenRouter({ hostname }: URL): boolean {
  return /(^|\.)openrouter\.ai$/.test(hostname);
}

export function endpointAt(url: URL, service: Service, key: string | undefined, isOwn: boolean): Endpoint {
  const [user, password] = [decode(url.username), decode(url.password)];
  const basic = user && Buffer.from(`${user}:${password}`).toString("base64");
  const inQuery = [...url.searchParams].filter(([name]) => !/version/i.test(name)).map(([, value]) => value);
  const secrets = [key, basic, password || user, ...inQuery].filter((secret): secret is string => Boolean(secret));
  return {
    address: url.origin + url.pathname.replace(/\/+$/, "").replace(service.surplusPath, ""),
    query: url.search.slice(1),
    key,
    authorization: basic ? `Basic ${basic}` : password ? `Bearer ${password}` : undefined,
    secrets,
    isOwn,
    naming: namingAt(url, service),
  };
}

/**
 * A key belongs to the server in the service's own variable, or else to the vendor's API. `--base-url` can move a
 * vendor's key to this machine and nowhere else, so that a slip of the provider's name cannot hand it to a stranger.
 */
export function resolveEndpoint(service: Service, { baseUrl, env }: ProviderContext): Endpoint {
  const { name, home, exampleUrl, urlVariable, keyVariables } = service;
  const ownText = firstSet(env, [urlVariable]) ?? home;
  const own = ownText === undefined ? undefined : parseUrl(ownText, urlVariable);
  const url = baseUrl === undefined ? own : parseUrl(baseUrl, "--base-url");
  if (!url) {
    throw new InputError(`it needs a server: pass --base-url ${exampleUrl}, or set ${urlVariable}.`);
  }
  const isOwn = !own || own.origin === url.origin;
  const isHosted = home !== undefined || service.needsKey;
  if (isHosted && !isOwn && !isLoopback(url)) {
    throw new InputError(
      `--base-url would send ${keyVariables[0]} to ${url.origin}. For a server that is not ${name}'s, use ` +
        `openai-compatible/MODEL. For a gateway that should have this key, set ${urlVariable} instead.`,
    );
  }
  return endpointAt(url, service, isHosted || isOwn ? firstSet(env, keyVariables) : undefined, isOwn);
}

/** The headers of a request in JSON, with the key as a bearer token. */
export function bearerHeaders({ key }: Endpoint): Record<string, string> {
  return {
    accept: "application/json",
    "content-type": "application/json",
    "user-agent": "delibera",
    ...(key && { authorization: `Bearer ${key}` }),
  };
}
