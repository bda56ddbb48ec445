import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze, exportStudy, run } from "delibera";
import { expect, test } from "vitest";
import { scratch } from "./support/cli.js";

const analyzers = [{ outcomes: { on: "belief" } }, "outcomes", "compliance"];
const PAIRS = { schedule: "random-pairs", rounds: 3 };
const LATE = { phases: [{ who: "early" }, { schedule: "random-pairs" }] };
const NUMBERS = { task: { number: { min: 0, max: 10 } }, items: [..."abcdefgh"] };

/** Three simulated agents on eight items, with the probe `belief`, and their export. */
async function study(design, belief, invalidRate = 0) {
  const out = scratch();
  const { tables } = await run(
    {
      items: [..."abcdefgh"].map((text) => ({ text, choices: ["yes", "no"], gold: "yes" })),
      task: "multiple-choice",
      reasks: 0,
      models: { main: { id: "simulated", options: { invalidRate } } },
      agents: { early: { count: 2, model: "main" }, late: { model: "main" } },
      ...(design.schedule ? {} : { topology: "complete" }),
      ...design,
      probes: { belief },
      analyze: analyzers,
    },
    { out, report: false },
  );
  const file = join(scratch(), "t.csv");
  await exportStudy(out, { out: file });
  return { tables, file };
}

const estimatesOf = (tables) => ({
  outcomes: [tables.outcomes, tables.outcomes_belief].map(
    ([{ missing, accuracy, accuracyOfAll, firstAccuracyOfAll }]) => ({
      missing,
      accuracy,
      accuracyOfAll,
      firstAccuracyOfAll,
    }),
  ),
  flips: [tables.flips, tables.flips_belief],
  influence: tables.influence_belief?.map(({ influence }) => influence),
  compliance: tables.compliance?.map(({ said, internalised }) => [said, internalised]),
});

test.each([
  ["the last round of random pairs", PAIRS, { rounds: "last" }, 0],
  ["the first and last", PAIRS, { rounds: [0, "last"] }, 0.15],
  ["one agent, whose readings fail", { rounds: 3 }, { who: ["late"] }, 0.3],
  ["an agent that joins late", { phases: [{ who: "early", rounds: 2 }, { rounds: 2 }] }, {}, 0],
  ["one that then waits for a partner", LATE, {}, 0.15],
  ["agents that only write", { phases: [{ who: "early", task: "text", rounds: 2 }, { who: "late" }] }, {}, 0.15],
  ["the next round of random pairs", PAIRS, { read: "probabilities", rounds: [0, 3, "next"] }, 0],
  ["numbers", { ...NUMBERS, rounds: 2 }, {}, 0],
])("an export gives the study's estimates for a probe of %s", async (_, design, belief, invalidRate) => {
  const { tables, file } = await study(design, belief, invalidRate);
  expect(estimatesOf((await analyze(file, { analyzers })).tables)).toEqual(estimatesOf(tables));
});

test("a round that was not probed has no accuracy, though an agent's reading dates from it", async () => {
  const { tables } = await study({ ...PAIRS, rounds: 1 }, { rounds: "last" });
  expect(tables.outcomes_belief[0].firstAccuracyOfAll ?? null).toBeNull();
  expect(tables.outcomes_belief[0].missing).toBe(0);
});

test("an agent that joins late and finds no partner has lost no answer", async () => {
  const { tables } = await study(LATE, {});
  expect([tables.outcomes[0].missing, tables.outcomes_belief[0].missing]).toEqual([0, 0]);
});

test("flips up to a probe of the next round leave out the agent with no partner", async () => {
  const { tables } = await study({ ...PAIRS, rounds: 0 }, { rounds: [0, "next"] });
  for (const { wasRight, wasWrong } of tables.flips_belief) expect(wasRight + wasWrong).toBeCloseTo(2 * 8, 9);
});

test("an agent whose spoken rows are all dropped, as blank ones may be, keeps its marks", async () => {
  const { tables, file } = await study(PAIRS, {});
  const lines = readFileSync(file, "utf8").split("\n");
  writeFileSync(file, lines.filter((line) => !/^([^,]*,){4}late,.*,spoken,/.test(line)).join("\n"));
  expect((await analyze(file, { analyzers })).tables.flips_belief).toEqual(tables.flips_belief);
});

test("flips run from an agent's first reading, whichever round that is in", async () => {
  const { tables } = await study({ rounds: 3 }, { rounds: [1, 3] });
  const [{ span, wasRight, wasWrong }] = tables.flips_belief;
  expect([span, wasRight + wasWrong]).toEqual(["first to last", 3 * 8]);
});

test("a reading that an early stop prevents is lost", async () => {
  const { tables } = await study(
    { rounds: 3, replicates: 5, supervisor: { unanimity: { stopEarly: true } } },
    { rounds: [0, 3] },
  );
  expect(tables.outcomes_belief[0].missing).toBeGreaterThan(0);
});

test("a condition without the probe has lost no reading", async () => {
  const { tables, file } = await study({ rounds: 1, factors: { arm: { probed: {}, plain: { probes: {} } } } }, {}, 0.6);
  expect(tables.outcomes[1].failed).toBeGreaterThan(0);
  for (const { outcomes_belief } of [tables, (await analyze(file, { analyzers })).tables])
    expect([outcomes_belief[1].missing, outcomes_belief[1].accuracyOfAll ?? null]).toEqual([0, null]);
});

test.each(["scores", "number"])("a failed deliberation gives no accuracy to an exported probe of %s", async (task) => {
  const { tables, file } = await study({ rounds: 1 }, { task: { [task]: { min: 1, max: 3 } } }, 0.6);
  expect(tables.outcomes[0].failed).toBeGreaterThan(0);
  expect((await analyze(file, { analyzers })).tables.outcomes_belief[0].accuracyOfAll ?? null).toBeNull();
});

test("an export's compliance leaves out scorers and probes on another scale, also once exported again", async () => {
  const task = { scores: { min: 1, max: 5 } };
  const score = { quality: { judge: { model: "main", rubric: "Is it clear?", rounds: "all" } } };
  const { file } = await study({ ...NUMBERS, task, rounds: 2, score }, { task: { scores: { min: 1, max: 3 } } });
  const again = join(scratch(), "again.csv");
  await exportStudy(file, { out: again });
  for (const path of [file, again]) expect((await analyze(path, { analyzers })).tables.compliance).toBeUndefined();
});

test("an export of short answers keeps their measures", async () => {
  const items = [..."abcdefgh"].map((text) => ({ text, gold: "4" }));
  const { tables, file } = await study({ task: "short-answer", items, rounds: 1 }, {});
  const [{ polarisation, spread }] = (await analyze(file, { analyzers })).tables.outcomes;
  expect([polarisation, spread]).toEqual([tables.outcomes[0].polarisation, undefined]);
});

test("an arm whose probe has a task of its own does not cost the other its compliance", async () => {
  const arm = { alike: {}, own: { "probes.belief.task": { scores: { min: 1, max: 3 } } } };
  const { tables, file } = await study({ rounds: 2, factors: { arm } }, {});
  const [{ condition, estimate }] = tables.compliance;
  expect((await analyze(file, { analyzers })).tables.compliance).toMatchObject([{ condition, estimate }]);
});

test("an arm in which every deliberation failed has lost its readings, also in an export", async () => {
  const arm = { sound: {}, broken: { "models.main.options.invalidRate": 1 } };
  const { tables, file } = await study({ rounds: 1, factors: { arm } }, {});
  for (const { outcomes_belief } of [tables, (await analyze(file, { analyzers })).tables])
    expect(outcomes_belief[1].accuracyOfAll).toBe(0);
});

test("a file's blank run counts as wrong on a series of scores with a right answer", async () => {
  const rows = (run, series, values) =>
    [0, 1].flatMap((round) => ["yes", "no"].map((label, at) => [run, series, round, "a", label, values[at], "yes"]));
  const file = join(scratch(), "t.csv");
  const lines = [...rows(1, "spoken", [5, 2]), ...rows(1, "belief", [4, 2]), ...rows(2, "spoken", ["", ""])];
  writeFileSync(file, ["replicate,series,round,agent,dimension,value,gold", ...lines].join("\n"));
  const { tables } = await analyze(file, { analyzers: ["outcomes"], on: "belief", topology: "complete" });
  expect(tables.outcomes[0].accuracyOfAll).toBe(0.5);
});
