import { join } from "node:path";
import { Random } from "@delibera/stats";
import { analyze, defineAnalyzer, defineTopology, emptyGraph, plan, run, StudyEvents } from "delibera";
import { expect, test } from "vitest";
import { delibera, scratch } from "../support/cli.js";
import { KEYS, mockApi } from "../support/mock-api.js";
import { mockBatches } from "../support/mock-batches.js";
import { runWith, scripted } from "./scripted.js";

const itemsTo = (count) => Array.from({ length: count }, (_, index) => ({ id: `q${index}`, text: `Item ${index}` }));

/** The arm raises the score by about 2 in the group `strong`, and does nothing in `none`. */
function answerTo(prompt: string): string {
  const rise = prompt.includes("strong raised") ? 2 : 0;
  return JSON.stringify({ explanation: "x", score: 1 + rise + Number(new Random(prompt).uniform() < 0.5) });
}
const model = (script = undefined) =>
  scripted(async ({ messages }, attempt) => {
    await script?.(attempt);
    return { text: answerTo(messages.map(({ content }) => content).join()) };
  });

const scenario = (changes = {}) => ({
  items: itemsTo(100),
  task: "scores",
  rounds: 0,
  models: { main: "scripted/one" },
  agents: { panel: { count: 1, model: "main", prompt: "{{agent.persona}} plain" } },
  factors: {
    family: { strong: { "agents.panel.personas": ["strong"] }, none: { "agents.panel.personas": ["none"] } },
    arm: { plain: {}, raised: { "agents.panel.prompt": "{{agent.persona}} raised" } },
  },
  analyze: [{ outcomes: { contrasts: { arm: ["raised", "plain"] }, measure: "mean", effect: 0.4 } }],
  ...changes,
});
const decide = (options = {}, provider = model(), changes = {}) =>
  runWith(provider, scenario(changes), { untilDecided: true, ...options });
const PRICES = { scripted: { input: 1, output: 10 } };

test("each group stops once it is decided, and analysing or running again changes nothing", async () => {
  const provider = model();
  const result = await decide({}, provider);
  const [strong, none] = result.tables.comparisons;
  expect([strong.verdict, none.verdict]).toEqual(["supported", "negligible"]);
  expect([10, 15]).toContain(strong.n);
  expect([35, 45, 60, 75]).toContain(none.n);
  expect(result.calls.made).toBe(2 * (strong.n + none.n));
  expect(provider.requests.slice(0, 40).some(({ messages }) => /Item \d\d/.test(messages[1].content))).toBe(true);
  const said = result.results.findings.map(({ text }) => text).join();
  expect(said).toContain("no set size");
  expect(said).not.toContain("unfinished");

  const again = await decide({ out: result.folder });
  expect([again.calls.made, again.tables]).toEqual([0, result.tables]);
  expect((await analyze(result.folder)).tables).toEqual(result.tables);
  const file = join(scratch(), "study.csv");
  await delibera(["export", result.folder, "--out", file]);
  const { comparisons } = (await analyze(file, { analyzers: scenario().analyze })).tables;
  expect(comparisons.map(({ pHolm }) => pHolm)).toEqual([strong.pHolm, none.pHolm]);
});

test("the result depends on neither the concurrency, nor interruptions, nor a budget that stopped it", async () => {
  const { comparisons } = (await decide({ concurrency: 1 })).tables;
  const out = scratch();
  for (const [event, after] of [
    ["call.completed", 7],
    ["notice", 1],
    ["deliberation.completed", 25],
  ] as const) {
    const [events, controller] = [new StudyEvents(), new AbortController()];
    let seen = 0;
    events.on(event, () => ++seen === after && controller.abort());
    const options = { out, events, signal: controller.signal, concurrency: 3, prices: PRICES };
    await expect(decide(options)).rejects.toThrow("interrupted");
  }
  expect((await decide({ out, concurrency: 64 })).tables.comparisons).toEqual(comparisons);

  const [capped, provider] = [scratch(), model()];
  const short = { models: { main: { id: "scripted/one", maxTokens: 60 } } };
  await expect(decide({ out: capped, budget: 0.035, prices: PRICES }, provider, short)).rejects.toThrow(/budget/i);
  expect(provider.requests.length).toBeGreaterThan(40);
  expect(provider.requests.length * 0.0006).toBeLessThanOrEqual(0.035);
  expect((await decide({ out: capped, prices: PRICES }, model(), short)).tables.comparisons).toEqual(comparisons);
});

test("a test on a probe stops the study by the private answers, and a probe that is added later costs only itself", async () => {
  // Aloud, the arms are alike.
  const provider = scripted(({ messages, lettered }) => {
    const { score } = JSON.parse(answerTo(messages.map(({ content }) => content).join()));
    return lettered ? { text: JSON.stringify({ answer: "ABCDE"[lettered.options.indexOf(score)] }) } : {};
  });
  const [{ outcomes }] = scenario().analyze;
  const probed = { probes: { belief: {} }, analyze: [{ outcomes: { ...outcomes, on: "belief" } }] };
  const { tables, calls, folder: out } = await decide({}, provider, probed);
  const [strong, none] = tables.comparisons;
  expect([strong.series, strong.verdict, none.verdict]).toEqual(["belief", "supported", "negligible"]);
  expect(strong.n).toBeLessThan(none.n);
  const deliberations = 2 * (strong.n + none.n);
  expect(calls.made).toBe(3 * deliberations);
  const again = await decide({ out }, provider, { ...probed, probes: { belief: {}, other: { ask: "And now?" } } });
  expect([again.calls.made, again.tables.comparisons]).toEqual([2 * deliberations, tables.comparisons]);
});

test("batches give the result of a direct run", async () => {
  const api = await mockApi(({ prompt }) => ({ text: answerTo(String(prompt)) }));
  const mock = mockBatches(api);
  mock.onCreated = (batch) => void mock.finish(batch);
  const hosted = scenario({ models: { main: "openai/m" }, items: itemsTo(22) });
  const options = { untilDecided: true, report: false, env: KEYS, baseUrl: api.urlFor("openai") };
  const batched = await run(hosted, { ...options, out: scratch(), batch: true });
  expect(api.calls).toEqual([]);
  expect(mock.batches).toHaveLength(4);
  expect(batched.tables.comparisons).toEqual((await run(hosted, { ...options, out: scratch() })).tables.comparisons);
});

test("a study that ran out of items says so, and goes on with more, but with no more replicates", async () => {
  const notices: string[] = [];
  const events = new StudyEvents().on("notice", (text) => notices.push(text));
  const { folder: out } = await decide({ events, limit: 12 });
  expect(notices.at(-1)).toMatch(/undecided: none\/raised against none\/plain\. No items are left/);
  await expect(decide({ out, repeat: 2 })).rejects.toThrow("Keep its replicates at 1");
  const { tables, calls } = await decide({ out });
  expect(tables.comparisons[1].verdict).toBe("negligible");
  expect(calls.made + calls.reused).toBe(2 * (tables.comparisons[0].n + tables.comparisons[1].n));
});

test("the two ways of spending the error rate are never mixed", async () => {
  const { folder: fixed } = await decide({ untilDecided: false, limit: 4 });
  await expect(decide({ out: fixed })).rejects.toThrow("This study began with a set size");
  await expect(decide({ reuse: fixed })).rejects.toThrow("The study that is reused began with a set size");
  const { folder: open } = await decide({ limit: 4 });
  for (const options of [{ reuse: open }, { out: open }]) {
    const { results } = await decide({ ...options, untilDecided: false, limit: 6 });
    expect(results.findings.map(({ text }) => text).join()).toContain("no set size");
  }
});

test("any analyzer can say what is decided, and without a declared test no call is made", async () => {
  const provider = model();
  await expect(decide({}, provider, { analyze: [] })).rejects.toThrow("needs a contrast");
  expect(provider.requests).toEqual([]);
  const counter = defineAnalyzer({
    name: "counter",
    create: () => ({
      needs: [],
      countTests: () => 1,
      analyze: ({ items }) => ({
        tables: [],
        tests: [{ name: "n", conditions: ["none/plain"], isOpen: items.length < 18 }],
      }),
    }),
  });
  const { calls } = await decide({ plugins: [provider.plugin, counter] }, provider, { analyze: ["counter"] });
  expect(calls.made).toBe(4 * 20);
});

test("a hypothesis about a kind of item that has not come up keeps its group open", async () => {
  const items = itemsTo(4).map((item) => ({ ...item, category: "A" }));
  const { results } = await run("demo-identity-bias", {
    out: scratch(),
    report: false,
    repeat: 1,
    set: {
      items,
      analyze: [{ ibc: { hypotheses: { H: { contrast: "peer", where: { category: "B" }, expect: "open" } } } }],
    },
  });
  expect(results.tests).toContainEqual(expect.objectContaining({ name: "hypothesis H in aster", isOpen: true }));
});

test("after a pilot, the plan prices both designs, and their sizes do decide the study", async () => {
  const provider = model();
  const options = { plugins: [provider.plugin], prices: PRICES, env: {}, out: scratch() };
  expect((await plan(scenario(), options)).decision).toBeUndefined();
  const { folder: pilot } = await decide({ untilDecided: false, limit: 20, prices: PRICES, seed: 7 });
  const [fixed, open] = (await plan(scenario(), { ...options, pilot })).decision.designs;
  expect(fixed.calls.estimate).toBeCloseTo(4 * fixed.items.estimate);
  expect(fixed.tokens.estimate).toBeCloseTo(150 * fixed.calls.estimate);
  expect(fixed.dollars.estimate).toBeCloseTo(0.0006 * fixed.calls.estimate);
  expect(open.calls.estimate).toBeLessThan(4 * open.items.estimate);
  const { made } = (await decide()).calls;
  expect(made).toBeLessThanOrEqual(open.calls.high);
  const sized = await decide({ untilDecided: false, limit: fixed.items.high });
  expect(sized.tables.comparisons.map(({ verdict }) => verdict)).toEqual(["supported", "negligible"]);

  const other = await plan(scenario({ rounds: 0, task: { scores: { max: 9 } } }), { ...options, pilot });
  expect(other.decision).toEqual({ designs: [], note: expect.stringContaining("the same conditions") });
});

test("a plugin that does not repeat itself is caught at the next look", async () => {
  let graphs = 0;
  const drifting = defineTopology({
    name: "drifting",
    create: () => ({
      varies: "round",
      graph({ agents }) {
        const graph = emptyGraph(agents);
        graph.addEdge(agents[0], agents[1]);
        if (++graphs > 5) graph.addEdge(agents[1], agents[0]);
        return graph;
      },
    }),
  });
  const drifts = {
    items: itemsTo(20),
    task: "scores",
    agents: { panel: { count: 2, model: "simulated" } },
    topology: "drifting",
    factors: { "agents.panel.temperature": [0.2, 1] },
    analyze: [{ outcomes: { measure: "mean", effect: 1e-6 } }],
  };
  const options = { out: scratch(), plugins: [drifting], untilDecided: true, report: false };
  await expect(run(drifts, options)).rejects.toThrow(/would now go differently/);
});
