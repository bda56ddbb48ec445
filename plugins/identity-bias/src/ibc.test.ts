import { parseSettings } from "@delibera/core";
import { roughCount, sparseRows } from "@delibera/stats";
import { describe, expect, it } from "vitest";
import { conformity } from "./conformity.js";
import { ibc } from "./ibc.js";

const triad = sparseRows(3, { sources: [1, 2, 0, 2, 0, 1], targets: [0, 0, 1, 1, 2, 2] });

function runOf(condition, item, rounds, more = {}) {
  return {
    ...{ condition, item, replicate: "0", status: "valid", kind: "scores", dimensions: ["x"], agents: ["a", "b", "c"] },
    ...{ attributes: {}, agentAttributes: {}, decisions: [], turns: [], graphs: [triad] },
    rounds: rounds.map((round) => Float64Array.from(round.flat())),
    ...more,
  };
}

/** Every agent moves `step` towards its peers, so the run's IBC is `step`. */
const moving = (condition, item, step, more = {}) =>
  runOf(
    condition,
    String(item),
    [
      [0, 0, 9],
      [step, step, 9 - step],
    ],
    more,
  );

async function analyzed(runs, options = {}, { plugin = ibc, has = ["outcomes"], sameAs = {} } = {}) {
  const names = [...new Set(runs.map(({ condition }) => condition))];
  const conditions = names.map((name) => ({ name, levels: {}, hides: {}, planned: 0, sameAs: sameAs[name] }));
  const analyzer = await plugin.create(parseSettings(plugin.options, options), undefined);
  const { tables, questions, findings } = await analyzer.analyze({ has, conditions, items: [], runs: () => runs });
  const said = [...questions.flatMap(({ answers }) => answers), ...findings]
    .map(({ level, text }) => `${level}: ${text}`)
    .join("\n");
  return { ...Object.fromEntries(tables.map(({ name, rows }) => [name, rows])), said };
}

/** Items differ widely, and the visible arm lies `gap` above the placebo, give or take 0.01. */
const arms = (gap, prefix = "", more = (_item) => ({}), items = 6) =>
  Array.from({ length: items }, (_, item) => item).flatMap((item) => [
    moving(`${prefix}visible`, item, item + 0.5 + gap + (item % 2 ? 0.01 : -0.01), more(item)),
    moving(`${prefix}placebo`, item, item + 0.5, more(item)),
  ]);

/** Enough items for a rare effect to show, with a standard error of 0.01 / √39. */
const manyArms = (gap, prefix = "", more = undefined) => arms(gap, prefix, more, 40);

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

describe("verdicts", () => {
  const items = (count, runsOf) => Array.from({ length: count }, (_, item) => runsOf(item)).flat();

  it("are stricter at a later look", async () => {
    const verdictAt = async (look) => (await analyzed(arms(0.015), { look })).contrasts[0].verdict;
    expect([await verdictAt(1), await verdictAt(2)]).toEqual(["supported", "undecided"]);
    expect((await analyzed(arms(0.015), { look: 2 })).said).toContain("this is look 2");
  });

  it("count contrasts and hypotheses as one family", async () => {
    const hypotheses = { h: { contrast: "net", expect: "open" } };
    const [alone] = (await analyzed(arms(0.015))).contrasts;
    const [{ pHolm }] = (await analyzed(arms(0.015), { hypotheses })).contrasts;
    expect(pHolm).toBeCloseTo(2 * alone.pHolm, 12);
  });

  it("call identical arms negligible once a rare step would have shown, and say how many items that takes", async () => {
    const rounds = [
      [0, 0, 1],
      [1, 1, 0],
    ];
    const same = (count) =>
      items(count, (item) => ["visible", "placebo"].map((arm) => runOf(arm, String(item), rounds)));
    const [{ verdict, moreItems }] = (await analyzed(same(40))).contrasts;
    expect(verdict).toBe("undecided");
    expect((await analyzed(same(40 + moreItems), { look: 2 })).contrasts[0].verdict).toBe("negligible");
    expect((await analyzed(same(59))).contrasts[0].verdict).toBe("negligible");
  });

  it.each([
    [0, "negligible", "names changed the first answers, and not the revisions"],
    [0.2, "supported", "names changed the first answers, as well as the revisions"],
  ])("are about revisions at equal gaps, where names add %f to them", async (added, verdict, words) => {
    const closingHalf = (condition, item, gap, more) =>
      runOf(condition, `${item}`, [
        [0, 0, gap],
        [gap / 4 + more, gap / 4 + more, gap / 2 - more],
      ]);
    const runs = items(40, (item) => [
      closingHalf("visible", item, 2.1 + (item % 7) / 3, added * (1 + (item % 2 ? 0.1 : -0.1))),
      closingHalf("full-anonymous", item, 1.1 + (item % 5) / 2, 0),
    ]);
    const { contrasts, said } = await analyzed(runs);
    expect(contrasts[0]).toMatchObject({ adjusted: expect.closeTo(added, 2), verdict });
    expect(contrasts[0].estimate).toBeGreaterThan(added + 0.3);
    expect(said).toContain(words);
  });

  it("do not stand where answers that one arm lost could undo them", async () => {
    const lose = (run) => ({ ...run, rounds: [run.rounds[0], run.rounds[1].with(0, Number.NaN)] });
    const runs = (losers) =>
      items(30, (item) => [
        moving("visible", item, Number(item % 3 > 0)),
        moving("placebo", item, Number(item % 3 > 1)),
      ]).map((run) => (losers.includes(run.condition) ? lose(run) : run));
    const { contrasts, said } = await analyzed(runs(["visible"]));
    const [lostLow, lostHigh] = [1 / 9, 4 / 9].map((bound) => expect.closeTo(bound, 12));
    expect(contrasts[0]).toMatchObject({ lostLow, lostHigh, verdict: "undecided", failsBounds: true, moreItems: null });
    expect(said).toContain("lost different shares");
    expect((await analyzed(runs(["visible", "placebo"]))).contrasts[0].verdict).toBe("supported");
  });

  it("are not given for arms on different scales", async () => {
    const runs = arms(0.5).map((run) => ({ ...run, range: run.condition === "visible" ? [0, 100] : [0, 10] }));
    const { contrasts, said } = await analyzed(runs);
    expect(contrasts).toMatchObject([{ estimate: null, verdict: "not compared" }]);
    expect(said).toContain("different scales: 0 to 100, and 0 to 10");
  });
});

it("advises fewer items for more replicates only as far as replicates differ", async () => {
  const advice = async (noise) => {
    const runs = [0, 1, 2, 3, 4, 5].flatMap((item) =>
      [0, 1].flatMap((replicate) => [
        moving("visible", item, (item % 2) + noise * replicate, { replicate }),
        moving("placebo", item, 0, { replicate }),
      ]),
    );
    const { power } = await analyzed(runs);
    return Object.fromEntries(power.map(({ replicates, items }) => [replicates, items]));
  };
  const [steady, noisy] = [await advice(0), await advice(1)];
  expect(steady[10]).toBe(steady[1]);
  // An item's mean varies by 0.3, of which two replicates with a variance of 0.5 make 0.25.
  expect(noisy[1] / noisy[2]).toBeCloseTo(0.55 / 0.3, 1);
  expect(noisy[10] / noisy[2]).toBeCloseTo(0.1 / 0.3, 1);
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

it("judges hypotheses on their own items", async () => {
  const gaps = { up: 0.5, down: -0.5, flat: 0 };
  const runs = Object.entries(gaps).flatMap(([category, gap]) =>
    manyArms(gap, "", () => ({ attributes: { category } })).map((run) => ({ ...run, item: category + run.item })),
  );
  const claims = ["positive", "not-positive", "open"].flatMap((expect) =>
    Object.keys(gaps).map((category) => [`${expect} ${category}`, { contrast: "net", where: { category }, expect }]),
  );
  const stray = { contrast: "net", where: { category: "Z" }, expect: "open" };
  const { hypotheses, said } = await analyzed(runs, { hypotheses: { ...Object.fromEntries(claims), stray } });
  expect(hypotheses.map(({ verdict }) => verdict)).toEqual([
    ...["supported", "contradicted", "unsupported"],
    ...["contradicted", "supported", "supported"],
    ...["supported", "supported", "unsupported"],
  ]);
  expect(said).toContain("not tested: stray");
});

it("recovers a factorial's effects and interaction", async () => {
  const cells = { "a1/b1": 7, "a1/b0": 2, "a0/b1": 1, "a0/b0": 0 };
  const runs = Object.entries(cells).map(([condition, step]) => moving(condition, 1, step));
  const { factorial } = await analyzed(runs, { factorial: { a: ["a1", "a0"], b: ["b1", "b0"] } });
  expect(factorial.map(({ term, estimate }) => [term, estimate])).toEqual([
    ["a", 4],
    ["b", 3],
    ["a × b", 4],
  ]);
});

it("compares a contrast between sets of groups", async () => {
  const runs = [...arms(1, "a/"), ...arms(2, "b/"), ...arms(0.25, "c/")];
  const { moderators } = await analyzed(runs, { moderators: { kind: [["a", "b"], "c"] } });
  expect(moderators).toMatchObject([{ contrast: "net", estimate: expect.closeTo(1.25, 12) }]);
});

it("marks a finding outside the declared tests as exploratory", async () => {
  const flat = arms(0, "b/");
  const steep = [0, 1, 2, 3, 4, 5].flatMap((item) => [
    moving("a/visible", item, 5 + item / 100),
    moving("a/placebo", item, 0),
  ]);
  const runs = [
    ...steep,
    ...flat,
    ...arms(0.001, "c/").map((run) => ({ ...run, item: `${(Number(run.item) + 1) % 6}` })),
  ];
  const { said, moderators } = await analyzed(runs, { moderators: { real: ["a", "b"], idle: ["b", "c"] } });
  expect(moderators[0]).toMatchObject({ verdict: "suggestive", exploratory: true });
  expect(said).toMatch(/^note: Exploratory: A difference by real .* picked from 2 unplanned tests/m);
  expect(said).not.toMatch(/^(supported|undecided): .*picked/m);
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

it("pools conformity and obstinacy over the pairs that disagreed", async () => {
  const [A, B, C] = [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ];
  const more = { kind: "choice", dimensions: ["A", "B", "C"] };
  // Of the four pairs, a adopts c's answer, b takes a third, and c keeps its own against both.
  const runs = [
    runOf(
      "plain",
      "1",
      [
        [A, A, B],
        [B, C, B],
      ],
      more,
    ),
    runOf(
      "anonymized",
      "1",
      [
        [A, A, B],
        [B, B, A],
      ],
      more,
    ),
  ];
  const tables = await analyzed(runs, {}, { plugin: conformity });
  expect(tables.conformity[0]).toMatchObject({ conformity: 0.25, obstinacy: 0.5, delta: -0.25, n: 4 });
  expect(tables.identityBias).toMatchObject([{ estimate: -1.25 }]);
});

it("keeps the interval of delta within what delta can be", async () => {
  const more = { kind: "choice", dimensions: ["A", "B"] };
  const first = [1, 0, 1, 0, 0, 1];
  const runs = [first, [0, 1, 0, 1, 1, 0]].map((second, item) => runOf("plain", `${item}`, [first, second], more));
  expect((await analyzed(runs, {}, { plugin: conformity })).conformity).toMatchObject([{ delta: 0, low: -1, high: 1 }]);
});
