import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@delibera/study";
import { analyze, defineAnonymizer, defineSchedule, exportStudy, plan, run, z } from "delibera";
import { describe, expect, test } from "vitest";
import { delibera, scratch } from "../support/cli.js";
import { fail, panel, runWith, scripted } from "./scripted.js";

const ARMS = { arm: { visible: {}, anonymous: { anonymize: { peer: "redact" } } } };
const question = (id, more = {}) => ({ id, text: `Question ${id}`, choices: ["red", "blue"], gold: "red", ...more });
const quiz = (items, changes = {}) => panel({ items, task: "multiple-choice", analyze: ["outcomes"], ...changes });
const saysRed = () => scripted(() => ({ text: '{"explanation":"because","answer":"red"}' }));

describe("in place", () => {
  test("a corrected gold and a new attribute change the results and cost nothing", async () => {
    const out = scratch();
    expect((await runWith(saysRed(), quiz([question("a"), question("b")]), { out })).tables.outcomes[0].accuracy).toBe(
      1,
    );
    const corrected = quiz([question("a", { gold: "blue", topic: "sky" }), question("b", { topic: "blood" })]);
    const { calls, tables } = await runWith(saysRed(), corrected, { out });
    expect([calls.made, tables.outcomes[0].accuracy]).toEqual([0, 0.5]);
    expect((await analyze(out)).tables.outcomes[0].accuracy).toBe(0.5);
  });

  test.each([
    ["a prompt shows", { panel: { count: 2, model: "main", prompt: "Hint: {{item.gold}}" } }],
    ["a scripted agent gives", { panel: { model: "main" }, ally: { rule: { stubborn: { answer: "{{item.gold}}" } } } }],
  ])("a gold that %s is refused", async (_, agents) => {
    const out = scratch();
    await runWith(saysRed(), quiz([question("a")], { agents }), { out });
    const refused = runWith(saysRed(), quiz([question("a", { gold: "blue" })], { agents }), { out });
    await expect(refused).rejects.toThrow(/gold: was "red", is now "blue"[\s\S]*--reuse/);
  });

  test("a raised context keeps every reply, and new calls ask for the new one", async () => {
    const out = scratch();
    const withContext = (context) => panel({ models: { main: { id: "scripted/one", context } } });
    const first = scripted((_, { number }) => number > 6 && fail("quota"));
    await expect(runWith(first, withContext(2048), { out, concurrency: 1 })).rejects.toThrow();
    for (const [context, repeat, made] of [
      [4096, 1, 2],
      [8192, 1, 0],
      [8192, 2, 8],
    ]) {
      const provider = scripted();
      await runWith(provider, withContext(context), { out, repeat });
      expect(provider.requests.map(({ settings }) => settings.context)).toEqual(Array(made).fill(context));
    }
    await expect(runWith(scripted(), withContext(1024), { out })).rejects.toThrow(/context: was 8192, is now 1024/);
  });

  test("a raised context asks again what the smaller one cut short, also for one of two names of a model", async () => {
    const out = scratch();
    const withContext = (context) =>
      panel({
        models: { main: { id: "scripted/one", context }, other: { id: "scripted/one", context: 2048 } },
        agents: { first: { model: "main" }, second: { model: "other", prompt: "Second." } },
      });
    const isLong = ({ messages }) =>
      messages[1].content.startsWith("Second") && !messages[0].content.startsWith("Second");
    const server = () =>
      scripted((request) => isLong(request) && request.settings.context < 4096 && { ending: "truncated" });
    expect((await runWith(server(), withContext(2048), { out })).tables.counts).toMatchObject([
      { valid: 1, partial: 1 },
    ]);
    const { calls, tables } = await runWith(server(), withContext(4096), { out });
    expect([calls.made, tables.counts[0].valid]).toEqual([3, 2]);
  });

  test("a context below the provider's default is not a raised one", async () => {
    const out = scratch();
    const provider = { plugin: { ...scripted().plugin, traits: { defaultContext: 8192 } } };
    await runWith(provider, panel(), { out });
    const lowered = panel({ models: { main: { id: "scripted/one", context: 1100 } } });
    await expect(runWith(provider, lowered, { out })).rejects.toThrow(/context: was absent, is now 1100/);
  });

  test("an arm that a change leaves alone does not open the way for it", async () => {
    const out = scratch();
    const factors = { arm: { solo: { rounds: 0 }, ...ARMS.arm } };
    const runArms = (arms, topology) =>
      runWith(scripted(), panel({ factors, topology }), { out, set: { "factors.arm": arms } });
    await runArms(["solo", "visible"], "ring");
    for (const arm of ["solo", "anonymous"])
      await expect(runArms([arm], "isolated")).rejects.toThrow(/topology: was "ring", is now "isolated"/);
  });

  test("arms that differ in their context alone share no reply", async () => {
    const factors = { "models.main.context": [2048, 4096] };
    expect((await runWith(scripted(), panel({ factors }), { concurrency: 1 })).calls).toMatchObject({ made: 16 });
  });

  test("results cover the items that the run names, and the others stay stored", async () => {
    const out = scratch();
    const [first, second] = ["abc", "de"].map((ids) => quiz([...ids].map((id) => question(id))));
    await runWith(saysRed(), first, { out });
    const { tables, results } = await runWith(saysRed(), second, { out });
    expect(tables.counts).toMatchObject([{ planned: 2, valid: 2 }]);
    expect(results.findings[0].text).toMatch(/latest run \(2\)\. Others \(3\) stay stored/);
    expect((await analyze(out)).tables).toEqual(tables);
    expect((await analyze(out, { allItems: true })).tables.counts).toMatchObject([{ planned: 5, valid: 5 }]);
    const again = await runWith(saysRed(), first, { out });
    expect([again.calls.made, again.tables.counts[0].valid]).toEqual([0, 3]);
  });
});

describe("changed code", () => {
  const tagging = (tag, more = {}) =>
    defineAnonymizer({
      name: "tag",
      create: () => ({ hides: [], apply: (inbox) => inbox.map((message) => ({ ...message, text: tag })) }),
      ...more,
    });
  const runTagged = (plugin, options) => {
    const provider = scripted();
    return runWith(provider, panel({ anonymize: { peer: "tag" } }), { plugins: [provider.plugin, plugin], ...options });
  };

  test("a wording that changed with nothing to show for it is not mixed into a study", async () => {
    const out = scratch();
    await runTagged(tagging("old"), { out, limit: 1 });
    await expect(runTagged(tagging("new"), { out })).rejects.toThrow(/Some code has changed[\s\S]*--reuse/);
  });

  test("nor is it when the run names other items", async () => {
    const out = scratch();
    await runTagged(tagging("old"), { out, set: { items: [{ id: "z", text: "Other" }] } });
    await expect(runTagged(tagging("new"), { out })).rejects.toThrow(/Some code has changed/);
  });

  test("a corrected gold counts in a condition that an earlier revision finished", async () => {
    const out = scratch();
    const runUnder = (revision, gold) => {
      const provider = saysRed();
      const apply = (inbox, { item }) => (item.id === "a" ? inbox : inbox.slice(0, 2 - revision));
      const plugins = [
        provider.plugin,
        defineAnonymizer({ name: "cut", revision, create: () => ({ hides: [], apply }) }),
      ];
      return runWith(provider, quiz([question("a", { gold }), question("b")], { anonymize: { peer: "cut" } }), {
        out,
        plugins,
      });
    };
    await runUnder(1, "red");
    expect((await runUnder(2, "blue")).tables.outcomes[0].accuracy).toBe(0.5);
  });

  test("a finished study outlives a new revision, but cannot grow under it", async () => {
    const out = scratch();
    await runTagged(tagging("old"), { out });
    const revised = tagging("new", { revision: 2 });
    expect((await runTagged(revised, { out })).calls.made).toBe(0);
    await expect(runTagged(revised, { out, repeat: 2 })).rejects.toThrow(
      /has changed the plugin anonymizer\/tag[\s\S]*--reuse/,
    );
  });

  test("a study of rules that the first `convergence` stopped early cannot grow", async () => {
    const agents = { panel: { count: 4, rule: "voter" } };
    const scenario = panel({ agents, rounds: 20, schedule: "random-pairs", supervisor: "convergence" });
    const { folder } = await runWith(scripted(), scenario);
    const database = connect(join(folder, "study.db"));
    database.exec(`UPDATE conditions SET spec = json_set(spec, '$.revisions."supervisor/convergence"', 1);
      UPDATE runs SET decisions = json_set(decisions, '$[1].action', 'stop')`);
    database.close();
    await expect(runWith(scripted(), scenario, { out: folder, repeat: 2 })).rejects.toThrow("supervisor/convergence");
  });

  test("a new option at its default blocks nothing, and another value is refused", async () => {
    const out = scratch();
    const turns = (options) =>
      defineSchedule({
        name: "turns",
        options,
        create: ({ silent }) => ({ plan: () => (silent ? { phases: [] } : {}) }),
      });
    const runTurns = (options, schedule, limit) => {
      const provider = scripted();
      return runWith(provider, panel({ schedule }), { out, limit, plugins: [provider.plugin, turns(options)] });
    };
    await runTurns(z.strictObject({}), "turns", 1);
    const grown = z.strictObject({ silent: z.boolean().default(false) });
    await expect(runTurns(grown, { turns: { silent: true } })).rejects.toThrow(/silent: was absent, is now true/);
    expect((await runTurns(grown, "turns")).calls.made).toBe(4);
  });

  test("a comment in a provider's file blocks nothing, and an edit to its code is refused", async () => {
    const source = readFileSync(join(import.meta.dirname, "../../examples/plugins/chance.ts"), "utf8");
    const folder = scratch({ "chance.ts": source });
    const options = { out: join(folder, "study"), plugins: [join(folder, "chance.ts")], report: false };
    const scenario = panel({ models: { main: "chance" } });
    await run(scenario, { ...options, limit: 1 });
    writeFileSync(options.plugins[0], `// The floor.\n${source}`);
    expect((await run(scenario, options)).calls.made).toBe(4);
    writeFileSync(options.plugins[0], source.replace("A guess.", "A hunch."));
    await expect(run(scenario, options)).rejects.toThrow(/provider\/chance/);
    const reusing = { ...options, out: scratch(), reuse: options.out };
    await expect(run(scenario, reusing)).rejects.toThrow(/provider\/chance[\s\S]*--accept-model-change/);
    expect((await run(scenario, { ...reusing, acceptModelChange: true })).calls.made).toBe(0);
  });
});

describe("--reuse", () => {
  const prices = { scripted: { input: 0, output: 1000 } };
  const scenario = (changes) => panel({ models: { main: { id: "scripted/one", maxTokens: 50 } }, ...changes });

  test("takes every reply that still fits from a folder or a bundle, and the budget counts only the rest", async () => {
    const { folder } = await runWith(scripted(), scenario(), { prices });
    const bundle = join(scratch(), "old.delibera");
    await exportStudy(folder, { out: bundle });
    const longer = scenario({ rounds: 2, factors: ARMS });
    const fresh = await runWith(scripted(), longer, { prices });
    for (const reuse of [folder, bundle]) {
      const provider = scripted();
      const options = { reuse, prices, out: scratch(), plugins: [provider.plugin], budget: 0.61 };
      expect((await plan(longer, options)).calls).toEqual({ low: 12, high: 12 });
      const { calls, tables } = await runWith(provider, longer, options);
      expect([fresh.calls.made, calls.made, provider.requests.length]).toEqual([20, 12, 12]);
      expect(tables).toEqual(fresh.tables);
    }
  });

  test("does not mix the replies of two versions of a model", async () => {
    const { folder } = await runWith(scripted(), panel());
    const updated = scripted(() => ({ model: "one-v2" }));
    await expect(runWith(updated, panel({ rounds: 2 }), { reuse: folder })).rejects.toThrow(/and now by one-v2/);
  });

  test("is named by a refusal on the command line, and does what that says", async () => {
    const cwd = scratch();
    const args = ["run", "debate-vote", "--model", "simulated", "--limit", "1", "--repeat", "1", "--no-report"];
    await delibera([...args, "--out", "old"], { cwd });
    const changed = [...args, "--set", "agents.panel.temperature=0.1", "--json"];
    const { code, stderr } = await delibera([...changed, "--out", "old"], { cwd });
    expect([code, stderr]).toEqual([2, expect.stringMatching(/--out NEW --reuse \S*old\b/)]);
    const same = await delibera([...args, "--json", "--out", "new", "--reuse", "old"], { cwd });
    expect(JSON.parse(same.stdout).calls.made).toBe(0);
    expect(await delibera([...args, "--out", "x", "--reuse", "nowhere"], { cwd })).toMatchObject({ code: 2 });
  });
});

test.each([
  ["with", "without"],
  ["without", "with"],
])("a condition with no fallback is never answered by another's: %s, then %s", async (...order) => {
  const levels = { with: { "models.main.fallback": ["scripted/spare"] }, without: {} };
  const scenario = panel({ factors: { spare: Object.fromEntries(order.map((name) => [name, levels[name]])) } });
  const out = scratch();
  const down = scripted(({ model }) => model === "scripted/one" && fail("transient"));
  await expect(runWith(down, scenario, { out, retries: 0 })).rejects.toThrow(/gave no reply/);
  const { tables } = await runWith(scripted(), scenario, { out });
  expect(tables.counts.find(({ condition }) => condition === "without")).toMatchObject({ models: "one", valid: 2 });
});
