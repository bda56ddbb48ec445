import { describe, expect, it } from "vitest";
import { analyzed, arms, manyArms, moving, runOf } from "../../../test/support/bias-runs.js";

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
