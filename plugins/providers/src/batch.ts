import { createHash } from "node:crypto";
import {
  type BatchApi,
  type BatchCall,
  type BatchOrder,
  type BatchResult,
  cacheablePrefixes,
  type ModelRequest,
  type PromptCacheRules,
  ProviderError,
  splitModelId,
} from "@delibera/core";
import type { Server } from "./http/server.js";
import { asOutcome, type Codec, toReply } from "./reply.js";
import { refuse } from "./settings.js";

/** One request of a batch, encoded. */
export interface BatchLine<Body> {
  id: string;
  request: ModelRequest;
  body: Body;
}

export type Outcome = { response: unknown } | Exclude<BatchResult, { state: "answered" }>;

export interface BatchOutcomes {
  /** In any order, and perhaps not all. */
  lines: [id: string, outcome: Outcome][];
  /** What became of the requests that have no line. */
  rest?: Outcome;
}

/** What is particular to one vendor's batches. */
export interface BatchVendor<Body extends object> extends Pick<BatchApi, "find" | "poll"> {
  limits: { requests: number; bytes: number };
  codecFor(request: ModelRequest): Codec<Body>;
  promptCache?(model: string): PromptCacheRules;
  create(name: string, lines: BatchLine<Body>[], signal: AbortSignal): Promise<string>;
  read(id: string, signal: AbortSignal): Promise<BatchOutcomes>;
}

/** How far back from an order's own time to look for its batch, since this machine's clock may be wrong. */
export const CLOCK_MARGIN_MS = 24 * 3600 * 1000;

/** Room for the id, cache marks and the fields that a vendor puts around each body. */
const LINE_OVERHEAD = 400;
/** Token probabilities take some 500 bytes a token. Counting this much for them keeps a batch's results within a download. */
const PROBABILITIES_ROOM = 200_000;

/** Fits every vendor's rules for ids. It depends on the order, so an earlier batch of the same calls is never mistaken for it. */
export function lineId(order: Pick<BatchOrder, "name">, key: string): string {
  return createHash("sha256").update(`${order.name}\n${key}`).digest("hex").slice(0, 40);
}

/** Anthropic says that 30% to 98% of a batch's calls read the cache. At 30%, a write pays from four calls on. */
const FEWEST_READERS = 8;

/** Marks the prefixes that many calls of a batch share. The marks follow from the calls, so an order need not hold them. */
function withMarks({ promptCache }: BatchVendor<object>, calls: BatchCall[]): BatchCall[] {
  const rules = promptCache?.(splitModelId(calls[0].request.model).name);
  if (!rules?.needsMarks) return calls;
  const prefixes = calls.map(({ request }) => cacheablePrefixes(request, rules.shortest));
  const counts = new Map<string, number>();
  for (const { hash } of rules.inBatches ? prefixes.flat() : []) counts.set(hash, (counts.get(hash) ?? 0) + 1);
  return calls.map(({ key, request }, at) => {
    const shared = prefixes[at].filter(({ hash }) => (counts.get(hash) ?? 0) >= FEWEST_READERS);
    const marks = [...new Set([...shared.slice(0, 1), ...shared.slice(-1)])].map(({ message }) => message);
    return {
      key,
      request: prefixes[at].length > 0 ? { ...request, cache: { key: prefixes[at][0].hash, marks } } : request,
    };
  });
}

function split({ limits, codecFor }: BatchVendor<object>, calls: readonly BatchCall[]): BatchCall[][] {
  const groups: BatchCall[][] = [];
  const open = new Map<string, { calls: BatchCall[]; bytes: number }>();
  for (const call of calls) {
    const { request } = call;
    const body = codecFor(request).encode(request);
    const bytes = Buffer.byteLength(JSON.stringify(body)) + ("logprobs" in body ? PROBABILITIES_ROOM : LINE_OVERHEAD);
    // A batch has one model and one endpoint, and searches or tools may use another.
    const kind = `${request.model} ${Boolean(request.settings.search)} ${"input" in body}`;
    let group = open.get(kind);
    if (!group || group.calls.length === limits.requests || group.bytes + bytes > limits.bytes) {
      group = { calls: [], bytes: 0 };
      open.set(kind, group);
      groups.push(group.calls);
    }
    group.calls.push(call);
    group.bytes += bytes;
  }
  return groups;
}

export function batchApi<Body extends object>(server: Server, vendor: BatchVendor<Body>): BatchApi {
  function resultOf(request: ModelRequest, outcome: Outcome): BatchResult {
    if ("reason" in outcome) return outcome;
    const codec = vendor.codecFor(request);
    try {
      const decoded = "response" in outcome ? codec.decode(outcome.response, request) : asOutcome(outcome.error);
      const reply = toReply(request, codec.encode(request), decoded, server.endpoint.naming);
      return { state: "answered", reply: { ...reply, batched: true } };
    } catch (error) {
      return { state: "failed", error: server.explain(error) };
    }
  }

  return {
    split: (calls) => split(vendor, calls),
    find: vendor.find,
    poll: vendor.poll,
    async submit(order, signal) {
      if (split(vendor, order.calls).length !== 1) refuse("An order must hold one of the groups that `split` returns.");
      const lines = withMarks(vendor, order.calls).map(({ key, request }) => ({
        id: lineId(order, key),
        request,
        body: vendor.codecFor(request).encode(request),
      }));
      return vendor.create(order.name, lines, signal);
    },
    async collect(id, order, signal) {
      // Before the end, calls that are still running would look missing.
      if (!(await vendor.poll(id, signal)).ended) throw new ProviderError("transient", `Batch ${id} has not ended.`);
      const { lines, rest = { state: "unanswered", reason: "missing" } } = await vendor.read(id, signal);
      // A request that is listed twice keeps its answer.
      const outcomes = new Map([...lines, ...lines.filter(([, outcome]) => "response" in outcome)]);
      if (outcomes.size > 0 && !order.calls.some(({ key }) => outcomes.has(lineId(order, key)))) {
        refuse(`Batch ${id} holds none of this order's calls.`);
      }
      return new Map(
        withMarks(vendor, order.calls).map(({ key, request }) => [
          key,
          resultOf(request, outcomes.get(lineId(order, key)) ?? rest),
        ]),
      );
    },
  };
}
