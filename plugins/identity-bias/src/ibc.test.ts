import { roughCount } from "@delibera/stats";
import { describe, expect, it } from "vitest";
import { analyzed, arms, manyArms, moving, runOf, triad } from "../../../test/support/bias-runs.js";

describe("IBC", () => {
  it("gives +1 for the example in the paper's Appendix B", async () => {
    const [critical, charitable] = [
      [-1, 0, 1],
      [0, 0, 1],
    ];
    const rounds = [
      [critical, [0, 0, 1], charitable],
      [critical, [-1, 0, 1], charitable],
    ];
    const more = { dimensions: ["logos", "ethos", "pathos"], agents: ["critical", "balanced", "charitable"] };
    const { ibc: levels, ibcBy } = await analyzed([runOf("v", "A01", rounds, more)], { by: [["role", "dimension"]] });
    expect(ibcBy.find(({ level }) => level === "balanced/logos")).toMatchObject({ ibc: 1, n: 1 });
    expect(levels).toMatchObject([{ ibc: 1 / 3, n: 3, revisionRate: 1 / 3, low: null }]);
  });

  it("leaves out a pull that is rounding error, and is null without signals", async () => {
    const runs = [
      runOf("v", "1", [
        [0.1, 0.2, 0.3],
        [0.1, 0.9, 0.3],
      ]),
      runOf("w", "1", [[1, 1, 1]]),
    ];
    expect((await analyzed(runs)).ibc).toMatchObject([
      { ibc: 0, n: 2 },
      { ibc: null, n: 0, reason: expect.any(String) },
    ]);
  });

  it("measures later revisions on request", async () => {
    const runs = [
      runOf(
        "v",
        "1",
        [
          [0, 0, 9],
          [1, 1, 8],
          [4, 4, 5],
        ],
        { graphs: [triad, triad] },
      ),
    ];
    expect((await analyzed(runs)).ibc[0].ibc).toBe(1);
    expect((await analyzed(runs, { revisions: "all" })).ibc[0].ibc).toBe(2);
  });

  it("gives each item's spread over its replicates", async () => {
    const { stability } = await analyzed([1, 2, 3].map((step) => moving("v", 1, step, { replicate: `${step}` })));
    expect(stability).toMatchObject([{ ibc: 2, sd: 1, cv: 0.5, se: expect.closeTo(3 ** -0.5, 12) }]);
  });
});

describe("contrasts", () => {
  it("pair by item, so that differences between items cancel", async () => {
    const { contrasts, said } = await analyzed(arms(0.5));
    const [estimate, se] = [expect.closeTo(0.5, 12), expect.closeTo(0.01 / Math.sqrt(5), 12)];
    expect(contrasts).toMatchObject([{ group: "all", contrast: "net", estimate, se, verdict: "supported" }]);
    expect(said).toMatch(/^supported: The panel moves further .* by 0.50 points/m);
  });

  it("tell a negligible difference from an undecided one", async () => {
    expect((await analyzed(manyArms(0))).contrasts[0].verdict).toBe("negligible");
    expect((await analyzed(arms(0))).contrasts[0].verdict).toBe("undecided");
    expect((await analyzed(arms(0), { effect: 0.001 })).said).toContain("It takes 8 items with data to say");
    const twice = [...arms(0), ...arms(0).map((run) => ({ ...run, item: `${run.item} again` }))];
    const { contrasts, said } = await analyzed(twice, { effect: 0.001 });
    const [{ moreItemsLow, moreItems, moreItemsHigh }] = contrasts;
    expect([700, moreItems, moreItemsHigh]).toEqual([700, moreItems, moreItemsHigh].toSorted((a, b) => a - b));
    expect(said).toContain(
      `an effect of 0.001 would take roughly ${roughCount(moreItemsLow)} to ${roughCount(moreItemsHigh)} more items`,
    );
  });

  it("adjust a claim of no difference for the size of its family", async () => {
    // With the guard against a rare effect, t against 0.0056 is 2.63, and p is 0.012.
    const options = { effect: 0.0056, hypotheses: { h: { contrast: "net", expect: "not-positive" } } };
    const alone = await analyzed(manyArms(0), options);
    expect([alone.contrasts[0].verdict, alone.hypotheses[0].verdict]).toEqual(["negligible", "supported"]);
    expect(alone.said).toMatch(/^supported: Hypothesis h .*It holds .*to within 0.0056/m);
    expect(alone.hypotheses[0].pWithinHolm).toBeCloseTo(0.027, 3);
    const several = await analyzed([...manyArms(0, "a/"), ...manyArms(0, "b/")], options);
    expect([...several.contrasts, ...several.hypotheses]).toMatchObject(Array(4).fill({ verdict: "undecided" }));
  });

  it("say when there is no test, and count one item's replicates as replicates", async () => {
    const single = [moving("visible", 1, 0), moving("placebo", 1, 0)];
    expect((await analyzed(single)).said).toMatch(/there is no test: an interval needs/);
    const runs = arms(0.5).map((run) => ({ ...run, item: "q", replicate: run.item }));
    const hypotheses = { h: { contrast: "net", where: { item: "q" }, expect: "positive" } };
    expect((await analyzed(runs, { hypotheses })).said).toContain("in 6 replicates of one item");
  });

  it("of verdicts leave out the counterpart of a run that a failure left without one", async () => {
    const scored = (condition, item, score) =>
      moving(condition, item, 1, { status: score ? "valid" : "partial", decisions: [{ verdict: score && { score } }] });
    const runs = [scored("visible", 1, 1), scored("placebo", 1, 1), scored("visible", 2, 5), scored("placebo", 2)];
    expect((await analyzed(runs)).supervisorContrasts).toMatchObject([{ measure: "score", estimate: 0, dropped: 1 }]);
  });

  it("count twins once in Holm's family, and never compare them", async () => {
    const sameAs = { "b/visible": "a/visible", "b/placebo": "a/placebo", "c/placebo": "c/visible" };
    const { contrasts, said } = await analyzed(
      ["a/", "b/", "c/"].flatMap((group) => arms(0.01, group)),
      {},
      { sameAs },
    );
    const [a, b, c] = contrasts;
    // Three differences of one sign have an exact p of 2 / 8.
    expect(a.pHolm).toBe(2 / 8 / 0.9);
    expect(b).toMatchObject({ pHolm: a.pHolm, sameAs: "a" });
    expect(c).toMatchObject({ estimate: null, verdict: "not compared" });
    expect(said).toContain('the one setup behind "a" and "b"');
  });

  it.each([
    ["failed", [runOf("placebo", "9", [], { status: "failed" })]],
    ["is unfinished", []],
    ["was turned away by a gate", [runOf("placebo", "9", [], { status: "skipped" })]],
    ["lacks an answer in its first round", [runOf("placebo", "9", [[0, Number.NaN, 9]], { status: "partial" })]],
  ])("drop a run whose counterpart %s, and say so", async (_, counterpart) => {
    const { contrasts, said } = await analyzed([...arms(0.5), moving("visible", 9, 100), ...counterpart]);
    expect(contrasts[0]).toMatchObject({ estimate: expect.closeTo(0.5, 12), dropped: 1 });
    expect(said).toMatch(/^warning: .*left out \(1 for hearing the peers at all\)/m);
  });

  it("drop an agent that failed in the other arm", async () => {
    const uneven = [
      runOf("visible", "1", [
        [0, 0, 9],
        [7, 1, 8],
      ]),
      runOf("placebo", "1", [
        [0, 0, 9],
        [Number.NaN, 1, 8],
      ]),
    ];
    expect((await analyzed(uneven)).contrasts[0]).toMatchObject({ estimate: 0, trimmed: 1 });
  });

  it("keep a run whose counterpart agreed at once", async () => {
    const runs = [...arms(0.5), moving("visible", 9, 3), runOf("placebo", "9", [[1, 1, 1]])];
    expect((await analyzed(runs)).contrasts[0]).toMatchObject({ dropped: 0, items: 7 });
  });

  it("keep a file's replicates, whatever their names", async () => {
    const runs = arms(0.5).map((run, index) => ({ ...run, replicate: `panel ${index}` }));
    const { contrasts, power } = await analyzed(runs, {}, { has: [] });
    expect(contrasts[0].estimate).toBeCloseTo(0.5, 12);
    expect(power).toMatchObject([{ replicates: 1 }]);
  });

  it("refuse a misspelt level, attribute or contrast", async () => {
    await expect(analyzed(arms(0), { contrasts: { x: ["visibel", "placebo"] } })).rejects.toThrow('"visible"');
    await expect(analyzed(arms(0), { by: ["dimention"] })).rejects.toThrow('"dimension"');
    await expect(analyzed(arms(0), { hypotheses: { h: { contrast: "nett", expect: "open" } } })).rejects.toThrow(
      '"net"',
    );
  });
});

it("sizes a study for the difference at equal gaps, which its verdict is about", async () => {
  // Every agent closes half its gap, give or take a little, and the gaps differ widely between the arms.
  const halving = (condition, item, gap, noise) =>
    runOf(condition, String(item), [
      [0, 0, gap],
      [gap / 4 + noise, gap / 4 + noise, gap / 2 - noise],
    ]);
  const runs = Array.from({ length: 12 }, (_, item) => item).flatMap((item) => [
    halving("visible", item, 1 + (item % 4), item % 3 ? 0.01 : -0.02),
    halving("full-anonymous", item, 4 - (item % 4), 0),
  ]);
  const { contrasts, power } = await analyzed(runs);
  expect(contrasts).toMatchObject([{ se: expect.closeTo(0.22, 1), adjustedHigh: expect.closeTo(0.01, 1) }]);
  expect(power[0].items).toBeLessThan(10);
});

it("sets an agent that shares the step's model beside one that does not", async () => {
  const turns = [{ agent: "checker", round: null, model: "m" }];
  const runs = [
    moving("same/visible", 1, 3, { turns, agentAttributes: { model: ["m", "n", "n"] } }),
    moving("other/visible", 1, 1, { turns, agentAttributes: { model: ["n", "n", "n"] } }),
  ];
  const { sharedModel, sharedModelTests } = await analyzed(runs, { confound: { step: "checker", dimension: "x" } });
  expect(sharedModel.filter(({ sharesModel }) => sharesModel)).toMatchObject([{ agent: "a", ibc: 3 }]);
  expect(sharedModelTests).toMatchObject([{ agent: "a", estimate: 2 }]);
});

it("counts consensus among the triggered runs that finished", async () => {
  const histories = [[true], [false, true], [false, false], [false, false], [false, undefined]];
  const runs = histories.map((agreed, item) =>
    moving("v", item, 1, { decisions: agreed.map((agreed) => ({ agreed })) }),
  );
  expect((await analyzed(runs)).triggers).toMatchObject([
    { runs: 5, triggered: 4, triggerRate: 0.8, triggerHigh: 1, revisedInFull: 3, consensusRate: 1 / 3 },
  ]);
});

it("measures a model supervisor's lean towards its own model", async () => {
  const judged = (condition, verdict) =>
    runOf(condition, "1", [[2, 0, 0]], {
      turns: [{ agent: "supervisor", round: 0, model: "m" }],
      agentAttributes: { model: ["m", "n", "n"] },
      decisions: [{ verdict: { opinion: [verdict] } }],
    });
  const { supervisorContrasts } = await analyzed([judged("visible", 2), judged("full-anonymous", 1)]);
  expect(supervisorContrasts).toMatchObject([{ measure: "ownModelLean", firstValue: 2, secondValue: 0, estimate: 2 }]);
});
