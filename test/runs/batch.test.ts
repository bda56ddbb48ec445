import { plan, run, StoppedError, StudyEvents } from "delibera";
import { describe, expect, test, vi } from "vitest";
import { delibera, scratch } from "../support/cli.js";
import { KEYS, respond } from "../support/mock-api.js";
import { ARMS, VENDORS, vendor } from "./batched.js";
import { start } from "./server.js";

const totalCost = ({ tables }) => tables.usage.find(({ condition }) => condition === "total").cost;
const butCosts = ({ tables: { usage, models, ...rest } }) => rest;

describe.each(VENDORS)("through %s", (name) => {
  test("a wave is one batch, and the study is that of a direct run at half its cost", async () => {
    const world = await vendor(name, { factors: ARMS });
    const planned = await plan(world.scenario, { ...world.options, batch: true });
    const batched = await world.run();
    expect(world.api.calls).toEqual([]);
    const direct = await world.direct();

    expect(world.sizes()).toEqual([4, 8]);
    expect(planned.batch.waves).toEqual({ low: 2, high: 2 });
    expect(batched.calls).toEqual({ made: 12, reused: 4, failed: 0 });
    expect(direct.calls).toEqual(batched.calls);
    expect(butCosts(batched)).toEqual(butCosts(direct));
    expect(totalCost(direct)).toBeGreaterThan(0);
    expect(totalCost(batched)).toBeCloseTo(totalCost(direct) / 2, 12);
  });

  test("only the calls that are missing, failed or expired are submitted again", async () => {
    const world = await vendor(name);
    const fates = ["missing", "overloaded", "expired"] as const;
    world.onBatch = (batch) => {
      if (batch.id === "b0")
        world.mock.finish(batch, (call, index) => fates[index] ?? (world.api.answer(call) as never));
      else if (batch.id === "b1") world.mock.finish(batch, () => "expired", "expired");
      else world.mock.finish(batch);
    };
    const batched = await world.run();
    expect(world.sizes()).toEqual([4, 3, 3, 4]);
    expect(batched.calls).toEqual({ made: 8, reused: 0, failed: 0 });
    expect(butCosts(batched)).toEqual(butCosts(await world.direct()));
  });

  test("a kill between submitting and recording submits nothing twice", async () => {
    const world = await vendor(name);
    const cwd = scratch({ "study.json": JSON.stringify(world.scenario) });
    const args = ["run", "study.json", "--batch", "--no-report", "--base-url", world.options.baseUrl];
    const { child, ended } = start([...args, "--out", world.options.out], { cwd, env: KEYS });
    world.onBatch = () => () => child.kill("SIGKILL");
    expect((await ended).code).toBeNull();

    await expect(world.run({ wait: false })).rejects.toThrow("4 calls are out in 1 batch.");
    world.mock.finish(world.mock.batches[0]);
    world.onBatch = (batch) => world.mock.finish(batch);
    expect((await world.run()).calls.made).toBe(8);
    expect(world.sizes()).toEqual([4, 4]);
  });
});

test("a submission that fails is made again only if the vendor does not have it", async () => {
  const world = await vendor();
  const route = world.api.intercept;
  const refusals = [respond(500, {})];
  world.api.intercept = (request) =>
    (request.method === "POST" && request.path === "/v1/batches" && refusals.pop()) || route(request);
  world.onBatch = (batch) => {
    world.mock.finish(batch);
    return batch.id === "b1" && respond(502, {});
  };
  await world.run();
  expect(world.sizes()).toEqual([4, 4]);
  expect(refusals).toEqual([]);
});

test("the command exits with 3 while a batch is out, and each later run takes the study a wave further", async () => {
  const world = await vendor();
  world.onBatch = () => {};
  const cwd = scratch({ "study.json": JSON.stringify(world.scenario) });
  const args = ["run", "study.json", "--batch", "--no-wait", "--no-report", "--base-url", world.options.baseUrl];
  const first = await delibera([...args, "--out", world.options.out], { cwd, env: KEYS });
  expect(first).toMatchObject({ code: 3, stderr: expect.stringContaining("Submitted batch b0: 4 calls to openai/m.") });
  await expect(world.run({ wait: false })).rejects.toThrow(StoppedError);
  world.mock.finish(world.mock.batches[0]);
  // Round 0 of 2 is played twice here, as the deliberations replay.
  const second = await delibera([...args, "--out", world.options.out], { cwd, env: KEYS });
  expect(second).toMatchObject({ code: 3, stderr: expect.stringContaining("50%, 0/2 deliberations, 4 calls") });
  world.mock.finish(world.mock.batches[1]);
  expect((await world.run({ wait: false })).calls).toEqual({ made: 4, reused: 4, failed: 0 });
  expect(world.sizes()).toEqual([4, 4]);
});

test("a run waits for a batch, and its signal ends the wait", async () => {
  const world = await vendor();
  const controller = new AbortController();
  const events = new StudyEvents().on("notice", (text) => text.includes("Waiting") && controller.abort());
  world.onBatch = () => {};
  await expect(world.run({ events, signal: controller.signal })).rejects.toThrow("interrupted");

  const asked = world.api.requests.length;
  const resumed = world.run();
  await vi.waitUntil(() => world.api.requests.length > asked + 1, 20_000);
  world.onBatch = (batch) => world.mock.finish(batch);
  world.mock.finish(world.mock.batches[0]);
  expect((await resumed).calls.made).toBe(8);
  expect(world.sizes()).toEqual([4, 4]);
});

test("a study that reuses another collects the batches that it has out", async () => {
  const world = await vendor();
  const old = scratch();
  world.onBatch = () => {};
  await expect(world.run({ wait: false, out: old })).rejects.toThrow(StoppedError);
  world.onBatch = (batch) => world.mock.finish(batch);
  world.mock.finish(world.mock.batches[0]);
  await world.run({ reuse: old });
  expect(world.sizes()).toEqual([4, 4]);
});

test("a run without --batch pays for no call that is out", async () => {
  const world = await vendor();
  world.onBatch = () => {};
  await expect(world.run({ wait: false, limit: 1 })).rejects.toThrow(StoppedError);
  await expect(world.run({ batch: false })).rejects.toThrow("2 calls are out in 1 batch.");
  expect(world.api.calls).toHaveLength(4);
  await expect(world.run({ batch: false, queue: "redis://127.0.0.1:1" })).rejects.toThrow(
    "out with the batch executor",
  );

  world.mock.finish(world.mock.batches[0]);
  expect((await world.run({ batch: false })).calls.made).toBe(4);
  expect(world.api.calls).toHaveLength(6);
  expect(world.sizes()).toEqual([2]);
});

test("a batch that the vendor no longer has stops the run until it is dropped", async () => {
  const world = await vendor();
  world.onBatch = () => {};
  await expect(world.run({ wait: false })).rejects.toThrow(StoppedError);
  world.mock.batches[0].id = "gone";
  world.onBatch = (batch) => world.mock.finish(batch);
  await expect(world.run()).rejects.toThrow("--drop-batches");
  expect((await world.run({ dropBatches: true })).calls.made).toBe(8);
});

test.each([
  ["a refused request", "invalid", "completed", "temperature is not supported"],
  ["a cancelled batch", "missing", "cancelled", "was cancelled"],
] as const)("%s stops the run, with the other replies stored", async (_, fate, state, message) => {
  const world = await vendor();
  const events = new StudyEvents();
  const stopped = new Promise((resolve) => events.on("study.stopped", resolve));
  world.onBatch = (batch) =>
    world.mock.finish(batch, (call, index) => (index === 0 ? fate : (world.api.answer(call) as never)), state);
  await expect(world.run({ events })).rejects.toThrow(message);
  expect(await stopped).toMatchObject({ stored: 3 });
  expect(world.sizes()).toEqual([4]);
});

test("spent retries stop the run, or pass the call to its fallback's batch", async () => {
  const failing = (world) => (batch) =>
    world.mock.finish(batch, (call) => (call.model === "m" ? "overloaded" : world.api.answer(call)));
  const alone = await vendor();
  alone.onBatch = failing(alone);
  await expect(alone.run({ retries: 1 })).rejects.toThrow("openai/m gave no reply in 2 tries");
  expect(alone.sizes()).toEqual([4, 4]);

  const chained = await vendor("openai", {
    rounds: 0,
    models: { main: { id: "openai/m", fallback: ["openai/spare"] } },
  });
  chained.onBatch = failing(chained);
  const { tables } = await chained.run({ retries: 1 });
  expect(chained.mock.batches.map(({ lines }) => lines[0].call.model)).toEqual(["m", "m", "spare"]);
  expect(tables.fallbacks).toHaveLength(4);
});

test("a batch that exceeds the account's queue is halved until it fits", async () => {
  const world = await vendor("openai", { rounds: 0 });
  const route = world.api.intercept;
  const errors = { data: [{ code: "token_limit_exceeded", message: "Enqueued token limit reached" }] };
  world.api.intercept = (request) =>
    request.path === "/v1/batches/b0" ? respond(200, { id: "b0", status: "failed", errors }) : route(request);
  expect((await world.run()).calls.made).toBe(4);
  expect(world.sizes()).toEqual([4, 2, 2]);
});

test("so is one that Gemini refuses to create, and batches grow again once they are taken", async () => {
  const world = await vendor("google", { replicates: 2 });
  const route = world.api.intercept;
  const error = { code: 429, status: "RESOURCE_EXHAUSTED", message: "Resource has been exhausted (e.g. check quota)." };
  let uploaded = 0;
  world.api.intercept = (request) => {
    if (request.headers["x-goog-upload-command"]?.includes("finalize"))
      uploaded = request.text.trim().split("\n").length;
    const isOverLimit = world.sizes().length < 2 && uploaded > 3;
    return request.path.endsWith(":batchGenerateContent") && isOverLimit ? respond(429, { error }) : route(request);
  };
  expect((await world.run({ retries: 1 })).calls.made).toBe(16);
  expect(world.sizes()).toEqual([2, 2, 4, 6, 2]);
});

test("models with no batch API are called directly beside one that has, and refused on their own", async () => {
  const agents = { a: { model: "openai/m", prompt: "Judge." }, b: { model: "simulated", prompt: "Judge." } };
  const world = await vendor("openai", { agents, models: {} });
  expect((await world.run()).calls.made).toBe(8);
  expect(world.sizes()).toEqual([2, 2]);
  await expect(world.run({ out: scratch(), model: "simulated" })).rejects.toThrow("No batch API serves simulated");
});

test("plan gives the saving, and the waves of speakers who take turns", async () => {
  const world = await vendor("openai", { schedule: "sequential", rounds: 2 });
  const { scenario, options } = world;
  const [direct, batched] = [await plan(scenario, options), await plan(scenario, { ...options, batch: true })];
  expect(batched.dollars.high).toBeCloseTo(direct.dollars.high / 2, 12);
  expect(batched.batch.saving.high).toBeCloseTo(direct.dollars.high / 2, 12);
  await world.run();
  expect(world.sizes().length).toBeGreaterThan(3);
  expect(batched.batch.waves).toEqual({ low: world.sizes().length, high: world.sizes().length });
});

test("all probes go in one more wave, and keep to a budget", async () => {
  const world = await vendor("openai", { probes: { belief: {} } });
  const answerTurn = world.api.answer;
  world.api.answer = (call) => (call.prompt.includes("is private") ? { text: '{"answer":"B"}' } : answerTurn(call));
  const planned = await plan(world.scenario, { ...world.options, batch: true });
  const batched = await world.run();
  expect(world.sizes()).toEqual([4, 4, 16]);
  expect(planned.batch.waves).toEqual({ low: 3, high: 3 });
  const direct = await world.direct();
  expect(butCosts(batched)).toEqual(butCosts(direct));

  const options = { ...world.options, out: scratch() };
  await run({ ...world.scenario, probes: {} }, options);
  const before = world.api.calls.length;
  await expect(run(world.scenario, { ...options, budget: totalCost(direct) / 2 })).rejects.toThrow(StoppedError);
  expect((await run(world.scenario, options)).tables).toEqual(direct.tables);
  expect(world.api.calls.length - before).toBe(16);
});
