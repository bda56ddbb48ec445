import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { worker } from "delibera";
import { expect, test } from "vitest";
import { fail, panel, scripted } from "../runs/scripted.js";
import { chatServer, SCENARIO, start } from "../runs/server.js";
import { delibera, scratch } from "../support/cli.js";
import { clientOf, coordinate, hire, listening, MODEL, startRedis, until } from "../support/queue.js";
import { inTerminal } from "../support/terminal.js";

const withCode = (digest: string) => ({ ...scripted().plugin, digest });

test("a worker that is told to stop hands in the reply that it is waiting for", async () => {
  const { url } = await startRedis();
  const leaving = await hire(url, () => sleep(300), { concurrency: 1 });
  const result = coordinate(url);
  await until(() => leaving.requests.length > 0);
  const { answered } = await leaving.stop();
  const { requests } = await hire(url);
  await result;
  expect([answered, requests.length]).toEqual([leaving.requests.length, 8 - answered]);
});

test("a worker's process ends when told to, though Redis is down", async () => {
  const redis = await startRedis();
  const client = clientOf(redis);
  const { child, ended } = start(["worker", "--queue", redis.url, "--model", "simulated"], {});
  await until(() => client.exists("delibera:simulated:roster"));
  client.disconnect();
  await redis.kill();
  child.kill("SIGTERM");
  expect((await ended).code).toBe(0);
});

test("the address of Redis may come from DELIBERA_QUEUE, which alone puts no run on the queue", async () => {
  const redis = await startRedis();
  const scenario = { items: ["One"], task: "scores", rounds: 0, agents: { panel: { count: 1, model: "simulated" } } };
  const cwd = scratch({ "s.yaml": JSON.stringify(scenario), ".env": `DELIBERA_QUEUE=${redis.url}` });
  const args = ["run", "s.yaml", "--no-report", "--out"];
  expect((await delibera([...args, "local"], { cwd })).code).toBe(0);
  const { child, ended } = start(["worker", "--model", "simulated"], { cwd });
  const queued = await delibera([...args, "queued", "--queue"], { cwd });
  child.kill("SIGTERM");
  expect([queued.code, (await ended).code]).toEqual([0, 0]);
  await expect(worker({ model: "simulated", env: {} })).rejects.toThrow("DELIBERA_QUEUE");
});

test("a call with no worker is reported, and is answered when one joins", async () => {
  const { url } = await startRedis();
  const { notices, events } = listening();
  const result = coordinate(url, panel(), { events });
  await until(() => notices.some((text) => text.startsWith("No worker serves scripted/one.")));
  const { stop } = await hire(url);
  expect((await result).calls.made).toBe(8);
  expect(await stop()).toEqual({ answered: 8 });
});

test("a worker whose server is down does not stop the study", async () => {
  const { url } = await startRedis();
  const broken = await hire(url, () => fail("transient", "ECONNREFUSED"), { concurrency: 4 });
  const sound = await hire(url, () => sleep(400), { concurrency: 1 });
  expect((await coordinate(url)).calls.made).toBe(8);
  expect(sound.requests).toHaveLength(8);
  expect(broken.requests.length).toBeGreaterThan(3);
});

test("a fallback is served by its own worker, once the retries are spent", async () => {
  const { url } = await startRedis();
  const own = await hire(url, () => fail("transient"));
  await hire(url, undefined, { model: "scripted/spare:8b" });
  const scenario = panel({ rounds: 0, models: { main: { id: "scripted/one", fallback: ["scripted/spare:8b"] } } });
  const { tables } = await coordinate(url, scenario, { retries: 1 });
  expect(own.requests).toHaveLength(8);
  expect(tables.fallbacks).toHaveLength(4);
});

test("workers with different versions of a model stop the run", async () => {
  const { url } = await startRedis();
  for (const digest of ["a", "b"]) await hire(url, () => sleep(20, { digest }), { concurrency: 1 });
  await expect(coordinate(url)).rejects.toThrow("--accept-model-change");
});

test("a worker refuses a job that holds more than a call, or names another model", async () => {
  const redis = await startRedis();
  const { requests } = await hire(redis.url);
  const queue = new Queue("scripted%2Fone", { connection: clientOf(redis), prefix: "delibera" });
  const request = { model: "scripted/one", settings: {}, messages: [], seed: 1 };
  const sound = { format: 2, key: "k", request, timeouts: 0 };
  const outcomeOf = async (data) => {
    const { id } = await queue.add("call", data);
    return until(async () => (await queue.getJob(id)).returnvalue);
  };
  const unsound = [
    { ...sound, baseUrl: "http://127.0.0.1:1" },
    { ...sound, request: { ...request, model: "scripted/other" } },
    { ...sound, format: 1 },
    "text",
  ];
  for (const data of unsound) expect((await outcomeOf(data)).failure.message).toContain("a job was refused");
  expect(requests).toEqual([]);
  expect(await outcomeOf(sound)).toHaveProperty("reply");
});

test("a worker is refused beside one with other code for the provider plugin", async () => {
  const { url } = await startRedis();
  await hire(url, undefined, { plugins: [withCode("one")] });
  await hire(url, undefined, { plugins: [withCode("one")] });
  const signal = AbortSignal.timeout(10_000);
  const other = worker({ queue: url, model: "scripted/one", plugins: [withCode("other")], env: {}, signal });
  await expect(other).rejects.toThrow(/serves scripted\/one with different code/);
});

test("a worker whose provider plugin differs from the run's answers none of its calls", async () => {
  const [{ url }, out] = [await startRedis(), scratch()];
  const stale = await hire(url, undefined, { plugins: [withCode("old")] });
  await expect(coordinate(url, panel(), { out })).rejects.toThrow(/worker at .*"scripted" \(old\) differs/);
  expect(await stale.stop()).toEqual({ answered: 0 });
  await hire(url);
  expect((await coordinate(url, panel(), { out })).calls.made).toBe(8);
});

test("a worker whose terminal closes hands in the replies that it is waiting for", async () => {
  const redis = await startRedis();
  const cwd = scratch({ "study.yaml": SCENARIO });
  const { url, seen } = await chatServer(async ({ number }) => {
    if (number > 1) return;
    terminal.close();
    await sleep(1200);
  });
  const terminal = inTerminal(["worker", "--queue", redis.url, "--model", MODEL, "--base-url", url], cwd);
  const result = delibera(["run", "study.yaml", "--queue", redis.url, "--json", "--no-report"], { cwd });
  expect(await terminal.exitCode).toBe(0);
  await hire(redis.url, undefined, { model: MODEL, baseUrl: url });
  const { calls } = JSON.parse((await result).stdout);
  expect(seen).toHaveLength(calls.made);
});
