import { ProviderError, StoppedError } from "delibera";
import { describe, expect, test } from "vitest";
import { scratch } from "../support/cli.js";
import { ARMS, vendor } from "./batched.js";
import { panel, runWith, scripted, VALID } from "./scripted.js";

/** A provider whose batches end at once, with each call's result from `resultOf`. */
function scriptedBatches(resultOf) {
  const submitted = [];
  const batch = {
    split: (calls) => [calls],
    submit: async ({ calls }) => String(submitted.push(...calls)),
    find: async () => ({ state: "absent" }),
    poll: async () => ({ ended: true }),
    collect: async (_, { calls }) =>
      new Map(calls.map(({ key, request }) => [key, resultOf(request, submitted.length)])),
  };
  return { ...scripted(undefined, { batch }), submitted, batch };
}
const failed = (fault, details) => ({ state: "failed", error: new ProviderError(fault, "it failed", details) });
const answered = (model = "one") => ({
  state: "answered",
  reply: { ending: "complete", text: VALID, model, batched: true },
});

test.each(["isPromptSpecific", "isCauseUnknown"])(
  "a refusal with %s leaves only its item unfinished",
  async (detail) => {
    const provider = scriptedBatches(({ messages }) =>
      messages[1].content.includes("First") ? failed("request", { [detail]: true }) : answered(),
    );
    const { tables, unfinished } = await runWith(provider, panel(), { batch: true });
    expect([tables.counts, unfinished]).toMatchObject([[{ valid: 1, pending: 1 }], [{ item: "a" }]]);
    expect(provider.submitted).toHaveLength(6);
  },
);

describe("a wave in which every reply fails", () => {
  const items = Array.from({ length: 15 }, (_, index) => ({ id: `q${index}`, text: `Claim ${index}.` }));
  const saying = (parts) => ({ state: "answered", reply: { ...answered().reply, ...parts } });
  const [invalid, truncated] = [saying({ text: "Hello" }), saying({ ending: "truncated" })];
  const withPlant = { ...panel().agents, plant: { rule: "stubborn" } };

  test.each([
    ["invalid", invalid, {}, 30, "JSON"],
    ["truncated, beside a scripted agent", truncated, { agents: withPlant, rounds: 3 }, 30, "maxTokens"],
  ])("is the last when they are %s", async (_, result, changes, calls, why) => {
    const provider = scriptedBatches(() => result);
    await expect(runWith(provider, panel({ items, ...changes }), { batch: true })).rejects.toThrow(why);
    expect(provider.submitted).toHaveLength(calls);
  });

  test("is followed by the next when the command is run again", async () => {
    const provider = scriptedBatches(({ messages }) => (messages.length > 2 ? answered() : invalid));
    const attempt = () => runWith(provider, panel({ items }), { batch: true, out });
    const out = scratch();
    await expect(attempt()).rejects.toThrow("--keep-going");
    expect((await attempt()).tables.counts).toMatchObject([{ valid: 15 }]);
  });

  test("leaves no hold on the budget for the calls that it did not submit", async () => {
    const provider = scriptedBatches(() => saying({ text: "Hello", usage: { inputTokens: 1, outputTokens: 1 } }));
    const options = { out: scratch(), prices: { scripted: { input: 0, output: 1 } } };
    await expect(runWith(provider, panel({ items }), { ...options, batch: true })).rejects.toThrow("JSON");
    const mended = panel({ items, models: { main: { id: "scripted/one", maxTokens: 100 } } });
    expect((await runWith(provider, mended, { ...options, budget: 0.01 })).tables.counts[0].valid).toBe(15);
  });

  test("does not stop a study in which another model's batch is still out", async () => {
    const provider = scriptedBatches(({ model }) => (model === "scripted/one" ? truncated : answered("two")));
    const agents = { a: { model: "main", prompt: "Judge." }, b: { model: "scripted/two", prompt: "Judge." } };
    const out = scratch();
    const attempt = () => runWith(provider, panel({ items, agents }), { batch: true, wait: false, out });
    provider.batch.split = (calls) =>
      ["scripted/one", "scripted/two"].map((id) => calls.filter(({ request }) => request.model === id));
    provider.batch.poll = async (id) => ({ ended: id === "15" });
    await expect(attempt()).rejects.toThrow("15 calls are out");
    provider.batch.poll = async () => ({ ended: true });
    const { tables } = await attempt();
    expect(tables.counts).toMatchObject([{ partial: 15 }]);
  });
});

describe("the budget", () => {
  /** A batched call may cost 5 cents. */
  const capped = panel({ replicates: 3, models: { main: { id: "scripted/one", maxTokens: 100 } } });
  const prices = { scripted: { input: 0, output: 1000 } };

  test.each(["transient", "request"])("counts a %s failure that may be billed", async (fault) => {
    const provider = scriptedBatches(() => failed(fault, { mayBeBilled: true }));
    const options = { out: scratch(), batch: true, budget: 0.26, prices };
    for (const _ of [1, 2]) await expect(runWith(provider, capped, options)).rejects.toThrow();
    await expect(runWith(provider, capped, options)).rejects.toThrow("up to $0.25 is spent");
    expect(provider.submitted).toHaveLength(5);
  });

  test("counts another model's replies once, and --drop-batches asks their calls again", async () => {
    const provider = scriptedBatches((_, count) => answered(count === 8 ? "other" : "one"));
    const options = { out: scratch(), batch: true, budget: 0.61, prices, repeat: 1 };
    for (const _ of [1, 2]) await expect(runWith(provider, capped, options)).rejects.toThrow("now by other");
    await runWith(provider, capped, { ...options, dropBatches: true });
    expect(provider.submitted).toHaveLength(12);
  });

  // A call's ceiling is 4,096 output tokens at half of $10 a million, and a little input: about $0.021.
  test("holds room for what is submitted, so a tight one takes more waves", async () => {
    const world = await vendor("openai", { factors: ARMS });
    expect((await world.run({ budget: 0.05 })).calls.made).toBe(12);
    expect(world.sizes()).toEqual([2, 2, 2, 2, 2, 2]);
  });

  test("counts the calls that a run without one left out", async () => {
    const world = await vendor();
    world.onBatch = () => {};
    await expect(world.run({ wait: false, limit: 1 })).rejects.toThrow(StoppedError);
    await expect(world.run({ wait: false, budget: 0.05 })).rejects.toThrow(StoppedError);
    expect(world.sizes()).toEqual([2]);
  });

  test("stops the run when all its room is held for calls that the run does not ask", async () => {
    const world = await vendor("openai", { factors: { model: { m: {}, n: { "models.main": "openai/n" } } } });
    world.onBatch = () => {};
    const only = (level) => ({ wait: false, budget: 0.05, set: { "factors.model": [level] } });
    await expect(world.run(only("m"))).rejects.toThrow("2 calls are out");
    await expect(world.run(only("n"))).rejects.toThrow("The budget of $0.05 is reached");
  });

  test("counts a missing result as spent", async () => {
    const world = await vendor();
    world.onBatch = (batch) => world.mock.finish(batch, (_, index) => (index === 0 ? "missing" : "overloaded"));
    await expect(world.run({ budget: 0.07, limit: 1 })).rejects.toThrow("The budget of $0.07 is reached");
    expect(world.mock.batches.length).toBeLessThanOrEqual(3);
  });
});
