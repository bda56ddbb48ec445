import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { BatchApi } from "@delibera/core";
import type { GoogleGenAI } from "@google/genai";
import { z } from "zod";
import { batchApi, type Outcome } from "../batch.js";
import type { Fetch, Server } from "../http/server.js";
import { readJsonLines, writeJsonLines } from "../json.js";
import type { Codec } from "../reply.js";
import { checkedName } from "../settings.js";
import { googleClient } from "./client.js";

const named = z.object({ name: z.string() });

const batch = z.object({ state: z.string(), dest: z.object({ fileName: z.string().optional() }).optional() });

const line = z.object({
  key: z.string(),
  response: z.unknown().optional(),
  error: z.unknown().optional(),
  status: z.unknown().optional(),
});

const ENDED = /_(SUCCEEDED|FAILED|CANCELLED|EXPIRED)$/;

/** The SDK downloads only to a path. */
async function download(client: GoogleGenAI, file: string, fetch: Fetch): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "delibera-"));
  try {
    const downloadPath = join(folder, "results.jsonl");
    await client.files.download({ file, downloadPath, config: { httpOptions: { fetch } } });
    return await readFile(downloadPath, "utf8");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Requests go in a file, where each has a key. Inline ones are matched by an order that the API does not keep. */
export function googleBatch(server: Server, client: GoogleGenAI, codec: Codec): BatchApi {
  const retrieve = (name: string, signal: AbortSignal): Promise<z.output<typeof batch> & { error?: unknown }> =>
    server.attempt(signal, async (fetch) => {
      // The SDK drops the reason that a batch failed.
      let error: unknown;
      const noting: Fetch = async (url, init) => {
        const response = await fetch(url, init);
        ({ error } = await response.clone().json());
        return response;
      };
      return { ...batch.parse(await client.batches.get({ name, config: { httpOptions: { fetch: noting } } })), error };
    });

  function restOf(state: string, error: unknown = { message: "The batch failed" }): Outcome | undefined {
    if (state.endsWith("EXPIRED")) return { state: "unanswered", reason: "expired" };
    if (state.endsWith("CANCELLED")) return { state: "unanswered", reason: "cancelled" };
    return state.endsWith("FAILED") ? { state: "failed", error: server.faultIn(error) } : undefined;
  }

  return batchApi(server, {
    // The API takes 2 GB, but the file is built as one string.
    limits: { requests: 50_000, bytes: 190e6 },
    codecFor: () => codec,
    async create(displayName, lines, signal) {
      const file = new Blob([writeJsonLines(lines.map(({ id, body }) => ({ key: id, request: body })))]);
      // Options given to an upload replace its own headers, so it needs a client of its own.
      const uploaded = await server.transfer(signal, async (fetch) =>
        named.parse(await googleClient(server.endpoint, fetch).files.upload({ file, config: { mimeType: "jsonl" } })),
      );
      return server.attempt(signal, async (fetch) => {
        const model = checkedName(lines[0].request);
        const config = { displayName, httpOptions: { fetch } };
        return named.parse(await client.batches.create({ model, src: uploaded.name, config })).name;
      });
    },
    find: ({ name }, signal) =>
      server.attempt(signal, async (fetch) => {
        for await (const job of await client.batches.list({ config: { pageSize: 100, httpOptions: { fetch } } })) {
          if (job.displayName === name) return { state: "found", id: named.parse(job).name };
        }
        return { state: "absent" };
      }),
    poll: async (id, signal) => ({ ended: ENDED.test((await retrieve(id, signal)).state) }),
    async read(id, signal) {
      const { state, dest, error } = await retrieve(id, signal);
      return server.transfer(signal, async (fetch) => {
        const rows = dest?.fileName
          ? z.array(line).parse(readJsonLines(await download(client, dest.fileName, fetch)))
          : [];
        const outcomeOf = (row: z.output<typeof line>): Outcome =>
          row.response
            ? { response: row.response }
            : { state: "failed", error: server.faultIn(row.error ?? row.status) };
        return { lines: rows.map((row) => [row.key, outcomeOf(row)]), rest: restOf(state, error) };
      });
    },
  });
}
