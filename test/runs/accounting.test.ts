import { expect, test } from "vitest";
import { fail, panel, runWith, scripted } from "./scripted.js";

const texts = ({ results }) => results.findings.map(({ text }) => text).join("\n");
const TWO_MODELS = { factors: { model: { one: {}, two: { "models.main": "scripted/two" } } } };

test("a sound study has no findings, and counts a shared call once in the total", async () => {
  const factors = { arm: { visible: {}, anonymous: { anonymize: { peer: "redact" } } } };
  const { tables, results } = await runWith(
    scripted(() => ({ cost: 0.5 })),
    panel({ factors }),
  );
  expect(results.findings.filter(({ table }) => table !== "exposure" && table !== "leaks")).toEqual([]);
  expect(tables.usage.map(({ condition, calls, inputTokens, cost }) => [condition, calls, inputTokens, cost])).toEqual([
    ["visible", 8, 800, 4],
    ["anonymous", 8, 800, 4],
    ["total", 12, 1200, 6],
  ]);
  expect(tables.models).toMatchObject([{ asked: "scripted/one", model: "one", calls: 12 }]);
});

test("a sweep of many conditions counts each shared call once too", async () => {
  const levels = Array.from({ length: 40 }, (_, at) => [
    `l${at}`,
    { "models.main": `scripted/m${at % 20}`, rounds: at < 20 ? 0 : 1 },
  ]);
  const provider = scripted();
  const { tables } = await runWith(provider, panel({ factors: { level: Object.fromEntries(levels) } }));
  expect(provider.requests).toHaveLength(20 * 8);
  expect(tables.usage.at(-1)).toMatchObject({ condition: "total", calls: 20 * 8 });
});

test.each([
  ["invalid", { text: "three" }, 8],
  ["truncated", { ending: "truncated", text: "", thinking: '{"score":3}' }, 0],
  ["refused", { ending: "refused" }, 0],
])("a turn that is %s is its own outcome, and uneven loss is flagged", async (outcome, reply, reasks) => {
  const result = await runWith(
    scripted(({ model }) => model === "scripted/two" && reply),
    panel(TWO_MODELS),
  );
  expect(result.tables.counts).toMatchObject([
    { planned: 2, valid: 2, failed: 0 },
    { planned: 2, valid: 0, failed: 2 },
  ]);
  expect(result.tables.turns[1]).toMatchObject({ turns: 4, valid: 0, [outcome]: 4, reasks });
  expect(result.calls.failed).toBe(4);
  expect(texts(result)).toMatch(/uneven: 2 of 2 in two, but 0 of 2 in one/);
});

test("thinking is neither parsed nor passed to peers", async () => {
  const provider = scripted(() => ({ thinking: '{"explanation":"a private draft","score":1}' }));
  await runWith(provider, panel());
  const prompts = JSON.stringify(provider.requests);
  expect([prompts.includes("because"), prompts.includes("private draft")]).toEqual([true, false]);
});

test("each fallback is stored under the original key, and reported", async () => {
  const scenario = panel({ models: { main: { id: "scripted/one", fallback: ["scripted/spare"] } } });
  const result = await runWith(
    scripted((_, { number }) => number === 1 && fail("transient", "503")),
    scenario,
    { retries: 0 },
  );
  expect(result.tables.fallbacks).toMatchObject([
    { item: "a", round: 0, model: "spare", cause: expect.stringContaining("503") },
  ]);
  expect(texts(result)).toMatch(/A fallback \(spare\) answered 1 of the calls/);
  expect((await runWith(scripted(), scenario, { out: result.folder })).calls).toMatchObject({ made: 0, reused: 8 });
});

test("ungrounded fact checks, unknown labels and twin conditions are reported", async () => {
  const ranking = [
    { label: "flu", percent: 95 },
    { label: "ague", percent: 5 },
  ];
  const provider = scripted(({ schema }) => {
    const field = schema && Object.keys(schema.properties).at(-1);
    return schema
      ? { text: JSON.stringify({ explanation: "", [field]: ranking }) }
      : { text: "True.", grounded: false };
  });
  const result = await runWith(
    provider,
    panel({
      task: { "top-k": { k: 2, labels: ["flu", "cold", "gout"] } },
      models: { main: "scripted/one", checker: { id: "scripted/one", search: true } },
      before: { checker: { task: "text", model: "checker" } },
      channels: { facts: { from: "checker", to: "panel" } },
      factors: { arm: { first: {}, second: {} } },
    }),
  );
  expect(texts(result)).toMatch(/answers of checker are ungrounded/);
  expect(texts(result)).toMatch(/unknown labels: 16/);
  expect(texts(result)).toMatch(/second = first/);
});

test("a content filter's refusal is no change of model", async () => {
  const filtered = { ending: "refused", model: "as-asked", usage: undefined };
  const result = await runWith(
    scripted((_, { number }) => number === 2 && filtered),
    panel(),
  );
  expect(result.tables.turns).toMatchObject([{ refused: 1 }]);
  expect(texts(result)).not.toMatch(/More than one model/);
});
