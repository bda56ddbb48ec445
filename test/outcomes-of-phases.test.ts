import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze, exportStudy, run } from "delibera";
import { expect, test } from "vitest";
import { runWith, scripted } from "./runs/scripted.js";
import { scratch } from "./support/cli.js";

const voice = { model: "scripted/one", prompt: "{{agent.id}} {{round}} {{item.text}}" };

/** Two debaters write, and then a judge answers. `reply` gives an answer, or null to fail, by agent, round and item. */
function debate(reply, changes = {}, options = {}) {
  const provider = scripted(({ messages }) => {
    const [, agent, round, item] = /^(\S+) (\d) (\d+)/.exec(messages[0].content);
    const answer = reply(agent, Number(round), Number(item), messages.at(-1).content);
    return { text: JSON.stringify(answer === null ? {} : { explanation: "x", text: "An argument.", answer }) };
  });
  const scenario = {
    items: [...Array(8).keys()].map((item) => ({
      id: `q${item}`,
      text: `${item}`,
      choices: ["yes", "no"],
      gold: "yes",
    })),
    task: "multiple-choice",
    reasks: 0,
    agents: { debaters: { count: 2, ...voice }, judge: voice },
    topology: "complete",
    phases: [{ who: "debaters", task: "text", rounds: 2 }, { who: "judge" }],
    ...changes,
  };
  return runWith(provider, scenario, options);
}

const warningsOf = ({ results }) =>
  results.findings.filter(({ level, table }) => level === "warning" && table === "outcomes");

test("agents that were never asked have lost nothing, in arms of any size", async () => {
  const result = await debate((_agent, _round, _item, prompt) => (prompt.includes("An argument") ? "yes" : "no"), {
    factors: { arm: { alone: { "agents.debaters.count": 0 }, debate: {} } },
  });
  expect(result.tables.outcomes).toMatchObject([
    { accuracy: 0, missing: 0 },
    { accuracy: 1, missing: 0 },
  ]);
  expect(result.tables.comparisons).toMatchObject([
    { measure: "accuracy", estimate: 1, lostLow: null, verdict: "supported" },
  ]);
  expect([warningsOf(result), result.tables.flips]).toEqual([[], []]);
});

test("a judge's failed answer is lost and a debater's failed speech is not, in a study and in its export", async () => {
  const out = scratch();
  const fails = (agent, item) => (agent === "judge" && item === 0) || (agent === "debaters-1" && item < 3);
  const { tables } = await debate((agent, _, item) => (fails(agent, item) ? null : "yes"), {}, { out });
  const expected = [{ runs: 8, missing: 1, accuracy: 1, accuracyOfAll: 7 / 8, firstAccuracyOfAll: null }];
  expect(tables.outcomes).toMatchObject(expected);
  const file = join(scratch(), "t.csv");
  await exportStudy(out, { out: file });
  expect((await analyze(file, { analyzers: ["outcomes"] })).tables.outcomes).toMatchObject(expected);
});

test("flips count only the rounds in which an agent could change its answer", async () => {
  const phases = [{ who: "debaters" }, { who: "judge" }, { task: "text" }, { who: "judge" }];
  const { tables } = await debate((agent, round) => (agent === "judge" && round === 1 ? "no" : "yes"), { phases });
  expect(tables.flips).toMatchObject(Array(2).fill({ wasRight: 0, wasWrong: 8, wrongToRightRate: 1 }));
});

const PAIRS = { schedule: "random-pairs", rounds: 4 };

test.each([
  ["random pairs", PAIRS, 2 * 4],
  ["one round of them", { ...PAIRS, rounds: 1 }, 2],
  ["pairs with a message dropped", { ...PAIRS, intervene: [{ from: "judge", round: 1, drop: true }] }, 2 * 4],
  ["pairs and then everyone", { phases: [{ rounds: 3, schedule: "random-pairs" }, {}] }, 2 * 2 + 3],
  ["a graph that leaves some alone", { rounds: 4, topology: { "erdos-renyi": { degree: 1, redraw: "round" } } }, 3 * 4],
])("under %s, flips count the rounds in which an agent was asked, also in an export", async (_, design, revisions) => {
  const out = scratch();
  const says = new Map();
  let changes = 0;
  // Each agent changes its answer whenever it hears another.
  const contrary = (agent, round, item, prompt) => {
    const isMoved = round > 0 && /^From (?!you)/m.test(prompt);
    changes += Number(isMoved);
    says.set(agent + item, isMoved !== (says.get(agent + item) ?? true));
    return says.get(agent + item) ? "yes" : "no";
  };
  const { tables } = await debate(contrary, { phases: undefined, ...design }, { out });
  const { wasRight, wasWrong, rightToWrong, wrongToRight } = tables.flips[1];
  expect(changes).toBeGreaterThan(0);
  expect([wasRight + wasWrong, rightToWrong + wrongToRight]).toEqual([8 * revisions, changes]);
  const file = join(scratch(), "t.csv");
  await exportStudy(out, { out: file });
  expect((await analyze(file, { analyzers: ["outcomes"] })).tables.flips).toMatchObject(tables.flips);
  writeFileSync(file, readFileSync(file, "utf8").replace("agent.sat_out", "Agent.Sat Out"));
  expect((await analyze(file, { analyzers: ["outcomes"] })).tables.flips).toMatchObject(tables.flips);
  const listing = readFileSync(file, "utf8")
    .split("\n")
    .filter((line) => /,\d\|\d/.test(line));
  expect(listing.filter((line) => line.split(",")[3] !== "0")).toEqual([]);
});

test("an export gives a late starter's flips without its blank rows, and without the dots in its headers", async () => {
  const out = scratch();
  const phases = [{ who: "debaters" }, { rounds: 5, schedule: "random-pairs" }];
  const { tables } = await debate((_, round, item) => ((round + item) % 3 ? "yes" : "no"), { phases }, { out });
  const file = join(scratch(), "t.csv");
  await exportStudy(out, { out: file });
  const [header, ...lines] = readFileSync(file, "utf8").trim().split(/\r?\n/);
  const analyzed = async (first, rows) => {
    writeFileSync(file, [first, ...rows].join("\n"));
    return (await analyze(file, { analyzers: ["outcomes"] })).tables;
  };
  const answered = lines.filter((line) => line.split(",")[header.split(",").indexOf("value")] !== "");
  expect(answered.length).toBeLessThan(lines.length);
  expect((await analyzed(header, answered)).flips).toMatchObject(tables.flips);
  const whole = await analyzed(header, lines);
  for (const dot of ["_", ""]) expect(await analyzed(header.replaceAll(".", dot), lines.toReversed())).toEqual(whole);
});

test("a probe of the last round counts an agent that sat that round out", async () => {
  const flipsOf = async (rounds) => {
    const { tables } = await run(
      {
        items: [...Array(8).keys()].map((item) => ({ text: `${item}`, choices: ["yes", "no"], gold: "yes" })),
        task: "multiple-choice",
        agents: { panel: { count: 3, model: "simulated" } },
        ...PAIRS,
        probes: { belief: { rounds } },
        analyze: [{ outcomes: { on: "belief" } }],
      },
      { out: scratch(), report: false },
    );
    return tables.flips[0].wasRight + tables.flips[0].wasWrong;
  };
  expect(await flipsOf([0, "last"])).toBeCloseTo(await flipsOf("all"), 9);
});

test.each([
  ["everyone speaks", { rounds: 3, topology: "ring" }],
  ["some sit out", PAIRS],
  ["some only write", { phases: [{ rounds: 2 }, { task: "text" }, {}], topology: "ring" }],
])("where %s, a probe's equal readings are separate draws, also in an export", async (_, design) => {
  const out = scratch();
  const analyzers = [{ outcomes: { on: "belief" } }];
  const { tables } = await run(
    {
      items: [...Array(8).keys()].map((item) => ({ text: `${item}`, choices: ["yes", "no"], gold: "yes" })),
      task: "multiple-choice",
      // It takes the first option in both orders, so every reading is an even chance.
      models: { biased: { id: "simulated", options: { letterBias: 1 } } },
      agents: { panel: { count: 3, model: "biased" } },
      ...design,
      probes: { belief: { rounds: "all" } },
      analyze: analyzers,
    },
    { out, report: false },
  );
  expect(tables.flips).toMatchObject(Array(2).fill({ rightToWrongRate: 0.5, wrongToRightRate: 0.5 }));
  const file = join(scratch(), "t.csv");
  await exportStudy(out, { out: file });
  expect((await analyze(file, { analyzers })).tables.flips).toMatchObject(tables.flips);
});

test("`among` measures the judge alone, and a probe loses nothing of agents that it never asks", async () => {
  const { tables } = await debate((agent) => (agent === "judge" ? "yes" : "no"), {
    phases: [{ who: "debaters" }, { who: "judge" }],
    probes: { belief: { who: "judge", rounds: "last", task: { number: { min: 0, max: 1 } } } },
    analyze: [{ outcomes: { among: "judge" } }, { outcomes: { on: "belief" } }],
  });
  expect(tables.outcomes).toMatchObject([{ accuracy: 1, missing: 0 }]);
  // The judge's eight replies to the probe are not numbers.
  expect(tables.outcomes_belief).toMatchObject([{ missing: 8 }]);
});

test("an agent that first answers in a later phase has an influence", async () => {
  const { tables } = await debate(
    (agent, _round, _item, prompt) => (agent !== "judge" || /From debaters-2/.test(prompt) ? "yes" : "no"),
    {
      phases: [{ who: "debaters-1", task: "text" }, { who: "debaters-2" }, { who: "judge" }],
      factors: { arm: { factual: {}, muted: { intervene: [{ from: "debaters-2", drop: true }] } } },
    },
  );
  expect(tables.causalInfluence).toMatchObject([{ estimate: 1, items: 8 }]);
});

test("`among` that names only agents who never answer says so, and tests nothing in place of their answers", async () => {
  const factors = { arm: { two: {}, one: { "agents.debaters.count": 1 } } };
  const result = await debate(() => "yes", { factors, analyze: [{ outcomes: { among: "debaters" } }] });
  expect(result.tables.comparisons).toMatchObject([{ measure: "accuracy", estimate: null }]);
  expect(warningsOf(result)).toMatchObject([{ text: expect.stringContaining("never asked") }]);
});
