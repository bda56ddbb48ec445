import type { Fetch } from "./server.js";

// The OpenAI and Anthropic SDKs take `fetch` per client, but hand `fetchOptions` to it per request.

export const CLIENT_SETTINGS = {
  maxRetries: 0,
  /** The longest that a timer holds. The caller's signal is the real limit. */
  timeout: 2 ** 31 - 1,
  /** Their debug logs go to standard output, among the results. */
  logLevel: "off",
  fetch: ((url, init) => (init as { via: Fetch }).via(url, init)) as Fetch,
} as const;

/** The options that send one request through `fetch`. */
export function via(fetch: Fetch): object {
  return { fetchOptions: { via: fetch } };
}
