import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { StudyStore } from "@delibera/study";
import { Queue } from "bullmq";
import { checkPlugin, run, StudyEvents } from "delibera";
import { expect, onTestFinished, test, vi } from "vitest";
import { builtInPlugins } from "../../packages/delibera/src/built-in-plugins.js";
import { fail, panel, runWith, scripted } from "../runs/scripted.js";
import { chatServer, SCENARIO, start } from "../runs/server.js";
import { delibera, scratch } from "../support/cli.js";
import { clientOf, coordinate, hire, MODEL, startRedis, until } from "../support/queue.js";

test.each([
  ["empty", []],
  ["with its data", ["--appendonly", "yes"]],
])(
  "three workers give a local run's tables, though one is killed, then the run, then Redis, which returns %s",
  async (_, flags) => {
    const redis = await startRedis(() => flags);
    const cwd = scratch({ "study.yaml": SCENARIO });
    const args = ["run", "study.yaml", "--repeat", "12", "--json", "--no-report"];
    const local = JSON.parse(
      (await delibera([...args, "--out", "local", "--base-url", (await chatServer()).url], { cwd })).stdout,
    );

    const { url, seen } = await chatServer(() => sleep(40));
    const served = ["worker", "--queue", redis.url, "--model", MODEL, "--base-url", url, "-j", "2"];
    const workers = [1, 2, 3].map(() => start(served, { cwd }));
    const begin = () => start([...args, "--out", "queued", "--queue", redis.url], { cwd });
    let coordinator = begin();
    await until(() => seen.length > 60);
    workers[0].child.kill("SIGKILL");
    workers[0] = start(served, { cwd });
    await until(() => seen.length > 120);
    coordinator.child.kill("SIGKILL");
    await coordinator.ended;
    coordinator = begin();
    await until(() => seen.length > 200);
    await redis.kill();
    await sleep(500);
    await redis.start();

    const { code, stdout, stderr } = await coordinator.ended;
    expect(code, stderr).toBe(0);
    expect(stderr).toContain("Cannot reach Redis");
    expect(JSON.parse(stdout).tables).toEqual(local.tables);
    expect(local.tables.ibc[0].n).toBeGreaterThan(50);
    // Made twice are the killed worker's 2 and those that Redis lost, which may include replies not yet collected.
    // The run has two calls out for each of 8 slots, the killed worker's among them.
    expect(seen.length - local.calls.made).toBeLessThanOrEqual(2 + 2 * 8);
    for (const { child } of workers) child.kill("SIGTERM");
    for (const { ended } of workers) expect((await ended).code).toBe(0);
  },
);

test.each(["one", "spare"])(
  "a reply from the model %s outlives the coordinator, and is not paid for twice",
  async (model) => {
    const redis = await startRedis();
    const models = "models: { main: { id: openai-compatible/one, fallback: [openai-compatible/spare] } }";
    const cwd = scratch({ "study.yaml": SCENARIO.replace(/models:.*/, models) });
    const paid: string[] = [];
    let isDown = model === "spare";
    const args = ["run", "study.yaml", "--queue", redis.url, "--retries", "0", "--json", "--no-report"];
    const first = start(args, { cwd });
    const { url } = await chatServer(async ({ body, response }) => {
      if (isDown && JSON.parse(body).model === "one") return response.writeHead(500).end("{}");
      paid.push(body);
      first.child.kill("SIGKILL");
      await first.ended;
    });
    await hire(redis.url, undefined, { model: [MODEL, "openai-compatible/spare"], baseUrl: url });
    await first.ended;
    const client = clientOf(redis);
    await until(async () => (await client.keys("*:active")).length === 0);
    expect(paid.length).toBeGreaterThan(0);
    isDown = false;

    const { calls } = JSON.parse((await delibera(args, { cwd })).stdout);
    expect(paid).toHaveLength(calls.made);
    expect((await client.keys("*")).filter((key) => /[0-9a-f]{32}/.test(key))).toEqual([]);
  },
);

test("a reply leaves Redis only once the study holds it", async () => {
  const [{ url }, out] = [await startRedis(), scratch()];
  await hire(url);
  const wasStored: boolean[] = [];
  const { remove } = Queue.prototype;
  const spy = vi.spyOn(Queue.prototype, "remove").mockImplementation(function (id) {
    const store = StudyStore.read(out);
    wasStored.push(store.calls.reply(id.split("-")[0]) !== undefined);
    store.close();
    return remove.call(this, id);
  });
  onTestFinished(() => spy.mockRestore());
  await coordinate(url, panel(), { out });
  expect(wasStored).toEqual(Array(8).fill(true));
});

test("a run that stops withdraws the calls that no worker has begun", async () => {
  const redis = await startRedis();
  const client = clientOf(redis);
  const controller = new AbortController();
  const result = coordinate(redis.url, panel(), { signal: controller.signal });
  await until(async () => (await client.keys("*:wait")).length > 0);
  controller.abort();
  await expect(result).rejects.toThrow("interrupted");
  expect(await client.keys("*:wait")).toEqual([]);
});

test("two studies that ask the same calls at once get replies of their own", async () => {
  const { url } = await startRedis();
  const { requests } = await hire(url, () => sleep(20));
  await Promise.all([coordinate(url), coordinate(url)]);
  expect(requests).toHaveLength(16);
});

test.each([
  [undefined, 12],
  [5, 5],
])("with -j %s, %i calls are in flight on three workers of four", async (concurrency, expected) => {
  const { url } = await startRedis();
  let [inFlight, most] = [0, 0];
  const slow = async () => {
    most = Math.max(most, ++inFlight);
    await until(() => most >= expected);
    await sleep(10);
    inFlight--;
  };
  await Promise.all([1, 2, 3].map(() => hire(url, slow, { concurrency: 4 })));
  await coordinate(url, panel(), { repeat: 5, concurrency });
  expect(most).toBe(expected);
});

test("a spent quota stops the run, and is not held against the next", async () => {
  const { url } = await startRedis();
  let isSpent = true;
  const { requests } = await hire(url, () => isSpent && fail("quota", "no credit"), { concurrency: 2 });
  const out = scratch();
  await expect(coordinate(url, panel(), { out, repeat: 10 })).rejects.toThrow(/on the worker at .*: no credit/);
  // Two in flight, and two that waited behind them.
  expect(requests.length).toBeLessThanOrEqual(4);
  isSpent = false;
  expect((await coordinate(url, panel(), { out, repeat: 10 })).calls.made).toBe(80);
});

test("the budget holds across workers, and counts their time-outs", async () => {
  const { url } = await startRedis();
  let answer = () => ({ usage: { inputTokens: 0, outputTokens: 100 } }) as unknown;
  const fleet = await Promise.all([1, 2].map(() => hire(url, () => answer())));
  const sent = () => fleet.flatMap(({ requests }) => requests.splice(0)).length;
  const scenario = panel({ models: { main: { id: "scripted/one", maxTokens: 100 } } });
  const money = { repeat: 10, budget: 5.5, prices: { scripted: { input: 0, output: 10_000 } } };
  await expect(coordinate(url, scenario, money)).rejects.toThrow("budget");
  expect(sent()).toBe(5);

  answer = () => new Promise(() => {});
  await expect(coordinate(url, scenario, { ...money, budget: 2.5, timeout: 0.05 })).rejects.toThrow("budget");
  expect(sent()).toBe(2);
});

test("a rate limit holds across workers", async () => {
  const { url } = await startRedis();
  const fleet = await Promise.all([1, 2].map(() => hire(url)));
  const controller = new AbortController();
  const events = new StudyEvents().once("call.completed", () => setTimeout(() => controller.abort(), 600));
  await expect(coordinate(url, panel(), { rpm: 1, events, signal: controller.signal })).rejects.toThrow("interrupted");
  expect(fleet.flatMap(({ requests }) => requests)).toHaveLength(1);
});

test("TLS and a password come through the URL, and the password is shown and stored nowhere", async () => {
  const cwd = scratch({ "study.yaml": SCENARIO });
  const [key, certificate] = [join(cwd, "key.pem"), join(cwd, "certificate.pem")];
  const subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate, ...subject],
    { stdio: "ignore" },
  );
  const tls = ["--tls-cert-file", certificate, "--tls-key-file", key, "--tls-auth-clients", "no"];
  const { port } = await startRedis((port) => [
    "--port",
    "0",
    "--tls-port",
    `${port}`,
    ...tls,
    "--requirepass",
    "hunter2/@x",
  ]);
  const urlWith = (password) => `rediss://:${password}@127.0.0.1:${port}/3`;
  const env = { NODE_EXTRA_CA_CERTS: certificate };
  const runOn = (url, env) =>
    delibera(["run", "study.yaml", "--out", "out", "--model", "simulated", "--queue", url], { cwd, env });

  const serving = start(["worker", "--queue", urlWith("hunter2%2F%40x"), "--model", "simulated"], { cwd, env });
  const results = [
    await runOn(urlWith("hunter2%2F%40x"), {}),
    await runOn(urlWith("hunter2-wrong"), env),
    await runOn(urlWith("hunter2/@x"), env),
    await runOn(urlWith("hunter2%2F%40x"), env),
  ];
  serving.child.kill("SIGINT");
  results.push(await serving.ended);
  expect(results.map(({ code }) => code)).toEqual([2, 2, 2, 0, 0]);
  expect(results[0].stderr).toContain("certificate");
  expect(results[1].stderr).toContain("WRONGPASS");
  const stored = readdirSync(join(cwd, "out")).map((name) => readFileSync(join(cwd, "out", name), "latin1"));
  expect(JSON.stringify([results, stored])).not.toContain("hunter2");
});

test("the queue executor keeps the contract of its kind", async () => {
  const { url } = await startRedis();
  await hire(url, undefined, { model: "simulated/sample" });
  const queue = builtInPlugins.find(({ name }) => name === "queue");
  expect((await checkPlugin(queue, { options: { url } })).problems).toEqual([]);
});

test("a folder and its copy get replies of their own", async () => {
  const { url } = await startRedis();
  const { requests } = await hire(url, () => sleep(200));
  const [out, copy] = [scratch(), scratch()];
  await coordinate(url, panel(), { out, limit: 1 });
  cpSync(out, copy, { recursive: true });
  await Promise.all([out, copy].map((folder) => coordinate(url, panel(), { out: folder })));
  expect(requests).toHaveLength(4 + 2 * 4);
});

test("the budget counts a worker's failures that may be billed", async () => {
  const { url } = await startRedis();
  const { requests } = await hire(url, () => fail("throttled", "it failed", { mayBeBilled: true }));
  const scenario = panel({ models: { main: { id: "scripted/one", maxTokens: 100 } } });
  const options = { out: scratch(), budget: 0.31, prices: { scripted: { input: 0, output: 1000 } } };
  for (const _ of ["first", "resumed"]) await expect(coordinate(url, scenario, options)).rejects.toThrow("budget");
  expect(requests).toHaveLength(3);
});

test("a study that runs until it is decided gives a local run's result", async () => {
  const { url } = await startRedis();
  await hire(url);
  const scenario = panel({
    items: Array.from({ length: 18 }, (_, index) => `Item ${index}`),
    factors: { arm: { visible: {}, hidden: { anonymize: { peer: "redact" } } } },
    analyze: ["outcomes"],
  });
  const queued = await coordinate(url, scenario, { untilDecided: true });
  const local = await runWith(scripted(), scenario, { untilDecided: true });
  expect(queued.tables.comparisons).toMatchObject([{ n: 18 }]);
  expect([queued.tables.comparisons, queued.calls]).toEqual([local.tables.comparisons, local.calls]);
});

test("probes and their probabilities travel on the queue", async () => {
  const { url } = await startRedis();
  const scenario = panel({ models: { main: "simulated/one" }, probes: { belief: { read: "probabilities" } } });
  const probed = { ...scenario, analyze: [{ outcomes: { on: "belief" } }] };
  await hire(url, undefined, { model: "simulated/one" });
  const local = await run(probed, { out: scratch(), report: false });
  expect(local.tables.incidents).toBeUndefined();
  expect((await coordinate(url, probed)).tables).toEqual(local.tables);
});

test("a worker is sent tools and their results, and the run's own process calls them", async () => {
  const { url } = await startRedis();
  const toolCalls = [{ id: "", name: "calculator", arguments: { expression: "6 * 7" } }];
  const native = { model: "scripted/one", parts: [{ signature: "s" }] };
  const traits = { callsTools: true };
  const { plugin, requests } = scripted(
    ({ tools, messages }) => tools && messages.length === 2 && { toolCalls, native },
  );
  await hire(url, undefined, { plugins: [{ ...plugin, traits }] });
  const scenario = panel({ agents: { panel: { count: 2, model: "main", tools: ["calculator"] } } });
  const { tables } = await coordinate(url, scenario, { plugins: [{ ...scripted(expect.unreachable).plugin, traits }] });
  expect(tables.toolUse).toMatchObject([{ turns: 8, calls: 8, errors: 0 }]);
  expect(requests.find(({ messages }) => messages.length > 2).messages.slice(2)).toMatchObject([
    { role: "assistant", native },
    { role: "tool", content: "> 42" },
  ]);
});
