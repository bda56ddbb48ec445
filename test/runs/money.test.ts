import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Prices } from "@delibera/study";
import { plan, StoppedError } from "delibera";
import { expect, test } from "vitest";
import { Host } from "../../packages/delibera/src/host.js";
import { ROOT, scratch } from "../support/cli.js";
import { panel, runWith, scripted } from "./scripted.js";

/** A call costs 5 cents, and may cost 10. */
const prices = { scripted: { input: 0, output: 1000 } };
const capped = (changes = {}) =>
  panel({ replicates: 10, models: { main: { id: "scripted/one", maxTokens: 100 } }, ...changes });

test("the budget counts calls in flight and earlier spending, and buys whole deliberations", async () => {
  const provider = scripted(() => setTimeout(1));
  const options = { out: scratch(), prices, concurrency: 64 };
  await expect(runWith(provider, capped(), { ...options, budget: 1.01 })).rejects.toBeInstanceOf(StoppedError);
  expect(provider.requests).toHaveLength(19);
  expect((await plan(capped(), { ...options, plugins: [provider.plugin] })).deliberations.finished).toBeGreaterThan(1);
  await expect(runWith(provider, capped(), { ...options, budget: 1.01 })).rejects.toThrow(/up to \$0.95 is spent/);
  expect(provider.requests).toHaveLength(19);
  const { tables } = await runWith(provider, capped(), { ...options, budget: 4.06 });
  expect(tables.usage.at(-1)).toMatchObject({ condition: "total", calls: 80, cost: 4 });
});

test.each([
  ["overruns the output cap", () => ({ usage: { inputTokens: 0, outputTokens: 300 } }), {}, 3],
  ["reports no usage", () => ({ usage: undefined }), {}, 10],
  ["never answers", () => new Promise(() => {}), { timeout: 0.005, retries: 0, concurrency: 1 }, 1],
])("the budget holds against a server that %s", async (_, script, options, paid) => {
  const provider = scripted(script);
  const settings = { out: scratch(), prices, budget: paid === 1 ? 0.15 : 1.01, concurrency: 64, ...options };
  for (const _ of ["first", "resumed"])
    await expect(runWith(provider, capped(), settings)).rejects.toBeInstanceOf(StoppedError);
  expect(provider.requests).toHaveLength(paid);
});

test("replies stored before their price was given count against a later budget", async () => {
  const [out, provider] = [scratch(), scripted()];
  const { tables } = await runWith(provider, capped(), { out, repeat: 1 });
  expect(tables.usage.at(-1)).toMatchObject({ cost: null, reason: "the cost of some calls is unknown" });
  await expect(runWith(provider, capped(), { out, budget: 5 })).rejects.toThrow(/price of scripted\/one is unknown/);
  await expect(runWith(provider, capped(), { out, prices, budget: 0.45 })).rejects.toThrow(/up to \$0.40 is spent/);
  expect(provider.requests).toHaveLength(8);
});

test("prices count cached tokens and searches, and are never guessed", () => {
  const list = new Prices(new Host().registry);
  const usage = { inputTokens: 2e6, cachedTokens: 1e6, outputTokens: 1e6, searches: 3 };
  const cost = (id) => list.costOf(id, { ending: "complete", text: "", model: "", usage });
  expect(cost("anthropic/claude-sonnet-4-6")).toBeCloseTo(3 + 0.3 + 15 + 0.03, 9);
  expect(cost("google/gemini-2.5-flash")).toBeCloseTo(0.3 + 0.03 + 2.5 + 0.035, 9);
  expect(cost("openai/gpt-5.2-2025-12-11")).toBe(cost("openai/gpt-5.2"));
  expect(["openai/gpt-5.2-max", "openai-compatible/gpt-5.2", "ollama/big:cloud"].map(cost)).toEqual(
    Array(3).fill(undefined),
  );
  const file = join(scratch({ "prices.yaml": "openai/gpt-5.2: { input: 1, ouput: 2 }" }), "prices.yaml");
  expect(() => new Prices(new Host().registry, file)).toThrow(/prices.yaml: .*Did you mean "output"/);
});

test("a plan counts the calls that a run then makes, and a pilot narrows its cost", async () => {
  const scenario = capped({ factors: { arm: { visible: {}, anonymous: { anonymize: { peer: "redact" } } } } });
  const provider = scripted();
  const options = { out: join(scratch(), "study"), prices, plugins: [provider.plugin] };
  const blind = await plan(scenario, options);
  expect(blind).toMatchObject({ calls: { low: 120, high: 120 }, saved: { low: 40, high: 40 } });
  expect(blind.dollars?.high).toBeCloseTo(12);
  expect([provider.requests.length, existsSync(options.out)]).toEqual([0, false]);
  expect((await plan(scenario, { ...options, prices: undefined })).dollars).toBeNull();

  await runWith(provider, scenario, { ...options, repeat: 1 });
  const informed = await plan(scenario, options);
  expect(informed.dollars).toEqual({ low: expect.closeTo(5.4 * 0.9), high: expect.closeTo(5.4 * 1.1) });
  expect((await runWith(provider, scenario, options)).calls.made).toBe(informed.calls.high);
  await expect(plan({ ...scenario, rounds: 2 }, options)).rejects.toThrow(/rounds: was 1/);
});

test.each([
  ["short JSON", "scores", () => JSON.stringify({ explanation: "It is so, I think.", score: 3 })],
  ["long prose", { number: { reply: "prose" } }, () => `${"Step by step. ".repeat(400)}The answer is 3.`],
])("after a pilot, a plan brackets the prompts that quote replies in %s", async (_, task, textOf) => {
  const tokensOf = ({ messages }) => Math.ceil(messages.map(({ content }) => content).join("").length / 4);
  const provider = scripted((request) => ({
    text: textOf(),
    usage: { inputTokens: tokensOf(request), outputTokens: 9 },
  }));
  const scenario = panel({ task, rounds: 3, replicates: 2 });
  const options = { out: scratch(), plugins: [provider.plugin] };
  await runWith(provider, scenario, { ...options, repeat: 1 });
  const [{ inputTokens }] = (await plan(scenario, options)).models;
  provider.requests.length = 0;
  await runWith(provider, scenario, options);
  const used = provider.requests.reduce((total, request) => total + tokensOf(request), 0);
  expect(used).toBeGreaterThan(inputTokens.low);
  expect(used).toBeLessThan(inputTokens.high);
  expect(inputTokens.high).toBeLessThan(1.25 * used);
});

test("at the TRUST paper's trigger rates, sharing more than halves its 14,328 calls", async () => {
  // One advocate dissents in the first so many of the 150 cases. The mixed panel's only dissenter is Gemini's critic.
  const dissent = { "claude critical": 96, "gemini balanced": 135, "gpt critical": 58, "gemini critical": 105 };
  const openings = ["critical", "balanced"].map((role) => [
    role,
    readFileSync(join(ROOT, `scenarios/prompts/${role}.md`), "utf8").slice(0, 100),
  ]);
  let [checks, gates] = [0, 0];
  const provider = scripted(({ model, messages, schema }, { number }) => {
    if (model === "scripted/checker") return { text: JSON.stringify({ text: `case ${checks++}.` }) };
    if (schema.properties.relevant) return { text: JSON.stringify({ relevant: ++gates > 0 }) };
    const role = openings.find(([, opening]) => messages[0].content.startsWith(opening))?.[0];
    const dissents = Number(/case (\d+)\./.exec(messages[1].content)?.[1]) < dissent[`${model.split("/")[1]} ${role}`];
    return { text: JSON.stringify({ explanation: `reason ${number}`, logos: Number(dissents), ethos: 0, pathos: 0 }) };
  });
  const models = ["claude", "gemini", "gpt", "checker"].map((name) => [`models.${name}`, `scripted/${name}`]);
  const set = {
    ...Object.fromEntries(models),
    "factors.arm": ["visible", "peer-anonymous", "full-anonymous"],
    analyze: [],
  };
  const { calls, tables } = await runWith(provider, "trust-identity-bias", { set });
  const triggered = tables.turns.map(({ turns }) => (Number(turns) - 150 * 5) / 3);
  expect(triggered).toEqual([96, 135, 58, 105].flatMap((count) => [count, count, count]));
  expect(calls.made - gates).toBe(6396);
});
