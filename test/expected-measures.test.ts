// A measure of chances must equal the mean of the spoken measure over every way in which the draws can fall.
import { join } from "node:path";
import { dataOn } from "@delibera/core";
import { plugins } from "@delibera/outcomes";
import { sparseRows } from "@delibera/stats";
import { analyze, exportStudy } from "delibera";
import { expect, test } from "vitest";
import { studyOf } from "../benchmarks/calibration/hidden-anchors/synthetic.js";
import { runWith, scripted } from "./runs/scripted.js";
import { scratch } from "./support/cli.js";

const LABELS = ["red", "green", "blue"];
/** Each agent's equally likely answers, in rounds 0 and 1. Items go through all 81 ways to draw them. */
const URNS = {
  a: ["red red green", "red green green"],
  b: ["red green blue", "red red blue"],
};
const items = Array.from({ length: 81 }, (_, way) => ({ text: `Way ${way}.`, choices: LABELS, gold: "red" }));

const model = () =>
  scripted(({ messages, lettered }) => {
    const prompt = messages.map(({ content }) => content).join("\n");
    const [agent, round] = [/You are (\w)\./.exec(prompt)[1], Number(/^From /m.test(prompt))];
    const urn = URNS[agent][round].split(" ");
    const drawn = urn[Math.floor(Number(/Way (\d+)/.exec(prompt)[1]) / 3 ** (2 * round + Number(agent === "b"))) % 3];
    const written = (label) => (lettered ? "ABC"[lettered.options.indexOf(label)] : label);
    const values = LABELS.map((label) => [written(label), urn.filter((one) => one === label).length / 3]);
    return {
      text: JSON.stringify({ explanation: "x", answer: written(drawn) }),
      probabilities: { answer: { values, legalShare: 1 } },
    };
  });
const panel = { ids: ["a", "b"], model: "scripted/one", prompt: "You are {{agent.id}}." };

async function study(changes = {}) {
  const out = scratch();
  const agents = { panel: { ...panel, probabilities: "if-available" } };
  const scenario = { items, task: "multiple-choice", agents, topology: "complete", analyze: [], ...changes };
  await runWith(model(), scenario, { out });
  return out;
}
const on = (path, series, analyzers = ["outcomes", "conformity"]) => analyze(path, { analyzers, on: series });
const said = ({ results }) => results.findings.map(({ text }) => text).join("\n");

const MEASURES = {
  outcomes: ["firstAccuracy", "accuracy", "brier", "panelBrier", "agreement", "polarisation"],
  outcomesByRound: ["accuracy", "brier", "panelBrier", "agreement", "polarisation"],
  flips: ["wasRight", "rightToWrong", "wrongToRight"],
  influence: ["influence", "disagreements"],
  conformity: ["conformity", "obstinacy", "delta", "n"],
};
function expectSame({ tables }, spoken, measures = MEASURES) {
  for (const [table, columns] of Object.entries(measures)) {
    const wanted = spoken.tables[table].map((row) =>
      Object.fromEntries(columns.map((name) => [name, expect.closeTo(row[name], 9)])),
    );
    expect(tables[table], table).toMatchObject(wanted);
  }
}

test("on expected answers, each measure is the mean of the spoken one, in a study and in its export", async () => {
  const out = await study();
  const [spoken, expected] = [await on(out, "spoken"), await on(out, "expected")];
  expect(spoken.tables.outcomes[0].agreement).toBeCloseTo(2 / 9);
  expectSame(expected, spoken);
  expect(expected.tables.outcomes[0]).not.toHaveProperty("spread");
  expect(said(expected)).toMatch(/no value for the final spread/);
  await exportStudy(out, { out: join(out, "all.csv") });
  expectSame(await on(join(out, "all.csv"), "expected"), spoken);
});

test("a probe's chances count as draws too", async () => {
  const out = await study({ probes: { belief: { read: "if-available" } } });
  expectSame(await on(out, "belief"), await on(out, "spoken"));
});

test("a stop that depends on the draws does not bias the last answers", async () => {
  const out = await study({ supervisor: "unanimity" });
  const spoken = await on(out, "spoken");
  expect(spoken.tables.outcomes[0].rounds).toBeCloseTo(2 / 3);
  expectSame(await on(out, "expected"), spoken);
});

test("agents that hear each other within a round have no expected agreement", async () => {
  const expected = await on(await study({ schedule: "sequential", items: items.slice(0, 3) }), "expected");
  expect(expected.tables.outcomes[0].accuracy).toBeCloseTo(0.5);
  expect(expected.tables.outcomes[0]).not.toHaveProperty("agreement");
  expect(said(expected)).toMatch(/final agreement.*within a round/);
});

test("chances are continuous for the guards, so that fewer items can show that there is no effect", async () => {
  const factors = { arm: { plain: {}, anonymized: { "agents.panel.prompt": "You are {{agent.id}}. Be brief." } } };
  const out = await study({ factors, items: items.slice(0, 63) });
  const analyzers = [{ outcomes: { effect: 0.02 } }, "conformity"];
  const verdicts = ({ tables }) => [tables.comparisons[0].verdict, tables.identityBias[0].verdict];
  expect(verdicts(await on(out, "spoken", analyzers))).toEqual(["undecided", "undecided"]);
  expect(verdicts(await on(out, "expected", analyzers))).toEqual(["negligible", "negligible"]);
});

test("a vote at equal cost is not read from chances", async () => {
  const out = await study({ factors: { arm: { debate: {}, voting: { rounds: 0 } } }, items: items.slice(0, 2) });
  const { tables } = await on(out, "expected", [{ outcomes: { equalCost: { debate: ["debate", "voting"] } } }]);
  expect(tables.equalCost[0]).toMatchObject({ estimate: null, reason: expect.stringContaining("a vote needs") });
});

test("expected scores give the mean, and nothing that needs their whole distribution", async () => {
  const out = scratch();
  const agents = { panel: { count: 3, model: "simulated", probabilities: true } };
  const factors = { arm: { heard: {}, muted: { intervene: [{ from: "panel-1", drop: true }] } } };
  const scenario = { items: ["One", "Two"], task: "scores", agents, topology: "complete", factors, analyze: [] };
  await runWith(model(), scenario, { out });
  const { tables, results } = await on(out, "expected", ["outcomes", "influence"]);
  expect(tables.comparisons[0].measure).toBe("mean");
  for (const name of ["agreement", "spread", "polarisation"]) expect(tables.outcomes[0]).not.toHaveProperty(name);
  expect(tables.comparisonsByMeasure.find(({ measure }) => measure === "agreement").reason).toMatch(/mean answer/);
  expect(results.skipped).toMatchObject([{ analyzer: "influence", reason: expect.stringContaining("distance") }]);
});

test("a lost answer can be as extreme as the spoken ones on which an early stop ends", async () => {
  const run = (condition, item, said, expected = said) => {
    const space = { kind: "number", dimensions: ["x"], range: [0, 10] };
    const series = { expected: { ...space, rounds: expected.map((round) => Float64Array.from(round)) } };
    const rounds = said.map((round) => Float64Array.from(round));
    const graphs = rounds.slice(1).map(() => sparseRows(2, { sources: [], targets: [] }));
    const blank = { attributes: {}, agentAttributes: {}, turns: [], decisions: [], status: "partial" };
    return { ...blank, ...space, condition, item, replicate: "0", agents: ["a", "b"], rounds, graphs, series };
  };
  const runs = ["first", "second"].flatMap((condition) => [
    run(condition, "stops", [[0, 10]], [[5, 5]]),
    run(condition, "goes on", [
      [4, 4],
      [5, condition === "first" ? 5 : Number.NaN],
    ]),
  ]);
  const outcomes = plugins.find(({ name }) => name === "outcomes");
  const analyzer = outcomes.create(outcomes.options.parse({ measure: "mean" }));
  const { tables } = await analyzer.analyze(dataOn(studyOf(runs), "expected"));
  // One answer in four is lost, and may lie 5 from the others on either side.
  expect(tables.find(({ name }) => name === "comparisons").rows).toMatchObject([{ lostLow: -1.25, lostHigh: 1.25 }]);
});
