import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sparseRows } from "@delibera/stats";
import { analyze, exportStudy, run } from "delibera";
import { describe, expect, it } from "vitest";
import { PAPER_DESIGN, studyOf, syntheticRuns } from "../benchmarks/calibration/hidden-anchors/synthetic.js";
import { tablesOf } from "./support/analyzers.js";
import { scratch } from "./support/cli.js";

const FIXTURES = join(import.meta.dirname, "fixtures/hidden-anchors");
const anchored = (changes = {}, items = 4) => syntheticRuns({ ...PAPER_DESIGN, truth: "anchor", ...changes }, items, 1);
const both = async (runs, options = {}) => ({
  ...(await tablesOf("hull", studyOf(runs), options)),
  ...(await tablesOf("anchor", studyOf(runs), options)),
});
const near = (rows) =>
  rows.map((row) =>
    Object.fromEntries(Object.entries(row).map(([k, v]) => [k, typeof v === "number" ? expect.closeTo(v, 8) : v])),
  );

function expectReasons(tables) {
  for (const [name, rows] of Object.entries(tables)) {
    for (const { reason, ...row } of rows) {
      const values = Object.values(row);
      expect(
        values.filter((value) => typeof value === "number" && !Number.isFinite(value)),
        name,
      ).toEqual([]);
      if (values.includes(null))
        expect(reason, `${name} ${JSON.stringify(row)}`).toMatch(/^(?!.*(null|undefined)).{10}/);
    }
  }
}

describe("the plain estimators", () => {
  // The expected values come from NumPy's lstsq on the full design matrix, with its null space for what is undetermined.
  it("agree with dense least squares, where agents never move, hear nobody or agree throughout", async () => {
    const expected = JSON.parse(readFileSync(join(FIXTURES, "expected.json"), "utf8"));
    const { tables } = await analyze(join(FIXTURES, "trajectories.csv"), { analyzers: ["hull", "anchor"] });
    const sorted = (rows) => rows.toSorted((a, b) => a.item.localeCompare(b.item));
    expect(sorted(tables.escape)).toMatchObject(near(sorted(expected.escape)));
    expect(sorted(tables.heldOut)).toEqual(near(sorted(expected.heldOut)));
    const fits = expected.fits.map((row) => ({ alpha: null, meanBeta: null, ...row }));
    expect(sorted(tables.fits)).toMatchObject(near(sorted(fits)));
    expectReasons(tables);
  });

  it("measure the overshoot on either side, and the path of the gold value", async () => {
    const rounds = [
      [0.3, 0.5],
      [0.6, 0.4],
      [0.5, 0.05],
    ].map((round) => Float64Array.from(round));
    const [template] = anchored({ agents: 2, classes: 1, steps: 2, replicates: 1 }, 1);
    const { escape: escapes } = await tablesOf("hull", studyOf([{ ...template, rounds }]));
    expect(escapes).toMatchObject(near([{ margin: 0.25, range: 0.55, agentRange: 0.375, totalVariation: 0.425 }]));
  });
});

it("says so when the gold answer is never named, which makes no escape an empty result", async () => {
  const unnamed = (run) => ({
    ...run,
    rounds: run.rounds.map((round) => round.map((x, cell) => (cell % 10 === run.gold ? 0 : x))),
  });
  const runs = anchored().map((run, at) => (at < 9 ? unnamed(run) : run));
  expect((await tablesOf("hull", studyOf(runs))).escapeRates[0]).toMatchObject({ runs: 12, flat: 9 });
});

describe("every table", () => {
  it("is the same when agents and classes come in another order", async () => {
    const runs = anchored({ reporting: 0.02 });
    const reversed = runs.map((run) => ({
      ...run,
      agents: run.agents.toReversed(),
      dimensions: run.dimensions.toReversed(),
      gold: run.dimensions.length - 1 - run.gold,
      rounds: run.rounds.map((round) => round.toReversed()),
      graphs: run.graphs.map(() => sparseRows(3, { sources: [1, 2, 0], targets: [0, 1, 2] })),
    }));
    const { gains: _, anchors: __, ...tables } = await both(runs);
    const others = await both(reversed);
    for (const [name, rows] of Object.entries(tables)) expect(others[name], name).toEqual(near(rows));
  });

  it("keeps its estimates when agents and classes are renamed and values rescaled", async () => {
    const runs = anchored();
    const changed = runs.map((run) => ({
      ...run,
      agents: ["z", "y", "x"],
      dimensions: run.dimensions.map((_, index) => `label ${99 - index}`),
      rounds: run.rounds.map((round) => round.map((value) => 1000 * value)),
    }));
    const [before, after] = [await both(runs), await both(changed)];
    for (const name of ["fits", "heldOut"]) expect(after[name]).toEqual(near(before[name]));
    expect(before.anchorVerdicts[0].hiddenBeta).toBeGreaterThan(0.2);
    expect(after.anchorVerdicts).toEqual(near(before.anchorVerdicts));
  });

  it.each([
    ["gaps", () => anchored({ gaps: 0.4 })],
    ["no answer at all", () => anchored({ gaps: 1 })],
    ["lists", () => anchored({ cut: true, classes: 42 })],
    ["one agent", () => anchored({ agents: 1 })],
    ["one round", () => anchored({ steps: 0 })],
    ["two rounds", () => anchored({ steps: 1 })],
    ["three rounds", () => anchored({ steps: 2 })],
    ["no gold", () => anchored().map((run) => ({ ...run, gold: undefined }))],
    ["unequal lengths", () => anchored().map((run, at) => ({ ...run, rounds: run.rounds.slice(0, at % 7) }))],
    ["other people", () => anchored().map((run) => ({ ...run, agents: run.agents.map((a) => a + run.replicate) }))],
  ])("gives a reason for each null with %s", async (_, make) => {
    const tables = await both(make());
    expect(tables.containment.length).toBeGreaterThan(0);
    expectReasons(tables);
  });

  it("says when a run has too many agents for the costly steps, and still fits it", async () => {
    const { anchorRuns, containment, anchorVerdicts } = await both(anchored({}, 10), { maxAgents: 2 });
    expect(anchorRuns[0]).toMatchObject({
      alphaLow: null,
      alpha: expect.any(Number),
      reason: expect.stringContaining("maxAgents"),
    });
    expect(containment[0]).toMatchObject({ finalFull: null, finalPlane: expect.any(Number) });
    expect(anchorVerdicts[0].verdict).toBe("anchor");
  });

  it("is copied for a twin condition, whose runs are not read", async () => {
    const data = studyOf(anchored());
    const twin = { ...data.conditions[0], name: "twin", sameAs: "anchor" };
    const { anchorVerdicts } = await tablesOf("anchor", { ...data, conditions: [...data.conditions, twin] });
    expect(anchorVerdicts[1]).toEqual({ ...anchorVerdicts[0], condition: "twin" });
    expect(anchorVerdicts[1].items).toBe(4);
  });
});

it("a study of rule-driven agents gives back each rule and its gains", async () => {
  const rules = {
    degroot: { alpha: 0.2 },
    "friedkin-johnsen": { alpha: 0.2, beta: 0.3 },
    "hidden-anchor": { alpha: 0.2, beta: 0.35 },
    voter: {},
  };
  const levels = Object.entries(rules).map(([name, options]) => [name, { "agents.panel.rule": { [name]: options } }]);
  const scenario = {
    items: "items.csv",
    replicates: 3,
    rounds: 5,
    task: { scores: { dimensions: ["a", "b"] } },
    agents: { panel: { count: 5, rule: "degroot" } },
    topology: "ring",
    factors: { rule: Object.fromEntries(levels) },
    analyze: ["hull", "anchor"],
  };
  const folder = scratch({ "study.yaml": JSON.stringify(scenario), "items.csv": "id,text\n1,x\n2,y\n3,z\n" });
  const { tables } = await run(join(folder, "study.yaml"), { out: join(folder, "out"), report: false });
  expect(tables.anchorVerdicts).toMatchObject([
    ...near([
      { verdict: "no anchor", hiddenBeta: 0, beta: 0 },
      { verdict: "no anchor", hiddenBeta: 0, beta: 0.3 },
    ]),
    { verdict: "anchor", hiddenBeta: expect.closeTo(0.35, 1) },
    { verdict: "no anchor", memory: expect.closeTo(0, 8) },
  ]);
  expect(tables.hullSummary.map(({ initialFullInside }) => initialFullInside === 1)).toEqual([true, true, false, true]);
});

it("gives no gain for a condition whose agents speak in turn, and says why, also in an export", async () => {
  const scenario = {
    items: ["One", "Two", "Three"],
    task: { number: { min: 0, max: 1 } },
    agents: { panel: { count: 3, rule: "hidden-anchor" } },
    ...{ topology: "ring", rounds: 4, replicates: 2, analyze: [{ anchor: { bootstrap: 0 } }] },
  };
  const runWith = (changes, out = scratch()) => run({ ...scenario, ...changes }, { out, report: false });
  const [out, file] = [scratch(), join(scratch(), "exported.csv")];
  const study = await runWith({ factors: { order: { together: {}, inTurn: { schedule: "sequential" } } } }, out);
  await exportStudy(out, { out: file });
  for (const mixed of [study, await analyze(file, { analyzers: scenario.analyze })]) {
    expect(mixed.tables.anchorVerdicts.map(({ condition }) => condition)).toEqual(["together"]);
    expect(mixed.results.findings.map(({ text }) => text).join()).toMatch(/inTurn.*speak in turn/);
  }
  const { results } = await runWith({ schedule: "sequential" });
  expect(results.skipped).toEqual([{ analyzer: "anchor", reason: expect.stringContaining("speak in turn") }]);
});

it("sees that agents speak in turn, though the first deliberation of a file never began", async () => {
  const played = anchored().map((one) => ({ ...one, agentAttributes: { in_turn: one.agents.map(() => "true") } }));
  const skipped = { ...played[0], item: "gated", status: "skipped", rounds: [], graphs: [], agentAttributes: {} };
  expect((await tablesOf("anchor", studyOf([skipped, ...played]), { bootstrap: 0 })).anchorVerdicts).toEqual([]);
});
