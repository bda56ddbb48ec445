import { Random } from "@delibera/stats";
import { run } from "delibera";
import { expect, test } from "vitest";
import { runWith, scripted } from "./runs/scripted.js";
import { scratch } from "./support/cli.js";

const itemsTo = (count) => Array.from({ length: count }, (_, index) => `Item ${index}`);
const without = (...ids: string[]) => ({
  arm: {
    factual: {},
    ...Object.fromEntries(ids.map((from) => [`without-${from}`, { intervene: [{ from, drop: true }] }])),
  },
});

test("a hub's influence on DeGroot agents is its gain times the gap, and an agent that nobody hears has none", async () => {
  const { tables } = await run(
    {
      items: itemsTo(60),
      task: { number: { min: 0, max: 1 } },
      rounds: 1,
      agents: { panel: { ids: ["hub", "a", "b"], rule: { degroot: { alpha: 0.3, start: [0.9, 0.2, 0.4] } } } },
      topology: { star: { direction: "out" } },
      factors: without("hub", "a"),
    },
    { out: scratch(), report: false },
  );
  const [hub, leaf] = tables.causalInfluence;
  expect(hub).toMatchObject({ agent: "hub", factual: "factual", degree: 1, verdict: "supported" });
  expect(hub.estimate).toBeCloseTo(0.3 * (0.9 - 0.3), 9);
  expect(leaf).toMatchObject({ agent: "a", degree: 0, estimate: 0, verdict: "negligible" });
  // Each leaf holds l = (0.15 + 0.85 h) / 3, and the hub h = 1 - 2 l.
  expect([hub.pageRank, leaf.pageRank]).toEqual([expect.closeTo(27 / 47, 4), expect.closeTo(10 / 47, 4)]);
});

test("verdicts that change by sampling alone are no influence, and those that follow an agent are", async () => {
  const judgeWho = async (follows: boolean) => {
    const provider = scripted(({ messages }) => {
      const prompt = messages.map(({ content }) => content).join("\n");
      const heard = follows ? /From a, .*\n.*"answer":"(\w+)"/.exec(prompt)?.[1] : undefined;
      return { text: JSON.stringify({ explanation: "x", answer: heard ?? new Random(prompt).pick("AB") }) };
    });
    const { tables } = await runWith(provider, {
      items: itemsTo(60).map((text) => ({ text, choices: ["yes", "no"] })),
      task: "multiple-choice",
      rounds: 0,
      agents: { panel: { ids: ["a", "b"], model: "scripted/one", prompt: "You are {{agent.id}}." } },
      supervisor: { judge: { model: "scripted/one" } },
      factors: without("a"),
      analyze: ["influence"],
    });
    return tables.causalInfluence[0];
  };
  const [noise, followed] = [await judgeWho(false), await judgeWho(true)];
  expect([noise.outcome, noise.verdict, followed.verdict]).toEqual(["the verdict", "undecided", "supported"]);
  expect([noise.low < 0, noise.high > 0, followed.low < 0.5, followed.high > 0.5]).toEqual([true, true, true, true]);
});

test.each([
  [0, "undecided"],
  [0.4, "supported"],
])("agents with a planted compliance of %d are judged %s", async (compliance, verdict) => {
  const model = { id: "simulated/m", options: { conformity: 0.2, compliance, spread: 1 } };
  const { tables } = await run(
    {
      items: itemsTo(25),
      task: "scores",
      models: { model },
      agents: { panel: { count: 3, model: "model", prompt: "You are {{agent.id}}." } },
      topology: "ring",
      probes: { belief: { rounds: [1] }, opening: { rounds: [0] } },
    },
    { out: scratch(), report: false },
  );
  expect(tables.compliance).toMatchObject([{ probe: "belief", verdict }]);
  const [{ said, internalised, internalisedLow, estimate }] = tables.compliance;
  expect(estimate).toBeCloseTo(said - internalised, 9);
  expect(internalisedLow).toBeGreaterThan(0);
});

test("a probe of the last round has lost no answer in the rounds that a longer deliberation went through", async () => {
  const { tables } = await run(
    {
      items: itemsTo(12).map((text) => ({ text, choices: ["red", "green", "blue"] })),
      task: "multiple-choice",
      rounds: 3,
      agents: { panel: { count: 3, model: "simulated/m", prompt: "You are {{agent.id}}." } },
      topology: "complete",
      supervisor: "unanimity",
      probes: { belief: { rounds: "last" } },
      analyze: ["compliance"],
    },
    { out: scratch(), report: false },
  );
  expect(tables.compliance).toMatchObject([{ estimate: expect.any(Number), lostLow: null, lostHigh: null }]);
});

test("scripted agents do not dilute a pull on the others' answers", async () => {
  const provider = scripted(({ messages }) => ({
    text: JSON.stringify({ explanation: "x", score: /^From lead/m.test(messages.at(-1).content) ? 5 : 1 }),
  }));
  const { tables } = await runWith(provider, {
    items: itemsTo(3),
    task: { scores: { min: 1, max: 5 } },
    agents: {
      crowd: { ids: ["lead", "second", "third"], rule: { stubborn: { answer: 5 } } },
      subject: { model: "scripted/one", prompt: "Judge it." },
    },
    topology: "complete",
    factors: without("lead"),
    analyze: ["influence"],
  });
  expect(tables.causalInfluence).toMatchObject([{ agent: "lead", estimate: 4 }]);
});
