import { join } from "node:path";
import { analyze } from "delibera";
import { describe, expect, test } from "vitest";
import { canned, study } from "./support/canned.js";
import { scratch } from "./support/cli.js";
import { CHOICE, NUMBER } from "./support/deliberate.js";

const script = (...answers) => ({ rule: { scripted: { answers } } });
const about = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 9)]));

describe("outcomes", () => {
  test("a scripted debate gives the values worked out by hand", async () => {
    const agents = { a: script("red"), b: script("green", "red"), c: script("red", "blue"), d: script("green", "red") };
    const { tables, results } = await study({
      ...CHOICE,
      agents,
      topology: { star: { direction: "out" } },
      supervisor: "plurality",
    });
    expect(tables.outcomesByRound).toMatchObject([
      about({ round: 0, accuracy: 0.5, brier: 1, panelBrier: 0.5, agreement: 2 / 6, polarisation: 0.75 }),
      about({ round: 1, accuracy: 0.75, brier: 0.5, panelBrier: 0.125, agreement: 3 / 6, polarisation: 0.5625 }),
    ]);
    expect(tables.outcomes).toMatchObject([{ firstAccuracy: 0.5, accuracy: 0.75, verdictAccuracy: 1 }]);
    expect(tables.flips[0]).toMatchObject({
      rightToWrong: 1,
      rightToWrongRate: 0.5,
      wrongToRight: 2,
      wrongToRightRate: 1,
    });
    expect(tables.influence.slice(0, 2)).toMatchObject([
      { agent: "a", influence: 1, disagreements: 2 },
      { agent: "b", influence: null },
    ]);
    expect(results.figures.map(({ name }) => name)).toEqual([
      "accuracyByRound",
      "agreementByRound",
      "polarisationByRound",
    ]);
  });

  test("numbers have an error, and a rule's gain shows as influence", async () => {
    const agents = { leader: script(1), rest: { count: 2, rule: { degroot: { alpha: 0.25, start: 0 } } } };
    const items = [{ text: "?", gold: 0.3 }];
    const { tables } = await study({
      ...NUMBER,
      items,
      agents,
      topology: "star",
      analyze: [{ outcomes: { among: "rest", tolerance: 0.05 } }],
    });
    expect(tables.outcomes).toMatchObject([
      about({ firstAccuracy: 0, accuracy: 1, error: 0.05, mean: 0.25, agreement: 1, polarisation: 0 }),
    ]);
    expect(tables.influence[0]).toMatchObject({ agent: "leader", influence: 0.25 });
  });

  test("a comparison is the paired t-test over items", async () => {
    // scipy.stats.ttest_rel([1, 1, 1, 1, 0], [0, 0, 0, 1, 0]): p = 0.0704839969, interval -0.0800873807 to 1.2800873807.
    const items = ["AB", "AB", "AB", "AA", "BB"].map(([one, two], id) => ({
      ...CHOICE.items[0],
      id: `q${id}`,
      one,
      two,
    }));
    const level = (field) => ({ "agents.a.rule": { stubborn: { answer: `{{item.${field}}}` } } });
    const factors = { arm: { control: level("two"), treated: level("one"), twin: level("two") } };
    const { tables } = await study({ ...CHOICE, items, replicates: 3, rounds: 0, agents: { a: {} }, factors });
    expect(tables.comparisons).toMatchObject([
      {
        contrast: "treated - control",
        measure: "accuracy",
        n: 5,
        ...about({ estimate: 0.6, p: 0.0704839969, low: -0.0800873807, high: 1.2800873807 }),
      },
      { contrast: "twin - control", estimate: null, reason: expect.stringContaining("same experiment") },
    ]);
  });

  test("early stoppers stay in later rounds, and a hung panel is not right", async () => {
    const items = ["red", "blue"].map((other) => ({ ...CHOICE.items[0], id: other, other }));
    const agents = { a: script("red"), b: script("{{item.other}}") };
    const { tables } = await study({ ...CHOICE, items, rounds: 2, agents, topology: "ring", supervisor: "unanimity" });
    expect(tables.outcomesByRound.map(({ playing, accuracy }) => [playing, accuracy])).toEqual([
      [2, 0.75],
      [1, 0.75],
      [1, 0.75],
    ]);
    expect(tables.outcomes).toMatchObject([{ verdictAccuracy: 0.5, decided: 0.5, rounds: 1 }]);
  });

  test("a missing answer is counted and flagged, and never scored", async () => {
    const agents = { panel: { ids: ["good", "bad"], model: "canned/m", prompt: "I am {{agent.id}}" } };
    const task = { "multiple-choice": { confidence: true } };
    const { tables, results } = await study(
      { ...CHOICE, task, agents, topology: "ring" },
      canned((prompt) => (prompt.startsWith("I am bad") ? {} : { answer: "red", confidence: 80 })),
    );
    expect(tables.outcomes).toMatchObject([{ accuracy: 1, missing: 1, ...about({ confidenceBrier: 0.04 }) }]);
    expect(results.findings).toContainEqual(expect.objectContaining({ level: "warning", table: "outcomes" }));
  });

  test("where answers are missing, accuracy over all of them stands beside that over those given", async () => {
    const rows = ["q1,0,a,A", "q1,0,b,", "q1,1,a,A", "q1,1,b,A", "q2,0,a,", "q2,0,b,", "q2,1,a,", "q2,1,b,"];
    const folder = scratch({ "t.csv": `item,round,agent,value,gold\n${rows.map((row) => `${row},A`).join("\n")}` });
    const { tables, results } = await analyze(join(folder, "t.csv"), { topology: "complete", analyzers: ["outcomes"] });
    expect(tables.outcomes).toMatchObject([{ accuracy: 1, firstAccuracyOfAll: 0.25, accuracyOfAll: 0.5 }]);
    expect(results.tables.find(({ name }) => name === "outcomes")).toMatchObject({
      brief: expect.arrayContaining(["accuracyOfAll"]),
      columns: { accuracy: { label: "accuracy (answered)" } },
    });
  });

  test("a measure of accuracy is refused before any call where no item to be asked has a right answer", async () => {
    const items = [
      { text: "Ungraded", choices: "red|blue" },
      { text: "Graded", choices: "red|blue", gold: "red" },
    ];
    const agents = { a: script("red") };
    const scenario = { ...CHOICE, items, agents, rounds: 0, analyze: [{ outcomes: { measure: "accuracy" } }] };
    await expect(study(scenario, { limit: 1 })).rejects.toThrow("accuracy needs right answers");
    const { results } = await study(scenario);
    expect(results.findings.map(({ text }) => text).join()).toContain("do not count towards accuracy: 1 of 2");
  });

  test("a large population is measured at spaced rounds, the last among them", async () => {
    const { tables } = await study({
      ...NUMBER,
      rounds: 41,
      agents: { all: { count: 5001, rule: "degroot" } },
      topology: "ring",
    });
    expect(tables.outcomesByRound.map(({ round }) => round)).toEqual([
      ...Array.from({ length: 14 }, (_, step) => 3 * step),
      41,
    ]);
    expect(tables.outcomesByRound.at(-1)).toMatchObject({ playing: 1, spread: tables.outcomes[0].spread });
    expect(tables.influence).toMatchObject([{ agent: "all", ...about({ influence: 0.5 }) }]);
  });

  test.each(["scores", "top-k", "text"])("it is the default analyzer for the task %s", async (task) => {
    const { tables } = await study({
      ...CHOICE,
      task,
      agents: { panel: { count: 2, model: "simulated" } },
      topology: "ring",
    });
    expect(tables.outcomes).toMatchObject([{ runs: 1, calls: 4 }]);
    expect("agreement" in tables.outcomes[0]).toBe(task !== "text");
  });

  test("a trajectory file of numbers has an accuracy only where it gives the right value", async () => {
    const outcomesOf = async (gold) => {
      const rows = ["0,a,1", "0,b,4", "1,a,2", "1,b,3"].map((row) => `${row},${gold}\n`).join("");
      const path = join(scratch({ "t.csv": `round,agent,value,gold\n${rows}` }), "t.csv");
      return (await analyze(path, { analyzers: ["outcomes"], topology: "ring" })).tables.outcomes[0];
    };
    expect(await outcomesOf("")).not.toHaveProperty("accuracy");
    expect(await outcomesOf(3)).toMatchObject({ firstAccuracy: 0, accuracy: 0.5, error: 0.5, agreement: 0, mean: 2.5 });
  });

  const fileOf = async (lines, header = "condition,item,replicate,round,agent,value,gold") =>
    analyze(join(scratch({ "t.csv": [header, ...lines].join("\n") }), "t.csv"), {
      analyzers: ["outcomes"],
      topology: "complete",
    });

  test("twins count once in Holm's family, and a difference that never varies gets the sign test", async () => {
    const items = [..."abcdef"].map((id) => ({ ...CHOICE.items[0], id }));
    const level = (answer) => ({ "agents.a.rule": { stubborn: { answer } } });
    const factors = { arm: { control: level("blue"), treated: level("red"), twin: level("red") } };
    const { tables, results } = await study({ ...CHOICE, items, rounds: 0, agents: { a: {} }, factors });
    expect(tables.comparisons).toMatchObject(Array(2).fill({ estimate: 1, low: null, p: 1 / 32, pHolm: 1 / 32 / 0.9 }));
    expect(results.findings.filter(({ table }) => table === "comparisons")).toMatchObject([
      {
        level: "supported",
        text: expect.stringMatching(/higher in "treated" than in "control".*and so for "twin"/),
      },
    ]);
  });

  test("a replicate that is lost in one condition is left out of the other", async () => {
    const lines = ["p", "q"].flatMap((item) => [
      `x,${item},0,0,a,1,1`,
      `x,${item},1,0,a,0,1`,
      `y,${item},0,0,a,1,1`,
      `y,${item},1,0,a,,1`,
    ]);
    expect((await fileOf(lines)).tables.comparisons).toMatchObject([{ measure: "accuracy", estimate: 0, dropped: 2 }]);
  });

  test("separate panels on one item are compared, on their spread where numbers have no scale", async () => {
    const panels = { x: [2, 4, 6], y: [12, 14, 16] };
    const lines = Object.entries(panels).flatMap(([condition, gaps]) =>
      gaps.flatMap((gap) => [`${condition},q,panel${gap},0,a,0,`, `${condition},q,panel${gap},0,b,${gap},`]),
    );
    expect((await fileOf(lines)).tables.comparisons).toMatchObject([
      { measure: "spread", estimate: 5, n: 6, unit: "replicate", p: expect.toSatisfy((p) => p < 0.01) },
    ]);
  });

  test("identical answers are negligible, and a difference that lost answers could explain is undecided", async () => {
    const quiz = (answerOf) =>
      Array.from({ length: 80 }, (_, item) =>
        ["x", "y"].flatMap((arm) =>
          ["a", "b"].map((agent) => `${arm},q${item},0,0,${agent},${answerOf(arm, item, agent)},A`),
        ),
      ).flat();
    const given = (item, agent) => (agent === "b" && item % 2 ? "B" : "A");
    const same = await fileOf(quiz((_, item, agent) => given(item, agent)));
    expect(same.tables.comparisons).toMatchObject([{ estimate: 0, verdict: "negligible" }]);
    const { tables } = await fileOf(
      quiz((arm, item, agent) => (arm === "y" && given(item, agent) === "B" ? "" : given(item, agent))),
    );
    expect(tables.comparisons).toMatchObject([
      { ...about({ estimate: 0.25, lostLow: 0, lostHigh: 0.25, p: 0 }), verdict: "undecided", failsBounds: true },
    ]);
  });

  test.each([
    ["brier", "top-k", { task: { "top-k": { k: 1 } } }, "different scales"],
    ["mean", { number: { min: 0, max: 1 } }, { task: { number: { min: 0, max: 100 } } }, "different scales"],
    ["spread", { number: { min: 0, max: 1 } }, { "agents.panel.count": 5 }, "smaller panels"],
  ])("%s is not compared between conditions that share no scale for it", async (measure, task, changed, why) => {
    const { tables } = await study({
      ...(measure === "brier" ? CHOICE : NUMBER),
      task,
      agents: { panel: { count: 2, model: "simulated" } },
      topology: "ring",
      factors: { arm: { plain: {}, changed } },
      analyze: [{ outcomes: { measure } }],
    });
    expect(tables.comparisons).toMatchObject([
      { estimate: null, verdict: "not compared", reason: expect.stringContaining(why) },
    ]);
  });

  const withSilentAgent = (scenario, answers) =>
    study(
      { agents: { ...answers, bad: { model: "canned/m" } }, topology: "complete", rounds: 2, ...scenario },
      canned(() => ({})),
    );

  test("a deliberation that a failed turn cut short is no outcome", async () => {
    const { tables } = await withSilentAgent(
      { ...NUMBER, supervisor: { median: { maxVariance: 0 } } },
      { a: script(0), b: script(1) },
    );
    expect(tables.outcomes).toMatchObject([{ runs: 0, failed: 1 }]);
  });

  test("a vote with a silent agent is hung only if that agent could not have carried it", async () => {
    const items = ["red", "blue"].map((other) => ({ ...CHOICE.items[0], id: other, other }));
    const agents = { a: script("red"), b: script("{{item.other}}") };
    const scenario = {
      ...CHOICE,
      items,
      supervisor: "unanimity",
      analyze: [{ outcomes: { measure: "verdictAccuracy" } }],
    };
    const { tables, results } = await withSilentAgent(scenario, agents);
    expect(tables.outcomes).toMatchObject([{ runs: 2, decided: 0, noVerdict: 1 }]);
    expect(results.findings.map(({ text }) => text).join()).toContain("verdicts lost to them (1 in default)");
  });

  test("a verdict that was drawn by lot says so", async () => {
    const items = ["red", "blue"].map((other) => ({ ...CHOICE.items[0], id: other, other }));
    const agents = { a: script("red"), b: script("{{item.other}}") };
    const { tables } = await study({ ...CHOICE, items, agents, rounds: 0, supervisor: "mean", analyze: ["verdicts"] });
    expect(tables.verdicts).toMatchObject([{ byLot: false }, { byLot: true }]);
  });

  test("a misspelt group is refused", async () => {
    const scenario = { ...CHOICE, agents: { leaves: script("red") }, analyze: [{ outcomes: { among: "leafs" } }] };
    await expect(study(scenario)).rejects.toThrow(/Did you mean "leaves"/);
  });
});

describe("few or lost answers in a file", () => {
  /** Each item's answers in the arms `a` and `b`, a letter for each agent. R is right, and a space is blank. */
  function compare(items) {
    const lines = items.flatMap((arms, item) =>
      arms.flatMap((answers, arm) =>
        [...answers].map((answer, agent) => `${"ab"[arm]},q${item},0,p${agent},${answer.trim()},R,valid`),
      ),
    );
    const folder = scratch({ "t.csv": ["condition,item,round,agent,value,gold,meta.status", ...lines].join("\n") });
    return analyze(join(folder, "t.csv"), { topology: "isolated", analyzers: ["outcomes"] });
  }

  test("a blank is a lost answer, though the file calls its run valid", async () => {
    const { tables } = await compare(Array(20).fill(["RW", "R "]));
    expect(tables.outcomes).toMatchObject([{ missing: 0 }, { missing: 20 }]);
    expect(tables.comparisons).toMatchObject([{ estimate: 0.5, lostLow: 0, verdict: "undecided" }]);
  });

  test("four items that lean one way support nothing, whatever the t-test says", async () => {
    const { tables, results } = await compare(["RW", "RW", "RR", "RR"].map((answers) => ["WW", answers]));
    // scipy.stats.ttest_1samp([0.5, 0.5, 1, 1], 0). Two of the 16 choices of signs are as far from 0.
    expect(tables.comparisons).toMatchObject([
      { ...about({ p: 0.0138468329888, pHolm: 2 / 16 / 0.9 }), verdict: "undecided" },
    ]);
    expect(results.questions[0].answers[0].text).toContain("too few to rule out chance");
  });
});
