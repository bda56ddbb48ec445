import { join } from "node:path";
import { pairAtRandom, Random, sourcesOf, sparseRows } from "@delibera/stats";
import { analyze } from "delibera";
import { describe, expect, it } from "vitest";
import { PAPER_DESIGN, studyOf, syntheticRuns } from "../benchmarks/calibration/hidden-anchors/synthetic.js";
import { FORMS, WORLDS, worldStudy } from "../benchmarks/calibration/hidden-anchors/worlds.js";
import { analysisOf } from "./support/analyzers.js";
import { ROOT } from "./support/cli.js";

// Error rates are measured by `npm run calibrate`. These tests are of what one study is told.
const additive = (truth, changes = {}, items = 10) => syntheticRuns({ ...PAPER_DESIGN, truth, ...changes }, items, 1);
const logit = (world, form, items = 10) => worldStudy(world, FORMS[form], items, new Random(1)).flat();
const withRounds = (runs, change) => runs.map((run) => ({ ...run, rounds: change(run.rounds, run) }));
const [MODEL_RUN] = additive("degroot", {}, 1);

async function verdictOn(runs, options = {}) {
  const { tables, findings } = await analysisOf("anchor", studyOf(runs), { bootstrap: 0, ...options });
  return { ...tables.anchorVerdicts[0], text: findings.map(({ text }) => text).join(" ") };
}

/** Five agents in random pairs, with reporting noise. One without a partner is not asked. */
function inPairs(truth, pairs) {
  const random = new Random(1);
  const draw = () => Float64Array.from({ length: 5 }, () => random.uniform());
  return Array.from({ length: 30 }, draw).flatMap((anchors, item) =>
    [0, 1, 2, 3].map((replicate) => {
      const start = draw();
      const graphs = Array.from({ length: 10 }, () => pairAtRandom(5, random, pairs));
      const rounds = [start.map((value) => value + 0.03 * random.normal())];
      const held = start.slice();
      for (const graph of graphs) {
        const said = rounds.at(-1);
        const answerOf = (last, agent) => {
          const [partner] = sourcesOf(graph, agent);
          if (partner === undefined) return last;
          const target = { anchor: anchors, "friedkin-johnsen": start }[truth][agent];
          held[agent] += 0.3 * (said[partner] - held[agent]) + 0.3 * (target - held[agent]);
          return held[agent] + 0.03 * random.normal();
        };
        rounds.push(said.map(answerOf));
      }
      const shape = { kind: "scores", dimensions: ["x"], gold: undefined, agents: [..."abcde"], agentAttributes: {} };
      return { ...MODEL_RUN, ...shape, item: `q${item}`, replicate: String(replicate), rounds, graphs };
    }),
  );
}

describe("the hidden gain", () => {
  it.each([
    ["friedkin-johnsen", 0],
    ["anchor", 0.3],
  ])("under %s is not lowered by agents that sit out", async (truth, gain) => {
    const row = await verdictOn(inPairs(truth));
    expect(row.verdict).toBe(gain ? "anchor" : "no anchor");
    expect(Math.abs(row.hiddenBeta - gain)).toBeLessThan(0.03);
    expect(Math.abs(row.beta - 0.3)).toBeLessThan(0.03);
    expect(row.text).toContain("sitting out");
  });

  it("does not take sitting out for a repeated answer", async () => {
    const row = await verdictOn(inPairs("friedkin-johnsen", 1));
    expect(row.text).not.toContain("repeat");
    expect(row.verdict).toBe("no anchor");
  });

  it.each([
    ["degroot", 0, 0],
    ["friedkin-johnsen", 0, 0.3],
    ["anchor", 0.35, 0.35],
  ])(
    "is recovered under %s, with and without reporting noise, where the plain gain is not",
    async (truth, ...gains) => {
      for (const reporting of [0, 0.03]) {
        const row = await verdictOn(additive(truth, { reporting }, 40));
        expect(row).toMatchObject({ verdict: gains[0] ? "anchor" : "no anchor", approximate: reporting > 0 });
        expect(Math.abs(row.hiddenBeta - gains[0])).toBeLessThan(0.07);
        expect(Math.abs(row.beta - gains[1])).toBeLessThan(0.07);
        expect(row.plainBeta).toBeGreaterThan(gains[1] + 0.2);
      }
    },
  );

  it("is given on top-5 lists, and called approximate", async () => {
    const row = await verdictOn(logit(WORLDS.anchor, "top-5"));
    expect(row).toMatchObject({ verdict: "anchor", approximate: true, beta: null });
    expect(row.hiddenLow).toBeLessThan(0.35);
    expect(row.hiddenHigh).toBeGreaterThan(0.35);
    expect(row.text).toMatch(
      /pull each round is about [\d.]+ of the way.*approximate: agents list only their likeliest labels/,
    );
  });

  it("is found where answers are missing, first ones included", async () =>
    expect(await verdictOn(additive("anchor", { gaps: 0.1 }, 20))).toMatchObject({ verdict: "anchor" }));

  it("is the same on a scale far from 0", async () => {
    const runs = additive("anchor");
    const shifted = withRounds(runs, (rounds) => rounds.map((round) => round.map((value) => value + 1e5)));
    expect((await verdictOn(shifted)).hiddenBeta).toBeCloseTo((await verdictOn(runs)).hiddenBeta, 5);
  });
});

describe("`no anchor`", () => {
  it("needs an interval that rules out minGain, and otherwise says what would settle it", async () => {
    const runs = additive("degroot", { classes: 3 });
    expect((await verdictOn(runs)).text).toMatch(
      /no anchor that matters: the mean pull each round is .*, which rules out 0.15 or more/,
    );
    const strict = await verdictOn(runs, { minGain: 0.06 });
    expect(strict.verdict).toBe("inconclusive");
    expect(strict.text).toMatch(/a new study of roughly \d+ to \d+ items.*for one look/);
  });

  it("is not said where the scale is too coarse to show the pull", async () => {
    const row = await verdictOn(logit({ beta: 0.15, noise: 0.05 }, "likert", 40));
    expect(row.verdict).not.toBe("no anchor");
    expect(row.hiddenHigh).toBeGreaterThan(0.15);
  });

  it("is not said of a weak anchor where agents revise from the mean of their past answers", async () => {
    const row = await verdictOn(logit(WORLDS["anchor-history"], "top-5", 100));
    expect(row.verdict).not.toBe("no anchor");
    expect(row.hiddenHigh).toBeGreaterThan(0.15);
    expect((await verdictOn(logit(WORLDS.history, "top-5", 30))).verdict).toBe("no anchor");
  });

  it("is not said, nor `anchor`, where all agents drift to the middle of the scale", async () => {
    const runs = worldStudy({ power: 0.75 }, { size: 6, grid: 0.01 }, 40, new Random(1)).flat();
    const row = await verdictOn(runs);
    expect(row.verdict).toBe("inconclusive");
    expect(row.text).toContain("one anchor for all items and labels");
  });
});

it("agents who answer afresh have no memory, and no gain", async () =>
  expect(await verdictOn(additive("afresh"))).toMatchObject({ verdict: "no memory", hiddenBeta: null }));

it("one wild answer does not make an anchor", async () => {
  const runs = additive("degroot", { classes: 1, agents: 20 });
  runs[0].rounds[2][0] = 1e9;
  expect((await verdictOn(runs)).verdict).toMatch(/no anchor|inconclusive/);
});

it("a scripted agent's pull towards its script is not put down to the others", async () => {
  const [free, anchored] = [additive("degroot", { agents: 4 }), additive("anchor", { agents: 4 })];
  // Agent 0 takes its answers from other runs, and nobody hears it.
  const runs = free.map((run, at) => ({
    ...run,
    rounds: run.rounds.map((round, k) => Float64Array.of(...anchored[at].rounds[k].slice(0, 10), ...round)),
    agents: ["script", ...run.agents],
    graphs: run.graphs.map(() => sparseRows(5, { sources: [4, 1, 2, 3], targets: [1, 2, 3, 4] })),
  }));
  const marked = runs.map((run) => ({ ...run, agentAttributes: { scripted: ["true", "", "", "", ""] } }));
  expect((await verdictOn(runs)).hiddenBeta).toBeGreaterThan(0.04);
  expect(await verdictOn(marked)).toMatchObject({ verdict: "no anchor", hiddenBeta: expect.closeTo(0, 1.2) });
});

it("a scripted agent that holds still is not counted among those that repeat their answers", async () => {
  const runs = withRounds(additive("degroot", { agents: 4 }), (rounds) =>
    rounds.map((round) => Float64Array.of(...rounds[0].slice(0, 10), ...round.slice(10))),
  );
  const marked = runs.map((run) => ({ ...run, agentAttributes: { scripted: ["true", "", "", ""] } }));
  expect((await verdictOn(runs)).text).toContain("25% of the answers repeat");
  expect((await verdictOn(marked)).text).not.toContain("answers repeat");
});

it("items in very different units each count", async () => {
  const runs = withRounds(additive("anchor"), (rounds, { item }) =>
    rounds.map((round) => round.map((value) => value * 10 ** Number(item.slice(1)))),
  );
  expect(await verdictOn(runs)).toMatchObject({ verdict: "anchor", hiddenBeta: expect.closeTo(0.35, 0.7) });
});

describe("`not enough data` names its cause", () => {
  const runs = additive("anchor");
  const otherPeople = (run) => ({ ...run, agents: run.agents.map((agent) => agent + run.replicate) });

  it.each([
    ["one replicate", additive("anchor", { replicates: 1 }), /needs two replicates or more\.$/],
    ["three rounds", additive("anchor", { steps: 2 }), /needs four rounds or more/],
    ["two items", additive("anchor", {}, 2), /only 2 items could be tested/],
    ["few values", additive("anchor", { classes: 1, agents: 2 }, 3), /72 revised values/],
    ["other people in each replicate", runs.map(otherPeople), /no agent makes a second revision in two replicates/],
    ["no change", withRounds(runs, (rounds) => rounds.map(() => rounds[0])), /no opinion ever changes/],
    ["equal replicates", withRounds(runs, (_, { item }) => runs.find((run) => run.item === item).rounds), /differ/],
  ])("with %s", async (_, study, cause) => {
    const row = await verdictOn(study);
    expect(row).toMatchObject({ verdict: "not enough data", hiddenBeta: null });
    expect(row.text).toMatch(cause);
  });

  it("in full, where one item lacks a replicate and all lack a fourth round", async () => {
    const file = join(ROOT, "test/fixtures/hidden-anchors/three-rounds.csv");
    const { tables } = await analyze(file, { analyzers: ["anchor"], topology: "complete" });
    expect(tables.anchorVerdicts[0].reason).toMatch(/two replicates.*a fourth round is missing/);
  });
});

it("the recorded ring is inconclusive", async () => {
  const { tables } = await analyze(join(ROOT, "examples/smollm2/ring.delibera"), { analyzers: ["anchor"] });
  expect(tables.anchorVerdicts).toMatchObject([{ verdict: "inconclusive", items: 10, approximate: true }]);
});
