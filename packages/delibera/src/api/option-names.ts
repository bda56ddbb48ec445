import { parseSettings } from "@delibera/core";
import { z } from "zod";

/** Checked where it is used. */
const any = z.unknown();
const threads = z.int().min(1);
const list = z.array(any);

/** `run`, `plan` and `doctor` take each other's options, so that one object serves all three. */
export const STUDY_OPTIONS = {
  items: any,
  model: z.string(),
  limit: any,
  repeat: any,
  seed: any,
  set: z.record(z.string(), any),
  plugins: list,
  out: z.string(),
  report: z.boolean(),
  threads,
  pilot: z.string(),
  budget: any,
  prices: any,
  concurrency: any,
  baseUrl: any,
  rpm: any,
  tpm: any,
  timeout: any,
  retries: any,
  env: any,
  executor: any,
  queue: any,
  batch: any,
  wait: any,
  dropBatches: any,
  untilDecided: z.boolean(),
  keepGoing: z.boolean(),
  acceptModelChange: z.boolean(),
  events: any,
  signal: any,
  reuse: z.union([z.string(), z.array(z.string())]),
  columns: any,
  sample: any,
  call: z.boolean(),
};

export const ANALYSIS_OPTIONS = {
  analyzers: list,
  on: z.string(),
  threads,
  plugins: list,
  topology: any,
  undirected: any,
  columns: any,
  wide: any,
  kind: any,
  unlisted: any,
  heard: any,
  missing: any,
  importer: any,
  allItems: z.boolean(),
};

export const WORKER_OPTIONS = {
  queue: z.string(),
  baseUrl: any,
  concurrency: any,
  timeout: any,
  plugins: list,
  env: any,
  events: any,
  signal: any,
};

/** If `baseURL` or `budjet` were ignored, a study would go to another server, or spend without a cap. */
export function checkOptions<Options extends object>(
  known: NoInfer<Record<keyof Options, z.ZodType>>,
  options: Options,
): void {
  parseSettings(z.object({ options: z.strictObject(known as Record<string, z.ZodType>).partial() }), { options });
}
