import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { StudyStore, studyData } from "@delibera/study";
import { analyze, defineExecutor, doctor, InputError, ParkedError, run, StoppedError, StudyEvents } from "delibera";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.js";
import { fail, panel, runWith, scripted } from "./scripted.js";

const ARMS = { arm: { visible: {}, anonymous: { anonymize: { peer: "redact" } } } };

test("one seed gives the same tables at any concurrency, and a second run makes no call", async () => {
  const options = { model: "simulated", limit: 3, repeat: 2, report: false, set: { "factors.family": ["mixed"] } };
  const out = scratch();
  const serial = await run("trust-identity-bias", { ...options, out, concurrency: 1 });
  const parallel = await run("trust-identity-bias", { ...options, out: scratch(), concurrency: 64 });
  expect(parallel.tables).toEqual(serial.tables);
  expect(serial.tables.ibc[0].n).toBeGreaterThan(0);
  const again = await run("trust-identity-bias", { ...options, out });
  expect(again.calls).toEqual({ made: 0, reused: serial.calls.made + serial.calls.reused, failed: 0 });
  expect(again.tables).toEqual(serial.tables);
});

test("arms share their common calls, while replicates and agents share no call and no seed", async () => {
  const provider = scripted();
  const { calls } = await runWith(provider, panel({ replicates: 3, factors: ARMS }));
  // Per item and replicate: round 0 once, and round 1 in each arm.
  expect(calls).toEqual({ made: 6 * 6, reused: 6 * 2, failed: 0 });
  expect(new Set(provider.requests.map(({ seed }) => seed)).size).toBe(6 * 4);
});

test("more replicates, items and arms cost only their own calls", async () => {
  const out = scratch();
  const made = async (options) => (await runWith(scripted(), panel({ factors: ARMS }), { out, ...options })).calls.made;
  const visible = { "factors.arm": ["visible"] };
  expect(await made({ limit: 1, set: visible })).toBe(4);
  expect(await made({ limit: 1, set: visible, repeat: 2 })).toBe(4);
  expect(await made({ set: visible, repeat: 2 })).toBe(8);
  expect(await made({ set: { "factors.arm": ["anonymous"] }, repeat: 2 })).toBe(8);
  expect(await made({ repeat: 2 })).toBe(0);
});

test.each([
  ["an item", { items: [{ id: "a", text: "Altered" }] }, /item "a" differs:\n.*text: was "First", is now "Altered"/],
  ["the rounds", { rounds: 2 }, /rounds: was 1, is now 2/],
  ["the seed", { seed: 1 }, /seed: was 0, is now 1/],
  ["a model", { models: { main: "scripted/two" } }, /scripted\/two/],
])("a change to %s is refused before any call", async (_, change, message) => {
  const out = scratch();
  await runWith(scripted(), panel(), { out });
  const provider = scripted();
  await expect(runWith(provider, panel(change), { out })).rejects.toThrow(message);
  expect(provider.requests).toEqual([]);
});

test("a new arm, run alone, is held to the prompts and settings of the stored ones", async () => {
  const out = scratch({ "judge.md": "Judge it." });
  const agents = { panel: { count: 2, model: "main", prompt: join(out, "judge.md") } };
  const runArm = (arm, changes = {}) =>
    runWith(scripted(), panel({ agents, factors: ARMS, ...changes }), { out, set: { "factors.arm": [arm] } });
  await runArm("visible");
  await expect(runArm("anonymous", { rounds: 3 })).rejects.toThrow(/rounds: was absent, is now 3/);
  await expect(runArm("anonymous", { models: { main: "scripted/two" } })).rejects.toThrow(/a model differs/);
  writeFileSync(join(out, "judge.md"), "Judge it harshly.");
  await expect(runArm("anonymous")).rejects.toThrow(/judge\.md/);
});

test("a refused setting stops the run, and can be mended in the same folder", async () => {
  const out = scratch();
  const provider = scripted(
    ({ model, settings }) =>
      settings.temperature && model === "scripted/two" && fail("request", "Set temperature: null"),
  );
  const scenario = (temperature) =>
    panel({
      models: { main: "scripted/one", other: { id: "scripted/two", temperature } },
      agents: { panel: { count: 2, model: ["main", "other"] } },
    });
  const refused = runWith(provider, scenario(0.5), { out });
  await expect(refused).rejects.toThrow(new InputError("scripted/two: Set temperature: null"));
  const { tables } = await runWith(provider, scenario(null), { out });
  expect(tables.counts).toMatchObject([{ planned: 2, valid: 2 }]);
});

test("a missing key stops the run before any model is paid", async () => {
  const provider = scripted(undefined, {
    validate: ({ id }) => id === "scripted/spare" && fail("auth", "Set SPARE_KEY."),
  });
  const scenario = panel({ models: { main: { id: "scripted/one", fallback: ["scripted/spare"] } } });
  await expect(runWith(provider, scenario)).rejects.toBeInstanceOf(InputError);
  expect(provider.requests).toEqual([]);
});

test.each(["quota", "auth"])("a %s fault stops at once, keeps the replies in flight, and resumes", async (fault) => {
  const out = scratch();
  const events = new StudyEvents();
  const stops: unknown[] = [];
  events.on("study.stopped", (progress) => stops.push(progress));
  const failing = scripted((_, { number }) => (number === 3 ? fail(fault) : setTimeout(20)));
  await expect(runWith(failing, panel(), { out, events, concurrency: 3 })).rejects.toBeInstanceOf(StoppedError);
  expect(failing.requests).toHaveLength(3);
  expect(stops).toEqual([{ planned: 2, finished: 0, stored: 2, dollars: 0 }]);
  expect((await analyze(out)).results.findings[0].text).toMatch(/unfinished: 2 of 2/);
  expect((await runWith(scripted(), panel(), { out })).calls).toMatchObject({ made: 6, reused: 2 });
});

test.each([{ model: "one-v2" }, { digest: "new" }])(
  "a change of model to %o stops the run unless accepted",
  async (change) => {
    const out = scratch();
    await runWith(
      scripted(() => ({ digest: "old" })),
      panel(),
      { out, limit: 1 },
    );
    const changed = scripted(() => ({ digest: "old", ...change }));
    await expect(runWith(changed, panel(), { out })).rejects.toThrow(/was answered by one \(digest old\), and now by/);
    const { calls, results } = await runWith(changed, panel(), { out, acceptModelChange: true });
    expect(calls.made).toBe(4);
    expect(results.findings).toMatchObject([{ level: "warning", text: expect.stringMatching(/More than one model/) }]);
  },
);

test("a second run on a folder is turned away while the first goes on", async () => {
  const out = scratch();
  const second = scripted();
  let refusal: unknown;
  const first = scripted(async (_, { number }) => {
    if (number === 1) refusal = await runWith(second, panel(), { out }).catch((error) => error);
  });
  expect((await runWith(first, panel(), { out })).calls.made).toBe(8);
  expect(String(refusal)).toMatch(/StoppedError: Another run is using/);
  expect(second.requests).toEqual([]);
});

test("a study records its settings, seed and versions, and an invalid reply as it came", async () => {
  const provider = scripted((_, { number }) => ({ sent: { number }, ...(number === 1 && { text: "no\0 JSON" }) }));
  const store = StudyStore.read((await runWith(provider, panel({ seed: 7 }))).folder);
  expect(store.getMeta("seed")).toBe(7);
  expect(store.getMeta("sittings")).toMatchObject([
    { delibera: expect.stringMatching(/^\d/), node: process.versions.node },
  ]);
  const invalid = [...store.calls.sample(100)].find(({ reply }) => reply.text === "no\0 JSON");
  expect(store.calls.call(invalid?.key ?? "")?.reply.sent).toEqual({ number: 1 });
  store.close();
});

test("study.db alone holds a finished study, large runs included", async () => {
  const agents = { panel: { count: 5000, rule: "degroot" } };
  const { folder } = await runWith(scripted(), panel({ agents, rounds: 2 }));
  const store = StudyStore.read(scratch({ "study.db": readFileSync(join(folder, "study.db")) }));
  const [{ rounds, graphs }] = studyData(store).runs();
  expect([rounds.map(({ length }) => length), graphs.length]).toEqual([[5000, 5000, 5000], 2]);
  expect(rounds[1][1]).not.toBe(rounds[0][1]);
  store.close();
});

test("the simulated mark does not depend on the order in which arms were added", async () => {
  const agents = { panel: { count: 2 } };
  const factors = { kind: { rule: { "agents.panel.rule": "degroot" }, model: { "agents.panel.model": "main" } } };
  const out = scratch();
  const isSimulated = async (kind, provider = scripted(), folder = out) =>
    (await runWith(provider, panel({ agents, factors }), { out: folder, set: { "factors.kind": [kind] } })).results
      .simulated;
  expect([await isSimulated("rule"), await isSimulated("model"), await isSimulated("rule")]).toEqual([
    true,
    false,
    false,
  ]);
  expect(
    await isSimulated(
      "model",
      scripted(() => ({ simulated: true })),
      scratch(),
    ),
  ).toBe(true);
});

test("an executor that parks calls gets the budget, half price and a shelf that outlives the run", async () => {
  let waves = 0;
  const parking = defineExecutor({
    name: "parking",
    create: (_, { shelf, local }) => ({
      async ask(call) {
        if (shelf.get(`done/${call.key}`)) return shelf.get(`done/${call.key}`) as never;
        shelf.set(`open/${call.key}`, call);
        throw new ParkedError();
      },
      async settle() {
        if (++waves === 1) throw new StoppedError("Come back later.");
        for (const key of shelf.keys("open/")) {
          shelf.set(key.replace("open", "done"), { ...(await local.ask(shelf.get(key) as never)), batched: true });
          shelf.delete(key);
        }
      },
    }),
  });
  const provider = scripted();
  const prices = { scripted: { input: 0, output: 1000 } };
  const scenario = panel({ models: { main: { id: "scripted/one", maxTokens: 50 } } });
  const options = { plugins: [provider.plugin, parking], executor: "parking", out: scratch(), prices, budget: 0.16 };
  await expect(runWith(provider, scenario, options)).rejects.toThrow("Come back later.");
  await expect(runWith(provider, scenario, options)).rejects.toThrow(/budget of \$0.16 is reached/);
  expect(provider.requests).toHaveLength(5);
  const { tables } = await runWith(provider, scenario, { ...options, budget: 1 });
  expect(provider.requests).toHaveLength(8);
  expect(tables.usage.at(-1)).toMatchObject({ calls: 8, cost: 0.2 });
});

test("with no model named, doctor says which providers lack a key", async () => {
  const checks = await doctor(undefined, { env: { OPENAI_API_KEY: "sk-0123456789abcdef" } });
  expect(checks.filter(({ subject }) => ["openai", "anthropic"].includes(subject))).toMatchObject([
    { status: "unchecked" },
    { status: "failed", detail: expect.stringContaining("ANTHROPIC_API_KEY is not set") },
  ]);
});
