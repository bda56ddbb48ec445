// What a thread of the pool runs.
import { deserialize, serialize } from "node:v8";
import { findJob, type PoolJob } from "@delibera/core";
import type { PluginOrigin } from "../authoring/plugin-origins.js";

/** Some inputs of one call of `map`. */
export interface Order {
  /** Tells one call of `map` from another. */
  id: number;
  module: string;
  name: string;
  /** Absent for a built-in job. */
  origin?: PluginOrigin;
  shared: Uint8Array;
  inputs: Uint8Array;
}

async function load({ module, name, origin }: Order): Promise<PoolJob> {
  if (!findJob(module, name)) {
    if (origin) await (await import("../authoring/load-plugins.js")).loadAgain(module, origin);
    else await import(module);
  }
  const job = findJob(module, name);
  if (!job) throw new Error(`it is not defined at the top level of ${module}`);
  return job;
}

let latest: { id: number; job: Promise<PoolJob>; shared: unknown } | undefined;

export default async function fill(order: Order): Promise<Uint8Array> {
  // A copy, since typed arrays would otherwise be views of memory that all threads share.
  if (latest?.id !== order.id)
    latest = { id: order.id, job: load(order), shared: deserialize(Buffer.from(order.shared)) };
  const { shared } = latest;
  const job = await latest.job;
  const outputs: unknown[] = [];
  for (const input of deserialize(order.inputs)) outputs.push(await job.run(input as never, shared as never));
  return serialize(outputs);
}
