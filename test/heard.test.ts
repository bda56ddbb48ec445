import { join } from "node:path";
import { analyze, exportStudy, run } from "delibera";
import { expect, test } from "vitest";
import { withAnalysis } from "../packages/delibera/src/api/analyze.js";
import { runWith, scripted } from "./runs/scripted.js";
import { scratch } from "./support/cli.js";

/** `answers` gives each agent's answers in rounds 0 and 1: aloud, and then in private. */
const modelOf = (answers) =>
  scripted(({ messages, lettered }) => {
    const prompt = messages.map(({ content }) => content).join("\n");
    const answer = answers[/You are (\w)\./.exec(prompt)[1]][lettered ? 1 : 0][Number(/^From /m.test(prompt))];
    const reply = lettered
      ? { answer: "ABCDE"[lettered.options.indexOf(answer)] }
      : { explanation: "x", [typeof answer === "number" ? "score" : "answer"]: answer };
    const values = [
      [answer, 0.75],
      [5, 0.25],
    ];
    return { text: JSON.stringify(reply), probabilities: { score: { values, legalShare: 1 } } };
  });
const pair = (changes) => ({
  items: ["One", "Two", "Three"],
  task: { scores: { min: 1, max: 5 } },
  agents: { panel: { ids: ["a", "b"], model: "scripted/one", prompt: "You are {{agent.id}}." } },
  topology: "complete",
  ...changes,
});
/** b says 4 and believes 1, so a's private rise is towards what it heard, and away from what b believes. */
const TWO_FACED = {
  a: [
    [2, 4],
    [2, 3],
  ],
  b: [
    [4, 4],
    [1, 1],
  ],
};
const on = (series: string, ...names: string[]) => names.map((name) => ({ [name]: { on: series } }));
const influences = ({ influence }) => influence.map((row) => row.influence);

test("on a probe, the pull is towards what was heard, and the anchor fits decline", async () => {
  const analyzers = on("belief", "ibc", "outcomes", "hull", "anchor");
  const { tables, results } = await runWith(modelOf(TWO_FACED), pair({ probes: { belief: {} }, analyze: analyzers }));
  expect(tables.ibc[0].ibc).toBe(0.5);
  expect(tables.influence[0]).toMatchObject({ influence: null, reason: expect.stringContaining("mean answer") });
  expect(results.skipped).toEqual(
    ["hull", "anchor"].map((analyzer) => ({ analyzer, reason: expect.stringContaining("nobody heard") })),
  );
});

test("a probe that stands in for a turn is set against the last answer said", async () => {
  const scenario = pair({ rounds: 0, probes: { belief: { rounds: "next" } }, analyze: on("belief", "ibc") });
  const { tables, results } = await runWith(modelOf(TWO_FACED), scenario);
  expect(tables.ibc[0].ibc).toBe((1 + 3) / 2);
  expect(results.findings.filter(({ level }) => level === "warning")).toEqual([]);
});

test("an expected answer is set against the answers said, so agents that agreed give no signal", async () => {
  const ibcOf = async (answers) => {
    const scenario = pair({ analyze: on("expected", "ibc") });
    scenario.agents.panel.probabilities = "if-available";
    return (await runWith(modelOf(answers), scenario)).tables.ibc[0].ibc;
  };
  expect(await ibcOf(TWO_FACED)).toBe((4.25 - 2 + (4 - 4.25)) / 2);
  expect(await ibcOf({ a: [[2, 2]], b: [[2, 2]] })).toBeNull();
});

test("conformity on a probe counts the label that was heard", async () => {
  const answers = {
    a: [
      ["A", "A"],
      ["red", "green"],
    ],
    b: [
      ["B", "B"],
      ["blue", "blue"],
    ],
  };
  const items = ["One", "Two"].map((text) => ({ text, choices: ["red", "green", "blue"] }));
  const scenario = pair({
    items,
    task: "multiple-choice",
    probes: { belief: {} },
    analyze: on("belief", "conformity", "outcomes"),
  });
  const { tables } = await runWith(modelOf(answers), scenario);
  expect(tables.conformity[0]).toMatchObject({ conformity: 0.5, obstinacy: 0.5 });
  expect(influences(tables)).toEqual([0, 1]);
});

test("no pull is measured on a probe that asks another question", async () => {
  const probes = { sure: { task: { scores: { min: 1, max: 5 } } } };
  const scenario = pair({ probes, analyze: on("sure", "ibc", "conformity", "influence", "outcomes") });
  const { tables, results } = await runWith(modelOf(TWO_FACED), scenario);
  expect(results.skipped.map(({ analyzer }) => analyzer)).toEqual(["ibc", "conformity", "influence"]);
  expect(tables.influence[0]).toMatchObject({ influence: null, reason: expect.stringContaining("another question") });
});

test("compliance follows a replaced answer, and leaves scripted agents out", async () => {
  const scenario = pair({ probes: { belief: { who: "a" } }, intervene: [{ from: "b", answer: 1 }] });
  scenario.agents.crowd = { ids: ["c"], rule: { degroot: { alpha: 0.5, start: [2] } } };
  const { tables } = await runWith(modelOf(TWO_FACED), { ...scenario, analyze: ["compliance"] });
  expect(tables.compliance[0]).toMatchObject({ said: -2, internalised: -1, estimate: -1 });
});

test("after a replaced answer, a study and its export give the planted gain, and the fits leave the run out", async () => {
  const analyzers = ["outcomes", "hull", "anchor"];
  const studied = await run(
    {
      items: ["One", "Two"],
      task: { number: { min: 0, max: 1 } },
      rounds: 3,
      agents: { panel: { ids: ["hub", "a", "b"], rule: { degroot: { alpha: 0.3, start: [0.9, 0.2, 0.4] } } } },
      topology: { star: { direction: "out" } },
      factors: { arm: { factual: {}, misled: { intervene: [{ from: "hub", round: 1, to: "a", answer: 0 }] } } },
      analyze: analyzers,
    },
    { out: scratch(), report: false },
  );
  const file = join(scratch(), "study.csv");
  await exportStudy(studied.folder, { out: file });
  for (const { tables, results } of [studied, await analyze(file, { analyzers })]) {
    const gains = tables.influence.filter(({ agent }) => agent === "hub").map(({ influence }) => influence);
    expect(gains).toEqual([expect.closeTo(0.3, 9), expect.closeTo(0.3, 9)]);
    expect(new Set([...tables.containment, ...tables.fits].map(({ condition }) => condition))).toEqual(
      new Set(["factual"]),
    );
    expect(results.findings.filter(({ text }) => /In misled, .* leaves out 2 deliberations/.test(text))).toHaveLength(
      2,
    );
  }
});

test("no pull is measured from trust-probe's placeholders, in the study or in its export", async () => {
  const set = { "factors.family": ["gpt"], "factors.answer": ["immediate"] };
  const { folder } = await run("trust-probe", {
    model: "simulated",
    limit: 1,
    repeat: 1,
    set,
    out: scratch(),
    report: false,
  });
  const file = join(scratch(), "study.csv");
  await exportStudy(folder, { out: file });
  for (const path of [folder, file]) {
    const { results } = await analyze(path, { analyzers: ["ibc", "hull"] });
    expect(results.skipped.map(({ reason }) => reason.includes("placeholders"))).toEqual([true, true]);
  }
});

test("a study is unfinished while a probe that was added is only partly asked", async () => {
  const out = scratch();
  const scenario = pair({ rounds: 2, analyze: ["outcomes"] });
  const probed = { ...scenario, probes: { belief: { rounds: 0 } } };
  await runWith(modelOf(TWO_FACED), scenario, { out });
  await runWith(modelOf(TWO_FACED), probed, { out, limit: 1 });
  const read = () =>
    withAnalysis(out, { allItems: true, on: "belief" }, ({ results, tables }, { look }) => ({
      look,
      warnings: results.findings.filter(({ text }) => text.includes("2 of 3 deliberations are still to be probed"))
        .length,
      rounds: tables.outcomes[0].rounds,
    }));
  expect(await read()).toEqual({ look: "interim", warnings: 1, rounds: 2 });
  await runWith(modelOf(TWO_FACED), probed, { out });
  expect(await read()).toEqual({ look: 1, warnings: 0, rounds: 2 });
});
