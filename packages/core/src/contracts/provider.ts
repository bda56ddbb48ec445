import type { BatchApi } from "./batch.js";
import type { Model, ModelRequest, Reply } from "./model.js";

export interface ProviderContext {
  baseUrl?: string;
  env: Record<string, string | undefined>;
}

/** Knows one API and nothing of deliberation. */
export interface Provider {
  /** One attempt. A failure is thrown as a `ProviderError`, never returned as a reply. */
  complete(request: ModelRequest, signal: AbortSignal): Promise<Reply>;
  /** Throws for what is sure to fail, such as a missing key. It sends nothing, and runs before a study's first call. */
  validate?(model: Pick<Model, "id" | "settings">): void;
  /** Checks the key, the server and the model without paying for a call. Says what it found, or throws. */
  check?(model: Pick<Model, "id" | "settings">, signal: AbortSignal): Promise<string>;
  /** The server that it talks to, with no credentials. Providers with one address share its limits. */
  address?: string;
  /** The server holds one model at a time, so calls are grouped by model. */
  swapsModels?: boolean;
  /** Whether the server has said that it works on several requests at once. It is asked after each reply. */
  isParallel?(): boolean;
  /** Present when the API takes requests in batches. */
  batch?: BatchApi;
}
