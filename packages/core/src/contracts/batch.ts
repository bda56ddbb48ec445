import type { ProviderError } from "../errors.js";
import type { Call, Reply } from "./model.js";

export type BatchCall = Pick<Call, "key" | "request">;

/** Plain data. Store it before submitting: it is all that `find` needs if the process dies before the id is stored. */
export interface BatchOrder {
  /** Unique to this submission, such as a random UUID. Calls that are submitted again get a new one. */
  name: string;
  /** When the order was written, in milliseconds since 1970. */
  createdAt: number;
  /** One of the groups that `split` returned. */
  calls: BatchCall[];
}

/** `undecided`: a running batch may be this one, and only its results can tell. Ask again later, and do not submit. */
export type BatchSearch = { state: "found"; id: string } | { state: "absent" } | { state: "undecided" };

export interface BatchProgress {
  /** Nothing more will be answered, and the results can be collected. */
  ended: boolean;
  /** Requests done so far, where the API says. */
  done?: number;
}

/** A reply is `batched`, with no `cost`. A call that is `unanswered`, `transient` or `throttled` may be sent again. */
export type BatchResult =
  | { state: "answered"; reply: Reply }
  | { state: "failed"; error: ProviderError }
  | { state: "unanswered"; reason: "expired" | "cancelled" | "missing" };

/** A vendor's batch API. Each method makes one attempt and throws a `ProviderError`. Only `submit` is unsafe to repeat. */
export interface BatchApi {
  /** Groups calls into batches that the API accepts. Throws if a call has a setting that cannot be sent. */
  split(calls: readonly BatchCall[]): BatchCall[][];
  /** Returns the batch's id. After a `transient` failure the batch may exist all the same, so `find` it first. */
  submit(order: BatchOrder, signal: AbortSignal): Promise<string>;
  find(order: BatchOrder, signal: AbortSignal): Promise<BatchSearch>;
  poll(id: string, signal: AbortSignal): Promise<BatchProgress>;
  /** For a batch that has ended: one result for every call of the order, by key. */
  collect(id: string, order: BatchOrder, signal: AbortSignal): Promise<Map<string, BatchResult>>;
}
