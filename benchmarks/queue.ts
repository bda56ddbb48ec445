/**
 * The queue, with a real Redis and real worker processes, all on this machine. This process is the coordinator.
 * Run it with `npm run build && npx tsx benchmarks/queue.ts`. It needs `redis-server`.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { availableParallelism, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "@delibera/stats";
import type * as Delibera from "delibera";
import { Redis } from "ioredis";
import { redisServer } from "../test/support/redis.js";

const SLOTS = 4;
const CALL_MS = 500;
/** Each slot makes this many calls, whatever the fleet's size. */
const CALLS_PER_SLOT = 24;
const TRIES = 3;
const BIN = join(import.meta.dirname, "../bin/delibera.js");

// The built package is what users run.
const { run, StudyEvents }: typeof Delibera = await import(new URL("../dist/index.js", import.meta.url).href);
const folder = mkdtempSync(join(tmpdir(), "delibera-"));
const redis = await redisServer(folder);
const client = new Redis(redis.url);

async function redisCpuSeconds(): Promise<number> {
  const used = [...(await client.info("cpu")).matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm)];
  return used.reduce((total, [, seconds]) => total + Number(seconds), 0);
}

async function withWorkers<Result>(count: number, flags: string[], action: () => Promise<Result>): Promise<Result> {
  const workers = Array.from({ length: count }, () =>
    spawn(process.execPath, [BIN, "worker", "--queue", redis.url, ...flags]),
  );
  try {
    await Promise.all(workers.map(({ stderr }) => once(stderr, "data")));
    return await action();
  } finally {
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, "exit")));
  }
}

/** From the start of the calls to the last stored deliberation. The analysis is left out. */
async function timeRun(
  scenario: Delibera.ScenarioInput,
  options: Delibera.RunOptions,
): Promise<Record<string, number>> {
  const marks: { wall: number; cpu: number; redis: Promise<number> }[] = [];
  const mark = (): void => {
    const { user, system } = process.cpuUsage();
    marks.push({ wall: performance.now() / 1000, cpu: (user + system) / 1e6, redis: redisCpuSeconds() });
  };
  const events = new StudyEvents().on("study.started", mark).on("study.completed", mark);
  const out = mkdtempSync(join(folder, "study-"));
  const { made } = (await run(scenario, { ...options, out, events, queue: redis.url, report: false, env: {} })).calls;
  const [start, end] = marks;
  return {
    calls: made,
    "calls/s": made / (end.wall - start.wall),
    "per coordinator CPU s": made / (end.cpu - start.cpu),
    "per Redis CPU s": made / ((await end.redis) - (await start.redis)),
  };
}

async function typical(measure: () => Promise<Record<string, number>>): Promise<Record<string, number>> {
  const tries: Record<string, number>[] = [];
  while (tries.length < TRIES) tries.push(await measure());
  const middle = (name: string): number => Number((median(tries.map((one) => one[name])) as number).toPrecision(4));
  return Object.fromEntries(Object.keys(tries[0]).map((name) => [name, middle(name)]));
}

async function scaling(): Promise<void> {
  const choices = [{ finish_reason: "stop", message: { content: '{"explanation":"Because.","score":3}' } }];
  const server = createServer((request, response) => {
    request.resume();
    response.setHeader("content-type", "application/json");
    setTimeout(() => response.end(JSON.stringify({ model: "slow", choices })), CALL_MS);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const model = "openai-compatible/slow";
  const agents = { panel: { count: 3, model, prompt: "Judge it." } };
  const scenario = { items: [{ text: "A claim" }], task: "scores", rounds: 1, agents, topology: "ring", analyze: [] };
  const rows: Record<string, number>[] = [];
  for (const workers of [1, 2, 4, 8]) {
    const repeat = (workers * SLOTS * CALLS_PER_SLOT) / 6;
    const flags = ["--model", model, "--base-url", url, "-j", `${SLOTS}`];
    const { calls, "calls/s": rate } = await withWorkers(workers, flags, () =>
      typical(() => timeRun(scenario, { repeat })),
    );
    rows.push({
      workers,
      calls,
      "calls/s": rate,
      "times one worker": Number((rate / (rows[0]?.["calls/s"] ?? rate)).toFixed(2)),
    });
  }
  server.close().closeAllConnections();
  console.log(`Workers with -j ${SLOTS}, and a server that takes ${CALL_MS} ms a call`);
  console.table(rows);
}

async function ceiling(): Promise<void> {
  const measure = (): Promise<Record<string, number>> =>
    timeRun("trust-identity-bias", {
      model: "simulated",
      repeat: 20,
      set: { analyze: [], "factors.family": ["claude"] },
    });
  console.log("One family of the TRUST scenario, with one worker whose simulated model answers at once");
  console.table([await withWorkers(1, ["--model", "simulated", "-j", "128"], () => typical(measure))]);
}

try {
  console.log(`Node ${process.versions.node}, ${availableParallelism()} cores, load ${loadavg()[0]} at the start`);
  if (process.argv[2] !== "ceiling") await scaling();
  if (process.argv[2] !== "scaling") await ceiling();
} finally {
  client.disconnect();
  await redis.kill();
  rmSync(folder, { recursive: true });
}
