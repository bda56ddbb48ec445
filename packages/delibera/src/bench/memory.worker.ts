// A process that runs one analyzer once, and reports how far that raised its resident memory.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { openStudy, runAnalyzers } from "@delibera/study";
import { createHost } from "../api/load.js";
import { WorkerPool } from "../pool/worker-pool.js";
import type { MemoryTrial } from "./memory.js";

// The system's own figure for the peak would include the loading of plugins and, on Linux, the parent process.
// An analyzer may never let its thread take a sample, so another does.
const WATCHER = `
const { parentPort, workerData: peak } = require("node:worker_threads");
parentPort.postMessage("ready");
for (const never = new Int32Array(new SharedArrayBuffer(4)); ; Atomics.wait(never, 0, 0, 1))
  peak[0] = Math.max(peak[0], process.memoryUsage.rss());`;

const { folder, analyzer, files, threads }: MemoryTrial = (await once(process, "message"))[0];
const { registry } = await createHost({ plugins: files });
// This loads the analyzer's code, which is no part of its work.
await registry.create(registry.select("analyzer", analyzer), undefined);
const { data } = await openStudy(folder);
const peak = new Float64Array(new SharedArrayBuffer(8));
globalThis.gc?.();
await once(new Worker(WATCHER, { eval: true, workerData: peak, execArgv: [] }), "message");
const before = process.memoryUsage.rss();
await runAnalyzers(data, [analyzer], registry, undefined, new WorkerPool(threads));
process.send?.((Math.max(before, peak[0], process.memoryUsage.rss()) - before) / 2 ** 20, () => process.exit());
