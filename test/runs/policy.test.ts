import { InputError, PluginRegistry, StoppedError, StudyEvents } from "@delibera/core";
import { LocalExecutor } from "@delibera/study";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { fail, scripted } from "./scripted.js";

// The clock is a fake one, so hours pass at once and every time below is exact.
beforeEach(() => void vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "setImmediate", "performance"] }));
afterEach(() => void vi.useRealTimers());

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const never = () => new Promise(() => {});

function harness(script, settings = {}, extras = {}) {
  const times: number[] = [];
  const provider = scripted((...parts) => {
    times.push(performance.now());
    return script(...parts);
  }, extras);
  const controller = new AbortController();
  const models = ["one", "two"].map((name) => ({ id: `scripted/${name}`, alias: name, settings: {}, fallback: [] }));
  const all = { concurrency: 8, models, env: {}, events: new StudyEvents(), signal: controller.signal, ...settings };
  const executor = new LocalExecutor(new PluginRegistry([provider.plugin]), all);
  let seed = 0;
  const ask = (alias = "one", fallback: string[] = []) => {
    const request = { model: `scripted/${alias}`, settings: { maxTokens: 1000 }, messages: [], seed: ++seed };
    return executor.ask({ key: `key ${seed}`, request, alias, fallback });
  };
  return { ask, times, controller, requests: provider.requests };
}

async function finish(promise) {
  const settled = promise.catch((error) => error);
  let isDone = false;
  settled.then(() => (isDone = true));
  while (!isDone) await vi.advanceTimersToNextTimerAsync();
  return settled;
}
const many = (count, make) => Promise.all(Array.from({ length: count }, make));
const gaps = (times) => times.slice(1).map((time, index) => time - times[index]);

test("waits double, with jitter, until the retries are spent", async () => {
  const { ask, times } = harness(() => fail("transient", "500"));
  expect(await finish(ask())).toEqual(
    expect.objectContaining({ message: "scripted/one gave no reply in 9 tries: 500" }),
  );
  const shares = gaps(times).map((gap, index) => gap / Math.min(30_000, 250 * 2 ** index));
  expect(shares.every((share) => share >= 0.49 && share <= 1)).toBe(true);
  expect(new Set(shares).size).toBeGreaterThan(4);
});

test("Retry-After holds back every call to that model, and no other model", async () => {
  const { ask, times, requests } = harness((_, { number }) => number === 1 && fail("throttled", "429", 7000));
  await finish(Promise.all([ask(), wait(10).then(() => ask()), wait(10).then(() => ask("two"))]));
  expect(requests.map(({ model }, index) => [model.slice(-3), times[index]])).toEqual([
    ["one", 0],
    ["two", 10],
    ["one", 7000],
    ["one", 7000],
  ]);
});

test("a wait of hours stops the run instead", async () => {
  const error = await finish(harness(() => fail("throttled", "429", 3 * 3_600_000)).ask());
  expect(error).toBeInstanceOf(StoppedError);
  expect(error.message).toMatch(/180 minutes/);
});

test("concurrency falls to what the server allows, and rises again", async () => {
  let [allowed, inFlight, most, throttled] = [3, 0, 0, 0];
  const script = async () => {
    if (inFlight >= allowed) fail("throttled", String(++throttled));
    most = Math.max(most, ++inFlight);
    await wait(1000);
    inFlight--;
  };
  const { ask } = harness(script, { concurrency: 16, retries: 3 });
  expect(await finish(many(200, () => ask()))).toHaveLength(200);
  expect(throttled).toBeLessThan(60);
  allowed = 100;
  await finish(many(300, () => ask()));
  expect(most).toBe(16);
});

test("requests per minute are spaced evenly, for the named model only", async () => {
  const { ask, times, requests } = harness(() => ({}), { rpm: "one=30" });
  await finish(many(8, (_, index) => ask(index % 2 ? "one" : "two")));
  const timesOf = (name) => times.filter((_, index) => requests[index].model.endsWith(name));
  expect([timesOf("one"), timesOf("two")]).toEqual([
    [0, 2000, 4000, 6000],
    [0, 0, 0, 0],
  ]);
});

test("tokens per minute count the output cap until the real usage is known", async () => {
  const { ask, times } = harness(() => wait(100), { tpm: 2000 });
  await finish(many(9, () => ask()));
  // Each call holds 1,000 tokens and then uses 150, so the eighth must wait for the minute to pass.
  expect(times.filter((time) => time === 0)).toHaveLength(2);
  expect(times.filter((time) => time < 60_000)).toHaveLength(7);
});

test("a slow server's queue causes no time-out", async () => {
  let queue = Promise.resolve() as Promise<unknown>;
  const { ask, requests } = harness(() => (queue = queue.then(() => wait(8 * 60_000))));
  expect(await finish(many(30, () => ask()))).toHaveLength(30);
  expect(requests).toHaveLength(30);
});

test("a hung request is given up under a fresh signal, sooner once the model's speed is known", async () => {
  const signals = new Set<AbortSignal>();
  const { ask, times } = harness((_, { number, signal }) => {
    signals.add(signal);
    return number === 1 || number === 3 ? never() : wait(100);
  });
  await finish(ask());
  expect(Math.floor(times[1] / 1000)).toBe(600);
  await finish(many(30, () => ask()));
  expect(Math.floor(((times.at(-1) as number) - times[2]) / 1000)).toBe(30);
  expect([signals.size, [...signals].filter(({ aborted }) => aborted).length]).toEqual([33, 2]);
});

test("a stop waits for replies in flight, but not for ever", async () => {
  const { ask, controller } = harness((_, { number }) => (number === 1 ? wait(5000) : never()), { concurrency: 2 });
  setTimeout(() => controller.abort(new StoppedError("Stop")), 1);
  const outcomes = await finish(Promise.allSettled([ask(), ask(), ask()]));
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "rejected"]);
});

test("calls to a server that swaps models are grouped by model, follow-up calls included", async () => {
  const { ask, requests } = harness(() => wait(10), {}, { swapsModels: true });
  const converse = async (model) => {
    for (let round = 0; round < 3; round++) await ask(model);
  };
  await finish(many(10, (_, index) => converse(index % 2 ? "two" : "one")));
  expect(requests.map(({ model }) => model.slice(-3)).join("")).toBe("one".repeat(15) + "two".repeat(15));
});

test("several servers share a model's calls, and a dead one is passed by", async () => {
  const baseUrl = ["one=http://a.invalid", "one=http://b.invalid", "one=http://dead.invalid"];
  const script = (_, { baseUrl }) => (baseUrl.includes("dead") ? fail("transient", "ECONNREFUSED") : wait(1000));
  const { ask, requests } = harness(script, { baseUrl });
  expect(await finish(many(200, () => ask()))).toHaveLength(200);
  const [a, b, dead] = baseUrl.map((entry) => requests.filter((request) => entry.endsWith(request.baseUrl)).length);
  expect(Math.min(a, b)).toBeGreaterThan(80);
  expect(dead).toBeLessThan(40);
});

test("a fallback fires only once retries are spent, and never for a refused request", async () => {
  const down = harness(({ model }) => model === "scripted/one" && fail("transient", "503"), { retries: 2 });
  const reply = await finish(down.ask("one", ["scripted/two"]));
  expect(down.requests.map(({ model }) => model.slice(-3))).toEqual(["one", "one", "one", "two"]);
  expect(reply.fallback).toEqual({ model: "scripted/two", reason: "scripted/one gave no reply in 3 tries: 503" });
  const refusing = harness(() => fail("request"));
  expect(await finish(refusing.ask("one", ["scripted/two"]))).toBeInstanceOf(InputError);
  expect(refusing.requests).toHaveLength(1);
});

test("a key that a plugin's error repeats is hidden", async () => {
  const { ask } = harness(() => fail("auth", "bad key abc-123-xyz"), { env: { MY_API_KEY: "abc-123-xyz" } });
  expect((await finish(ask())).message).toBe("scripted/one: bad key [MY_API_KEY]");
});
