import type { Anthropic } from "@anthropic-ai/sdk";
import type { BatchApi, BatchOrder } from "@delibera/core";
import { z } from "zod";
import { type BatchOutcomes, batchApi, CLOCK_MARGIN_MS, lineId, type Outcome } from "../batch.js";
import type { Server } from "../http/server.js";
import { via } from "../http/stainless.js";
import { readJsonLines } from "../json.js";
import { claudeCache } from "../prompt-caches.js";
import type { Codec } from "../reply.js";
import { type MessagesBody, versionHeaders } from "./messages.js";

const count = z.number().default(0);

const batch = z
  .object({
    id: z.string(),
    created_at: z.string(),
    processing_status: z.string(),
    request_counts: z.object({ processing: count, succeeded: count, errored: count, canceled: count, expired: count }),
  })
  .transform(({ id, created_at, processing_status, request_counts: counts }) => {
    const done = counts.succeeded + counts.errored + counts.canceled + counts.expired;
    const createdAt = Date.parse(created_at);
    return { id, createdAt, ended: processing_status === "ended", done, size: done + counts.processing };
  });
type Batch = z.output<typeof batch>;

const line = z.object({
  custom_id: z.string(),
  result: z.object({
    type: z.string(),
    message: z.unknown().optional(),
    error: z.object({ error: z.unknown() }).optional(),
  }),
});

export function anthropicBatch(server: Server, client: Anthropic, codec: Codec<MessagesBody>): BatchApi {
  const { batches } = client.messages;

  function outcomeOf({ type, message, error }: z.output<typeof line>["result"]): Outcome {
    if (type === "succeeded") return { response: message };
    if (type === "expired") return { state: "unanswered", reason: "expired" };
    if (type === "canceled") return { state: "unanswered", reason: "cancelled" };
    return { state: "failed", error: server.faultIn(error?.error) };
  }

  // The SDK's own `results` follows a URL from the server, which behind a gateway would take the key to another host.
  const read = (id: string, signal: AbortSignal): Promise<BatchOutcomes> =>
    server.transfer(signal, async (fetch) => {
      const path = `/v1/messages/batches/${encodeURIComponent(id)}/results`;
      const response = await client.get(path, via(fetch)).asResponse();
      const rows = z.array(line).parse(readJsonLines(await response.text()));
      return { lines: rows.map(({ custom_id, result }) => [custom_id, outcomeOf(result)]) };
    });

  const sameSizeBatches = ({ createdAt, calls }: BatchOrder, signal: AbortSignal): Promise<Batch[]> =>
    server.attempt(signal, async (fetch) => {
      const found: Batch[] = [];
      // Newest first.
      for await (const entry of batches.list({ limit: 100 }, via(fetch))) {
        const candidate = batch.parse(entry);
        if (candidate.createdAt < createdAt - CLOCK_MARGIN_MS) break;
        if (candidate.size === calls.length) found.push(candidate);
      }
      return found;
    });

  return batchApi(server, {
    limits: { requests: 100_000, bytes: 240e6 },
    codecFor: () => codec,
    promptCache: claudeCache,
    create: (_, lines, signal) =>
      server.attempt(signal, async (fetch) => {
        const requests = lines.map(({ id, body }) => ({ custom_id: id, params: body }));
        const headers = versionHeaders(lines.map(({ body }) => body));
        return batch.parse(await batches.create({ requests }, { ...via(fetch), headers })).id;
      }),
    // A batch here has no name, and shows its requests' ids only once it has ended.
    async find(order, signal) {
      const candidates = await sameSizeBatches(order, signal);
      const ours = new Set(order.calls.map(({ key }) => lineId(order, key)));
      for (const { id } of candidates.filter(({ ended }) => ended)) {
        if ((await read(id, signal)).lines.some(([line]) => ours.has(line))) return { state: "found", id };
      }
      return { state: candidates.every(({ ended }) => ended) ? "absent" : "undecided" };
    },
    poll: (id, signal) =>
      server.attempt(signal, async (fetch) => {
        const { ended, done } = batch.parse(await batches.retrieve(id, {}, via(fetch)));
        return { ended, done };
      }),
    read,
  });
}
