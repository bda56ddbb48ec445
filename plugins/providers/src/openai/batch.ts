import type { BatchApi } from "@delibera/core";
import { type OpenAI, toFile } from "openai";
import { z } from "zod";
import { type BatchVendor, batchApi, CLOCK_MARGIN_MS, type Outcome } from "../batch.js";
import type { Server } from "../http/server.js";
import { via } from "../http/stainless.js";
import { readJsonLines, writeJsonLines } from "../json.js";
import { openaiCache } from "../prompt-caches.js";

const created = z.object({ id: z.string() });

const batch = z.object({
  status: z.string(),
  output_file_id: z.string().nullish(),
  error_file_id: z.string().nullish(),
  errors: z.object({ data: z.array(z.looseObject({ code: z.string().nullish() })).default([]) }).nullish(),
  request_counts: z.object({ completed: z.number(), failed: z.number() }).nullish(),
});
type Batch = z.output<typeof batch>;

const listing = z.array(
  z.object({ id: z.string(), created_at: z.number(), metadata: z.record(z.string(), z.unknown()).nullish() }),
);

const line = z.object({
  custom_id: z.string(),
  response: z.object({ status_code: z.number(), body: z.unknown() }).nullish(),
  error: z.looseObject({ code: z.string().nullish() }).nullish(),
});

const ENDED = ["completed", "failed", "expired", "cancelled"];

export function openaiBatch(server: Server, client: OpenAI, codecFor: BatchVendor<object>["codecFor"]): BatchApi {
  const retrieve = (id: string, signal: AbortSignal): Promise<Batch> =>
    server.attempt(signal, async (fetch) => batch.parse(await client.batches.retrieve(id, via(fetch))));

  function outcomeOf({ response, error }: z.output<typeof line>): Outcome {
    if (response?.status_code === 200) return { response: response.body };
    if (error?.code === "batch_expired") return { state: "unanswered", reason: "expired" };
    if (error?.code === "batch_cancelled") return { state: "unanswered", reason: "cancelled" };
    const fault = response && server.fault({ status: response.status_code, body: JSON.stringify(response.body ?? {}) });
    return { state: "failed", error: fault ?? server.faultIn(error) };
  }

  function restOf({ status, errors }: Batch): Outcome | undefined {
    if (status === "expired" || status === "cancelled") return { state: "unanswered", reason: status };
    if (status !== "failed") return undefined;
    const error = errors?.data[0];
    // The limit on queued tokens clears as other batches end.
    const failure = { status: error?.code === "token_limit_exceeded" ? 429 : 400, body: JSON.stringify({ error }) };
    return { state: "failed", error: server.fault(failure) };
  }

  return batchApi(server, {
    promptCache: openaiCache,
    limits: { requests: 50_000, bytes: 190e6 },
    codecFor,
    async create(name, lines, signal) {
      const endpoint = "input" in lines[0].body ? "/v1/responses" : "/v1/chat/completions";
      const rows = lines.map(({ id, body }) => ({ custom_id: id, method: "POST", url: endpoint, body }));
      const file = await toFile(Buffer.from(writeJsonLines(rows)), "delibera.jsonl");
      const uploaded = await server.transfer(signal, async (fetch) =>
        created.parse(await client.files.create({ file, purpose: "batch" }, via(fetch))),
      );
      return server.attempt(signal, async (fetch) => {
        const metadata = { delibera: name };
        const made = await client.batches.create(
          { input_file_id: uploaded.id, endpoint, completion_window: "24h", metadata },
          via(fetch),
        );
        return created.parse(made).id;
      });
    },
    find: ({ name, createdAt }, signal) =>
      server.attempt(signal, async (fetch) => {
        // Newest first.
        for await (const page of (await client.batches.list({ limit: 100 }, via(fetch))).iterPages()) {
          for (const { id, created_at, metadata } of listing.parse(page.data)) {
            if (metadata?.delibera === name) return { state: "found", id };
            if (1000 * created_at < createdAt - CLOCK_MARGIN_MS) return { state: "absent" };
          }
        }
        return { state: "absent" };
      }),
    async poll(id, signal) {
      const { status, request_counts: counts } = await retrieve(id, signal);
      return { ended: ENDED.includes(status), done: counts ? counts.completed + counts.failed : undefined };
    },
    async read(id, signal) {
      const found = await retrieve(id, signal);
      const files = [found.output_file_id, found.error_file_id].flatMap((file) => file ?? []);
      return server.transfer(signal, async (fetch) => {
        const texts = await Promise.all(
          files.map(async (file) => (await client.files.content(file, via(fetch))).text()),
        );
        const rows = z.array(line).parse(texts.flatMap(readJsonLines));
        return { lines: rows.map((row) => [row.custom_id, outcomeOf(row)]), rest: restOf(found) };
      });
    },
  });
}
