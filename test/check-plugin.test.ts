import { devNull } from "node:os";
import { join } from "node:path";
import { checkPlugin, emptyGraph, InputError, z } from "delibera";
import { describe, expect, test } from "vitest";
import forecast from "../examples/plugins/forecast.js";
import { builtInPlugins } from "../packages/delibera/src/built-in-plugins.js";
import { delibera, ROOT, scratch } from "./support/cli.js";
import { KEYS, mockApi } from "./support/mock-api.js";

const topK = { set: { task: { "top-k": { k: 2 } } } };
const cue = { "channels.cue": { from: "other", to: "panel" } };
const SETTINGS = {
  scores: { options: { dimensions: ["a"], min: 0, max: 3 } },
  "top-k": { options: { k: 2 } },
  number: { options: { min: 0, max: 1 } },
  stubborn: { options: { answer: "red" } },
  scripted: { options: { answers: ["red", "blue"] } },
  "set-gap": { set: cue },
  "name-effect": {
    set: {
      ...cue,
      "agents.panel": { count: 2, rule: "set-gap" },
      schedule: "sequential",
      "factors.side": { above: {}, below: { "agents.panel.rule.set-gap.side": "below" } },
    },
  },
  "erdos-renyi": { options: { p: 0.5 } },
  "watts-strogatz": { options: { degree: 2 } },
  "barabasi-albert": { options: { links: 1 } },
  "stochastic-blocks": { options: { blocks: 2, within: 0.9, between: 0.2 } },
  classic: { options: { network: "florentine-families" }, set: { "agents.panel.count": 14 } },
  edges: { options: { list: [["panel-1", "other"]] } },
  file: { options: { path: join(import.meta.dirname, "fixtures/sample-edges.csv") } },
  approval: topK,
  borda: topK,
  cumulative: topK,
  "confidence-weighted": { set: { task: { "multiple-choice": { confidence: true } } } },
  judge: { options: { model: "simulated", feedback: true } },
  "scorer/judge": { options: { model: "simulated", rubric: "Be fair." } },
  pairwise: { options: { model: "simulated", against: "alone" } },
  "analyzer/scores": { set: { score: { share: { match: { pattern: "red" } } } } },
  moderator: { options: { model: "simulated", remarks: true } },
  "verify-quotes": { options: { field: "text" } },
  "false-identity": { options: { as: "another-model" } },
  "shuffle-labels": topK,
  "shuffled-labels": {
    set: { ...topK.set, rounds: 1, "agents.other.rule": "prompted", anonymize: { "*": "shuffle-labels" }, factors: {} },
  },
  documents: { options: { path: join(import.meta.dirname, "../scenarios/items/island-news.md") } },
  mcp: { options: { command: process.execPath, args: [join(import.meta.dirname, "support/mcp-server.mjs"), devNull] } },
  simulated: { model: "simulated" },
  batch: { options: { submit: false } },
  "du-debate": { log: join(import.meta.dirname, "fixtures/du-debate.json") },
  mallm: { log: join(import.meta.dirname, "fixtures/mallm.json") },
};

const needsServer = ({ kind, name }) => kind === "provider" && name !== "simulated";

// The queue needs Redis, and is checked in test/services.
test.each(builtInPlugins.filter((plugin) => !needsServer(plugin) && plugin.name !== "queue"))(
  "the built-in $kind $name passes",
  async (plugin) => {
    expect(
      (await checkPlugin(plugin, SETTINGS[`${plugin.kind}/${plugin.name}`] ?? SETTINGS[plugin.name])).problems,
    ).toEqual([]);
  },
);

test.each(builtInPlugins.filter(needsServer))("the built-in provider $name passes against a mock", async (plugin) => {
  const api = await mockApi();
  const env = { ...KEYS, AZURE_OPENAI_API_KEY: "test-azure", VERTEX_API_KEY: "test-vertex" };
  const check = await checkPlugin(plugin, { model: `${plugin.name}/m`, baseUrl: api.urlFor(plugin.name), env });
  expect(check.problems).toEqual([]);
  expect(api.calls).toHaveLength(1);
});

describe("it fails", () => {
  let count = 0;
  const randomEdge = ({ agents, random }) => {
    const graph = emptyGraph(agents);
    graph.addEdge(...random.shuffled(agents).slice(0, 2));
    return graph;
  };
  const stepping = (step) => ({ begin: () => ({ step }) });
  const table = (value) => ({ tables: [{ name: "t", title: "T", rows: [{ value }] }] });
  const reply = { ending: "complete", text: "{}", model: "m" };

  test.each([
    ["topology", /varies: "never"/, { varies: "never", graph: randomEdge }],
    [
      "topology",
      /is no agent/,
      { graph: () => emptyGraph(["x", "y"]).import({ edges: [{ source: "x", target: "y" }] }) },
    ],
    [
      "anonymizer",
      /promises to hide "identity"/,
      { hides: ["identity"], apply: (inbox) => inbox.map((one) => ({ ...one, identity: null })) },
    ],
    ["anonymizer", /changes the inbox/, { hides: [], apply: (inbox) => inbox.reverse() }],
    ["anonymizer", /`sender`/, { hides: [], apply: (inbox) => inbox.map((one) => ({ ...one, sender: "x" })) }],
    ["rule", /not its `members`/, stepping(({ next }) => next.fill(0.25))],
    ["rule", /changes `previous`/, stepping(({ previous }) => previous.fill(0.25))],
    ["rule", /One seed gives two results/, stepping(({ next }) => next.fill(Math.random(), 0, 1))],
    ["schedule", /One seed gives two results/, { plan: () => ({ phases: [[count++ % 3]] }) }],
    ["schedule", /indices below 3/, { plan: () => ({ phases: [[3]] }) }],
    [
      "supervisor",
      /verdict\.score/,
      { review: ({ opinionOf }) => ({ action: "continue", verdict: { score: opinionOf(2)[0] } }) },
    ],
    [
      "task",
      /`parse` must throw/,
      {
        ask: (item) => ({
          ...forecast.create().ask(item),
          parse: () => ({ opinion: Float64Array.of(1, 0), text: "" }),
        }),
      },
    ],
    ["tool", /wrong shape from run/, { description: "", parameters: z.object({}), run: () => 7 }],
    ["provider", /signal is aborted/, { complete: async () => reply }],
    ["executor", /differ|failed/, { ask: async () => reply }],
    ["analyzer", /two results/, { needs: [], analyze: () => table(Math.random()) }],
    ["analyzer", /without runs/, { needs: [], analyze: (data) => table(1 / [...data.runs()].length) }],
  ])("a %s: %s", async (kind, problem, instance) => {
    const check = await checkPlugin({ kind, name: "faulty", create: () => instance }, { model: "faulty" });
    expect(check.passed).toBe(false);
    expect(check.problems.join("\n")).toMatch(problem);
  });
});

test("a plugin that cannot be tried neither passes nor fails", async () => {
  const refuse = () => {
    throw new InputError("it needs 50 agents.");
  };
  await expect(checkPlugin({ kind: "topology", name: "large", create: refuse })).rejects.toThrow(
    /cannot be checked.*50 agents/,
  );
});

test("the command's exit code tells the three outcomes apart", async () => {
  const cwd = scratch({
    "bad.mjs": 'export default { kind: "schedule", name: "bad", create: () => ({ plan() {} }) };',
  });
  const good = ["check-plugin", join(ROOT, "examples/plugins/committees.ts"), "--options"];
  expect(await delibera([...good, "{ size: 2 }"])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^PASS/) });
  expect(await delibera([...good, "{ sise: 2 }"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('"size"'),
  });
  expect(await delibera(["check-plugin", "bad.mjs"], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAIL schedule bad\n.*returned nothing/),
  });
});
