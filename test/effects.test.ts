import { join } from "node:path";
import { analyze, run } from "delibera";
import { describe, expect, test } from "vitest";
import { scratch } from "./support/cli.js";

const about = (values) =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expect.closeTo(value, 8)]));
const range = (count) => [...Array(count).keys()];
const answersOf = ({ results }) => results.questions.flatMap(({ answers }) => answers);

/** Three sizes by two tones on eight items, of which the odd ones are of one kind. `change` may alter or drop a value. */
function sweep(options, change = (value, _cell?) => value) {
  const lines = [1, 2, 8].flatMap((size, a) =>
    ["calm", "rude"].flatMap((tone, b) =>
      range(8).flatMap((item) => {
        const value = change((((item + 1) * (3 * a + 5 * b + 2) ** 2 + 7 * item ** 2) % 11) + 2 * a + 3 * b, {
          size,
          tone,
          item,
        });
        return value === undefined
          ? []
          : `${size}/${tone},${size},${tone},q${item},${item % 2 ? "odd" : item > 0 ? "Even" : "even"},0,a,${value}`;
      }),
    ),
  );
  const folder = scratch({ "t.csv": ["condition,size,tone,item,kind,round,agent,value", ...lines].join("\n") });
  return analyze(join(folder, "t.csv"), { topology: "isolated", analyzers: [{ outcomes: options }] });
}

// Each expectation is scipy.stats.ttest_1samp over the items' coefficients from statsmodels' ols(FORMULA), fitted to each item.
describe("effects over factors", () => {
  test("a sweep declares its main effects and interactions, and explores its pairs", async () => {
    const { tables, results } = await sweep({});
    // value ~ C(size) + C(tone)
    expect(tables.effects).toMatchObject([
      { term: "size", contrast: "2 - 1", ...about({ estimate: 3.125, low: 1.0319640366, p: 0.0095914577 }) },
      { term: "size", contrast: "8 - 1", ...about({ estimate: 3.375, low: 1.1772483494, p: 0.0083838051 }) },
      // The smallest of five p-values, at a first look. The larger one counts, of scipy.stats.permutation_test: 4 / 256.
      { term: "tone", strata: 3, ...about({ estimate: 3.625, p: 0.0076974979, pHolm: (5 * 4) / 256 / 0.9 }) },
    ]);
    // value ~ C(size) * C(tone)
    expect(tables.interactions).toMatchObject([
      about({ estimate: -2.5, low: -6.9910078131, p: 0.2295316116 }),
      about({ estimate: -5, low: -10.8776832118, p: 0.0841758882 }),
    ]);
    expect(results.tests).toHaveLength(5);
    expect(tables.comparisons).toMatchObject(Array(7).fill({ exploratory: true }));
    expect((await sweep({ factorial: false })).tables.comparisons).toMatchObject(Array(7).fill({ exploratory: false }));
  });

  test("a trend is in the factor's own units, or in those given", async () => {
    const { tables } = await sweep({ trend: "size", factorial: ["tone"] });
    // value ~ size + C(tone), and value ~ size * C(tone)
    expect(tables.trends).toMatchObject([about({ estimate: 0.3284883721, low: 0.019358985, p: 0.0402373113 })]);
    expect(tables.interactions).toMatchObject([about({ estimate: -0.6104651163, low: -1.4288767529 })]);
    const doubled = await sweep({ trend: { size: { 1: 2, 2: 4, 8: 16 } }, factorial: true });
    expect(doubled.tables.trends).toMatchObject([about({ estimate: 0.3284883721 / 2, p: 0.0402373113 })]);
    expect((await sweep({ trend: "size" })).tables.trends).toMatchObject([{ group: "calm" }, { group: "rude" }]);
  });

  test.each([
    ["is absent", undefined],
    ["has no answers", ""],
  ])("where a condition %s, effects are averaged over the combinations that have both sides", async (_, value) => {
    const { tables, results } = await sweep({}, (own, { size, tone }) => (size === 8 && tone === "rude" ? value : own));
    // value ~ C(size) + C(tone), without size 8
    expect(tables.effects[2]).toMatchObject({
      strata: 2,
      possibleStrata: 3,
      ...about({ estimate: 4.875, low: 1.8960862245 }),
    });
    expect(tables.interactions[1]).toMatchObject({ estimate: null, reason: expect.any(String) });
    expect(results.findings).toContainEqual(expect.objectContaining({ level: "warning", table: "effects" }));
  });

  test("a level that loses answers puts its own effect in doubt, and no other", async () => {
    const { tables } = await sweep({}, (own, { tone, item }) => (tone === "rude" && item < 2 ? "" : own));
    expect(tables.effects).toMatchObject([
      { lostLow: null },
      { lostLow: null },
      { lostLow: expect.any(Number), verdict: "undecided" },
    ]);
  });

  test.each([
    [{ factorial: ["sise"] }, 'no factor "sise". Did you mean "size"?'],
    [{ factorial: { tone: ["rudde", "calm"] } }, 'no level "rudde"'],
    [{ trend: "tone" }, 'the level "calm" of "tone" is not a number'],
    [{ by: "knd" }, 'no attribute "knd". Did you mean "kind"?'],
    [{ by: "agent.party" }, 'no attribute "agent.party"'],
  ])("%j is refused", async (options, message) => {
    await expect(sweep(options)).rejects.toThrow(message);
  });

  const study = (factors, analyzers = ["outcomes"]) =>
    run(
      {
        items: range(70).map((item) => `Item ${item}`),
        task: { number: { min: 0, max: 1 } },
        agents: { panel: { count: 4, rule: { degroot: { alpha: 0.1 } } } },
        topology: "complete",
        factors,
        analyze: analyzers,
      },
      { out: scratch(), report: false },
    );

  test("a planted difference gets one short answer that names its factor", async () => {
    const result = await study(
      {
        reasks: [0, 1, 2],
        memory: [1, 2, 3],
        listening: { deaf: {}, keen: { "agents.panel.rule.degroot.alpha": 0.7 } },
      },
      [{ outcomes: { measure: "spread" } }],
    );
    const answers = answersOf(result);
    expect(answers.map(({ level }) => level)).toEqual(["supported", "unsupported", "unsupported"]);
    expect(answers[0].text).toMatch(/^It depends on listening: .* lower in "keen" than in "deaf"/);
    expect(result.results.questions).toMatchObject([{ table: "effects", figure: "effects" }]);
  });

  test("an undecided factor gives its clearest estimate, and what would settle it", async () => {
    const result = await sweep({ measure: "mean", effect: 1 });
    expect(answersOf(result)[0].text).toMatch(
      /^For size \(2 and 8 against 1\) we cannot tell yet\. .* 8 against 1: .* 3\.4 \(1\.2 to 5\.6\).* an effect of 1 would take .* more items\.$/,
    );
    const texts = [
      ...result.results.tables.map(({ note }) => note),
      ...result.results.figures.map(({ caption }) => caption),
    ];
    expect(texts.filter((text) => /chance that two agents.*chance that two agents/.test(text))).toEqual([]);
  });

  /** One agent on 70 items, whose answer in each condition is given. */
  const constant = (values, options) => {
    const lines = Object.entries(values).flatMap(([name, value]) =>
      range(70).map((item) => `${name},q${item},0,a,${value}`),
    );
    const folder = scratch({ "t.csv": ["condition,item,round,agent,value", ...lines].join("\n") });
    const outcomes = { measure: "mean", effect: 0.2, ...options };
    return analyze(join(folder, "t.csv"), { topology: "isolated", analyzers: [{ outcomes }] });
  };

  test("effects that cancel are ruled out only on average, or as a straight line", async () => {
    const crossed = await constant({ "a/x": 0, "a/y": 1, "b/x": 1, "b/y": 0 }, {});
    expect(answersOf(crossed).map(({ text }) => text)).toEqual([
      expect.stringMatching(/^The effect of factor 1 depends on factor 2/),
      expect.stringContaining("any effect is smaller than 0.2 on average over the other factors"),
    ]);
    const bent = await constant({ 1: 0, 2: 1, 3: 0 }, { trend: "condition" });
    expect(answersOf(bent)[0].text).toContain("smaller than 0.2 from 1 to 3, if it follows a straight line");
  });

  test("twins count once, and an effect that sets only twins against each other is not compared", async () => {
    const keen = { "agents.panel.rule.degroot.alpha": 0.7 };
    const { tables } = await study({ listening: { deaf: {}, keen, same: keen }, label: { one: {}, two: {} } });
    expect(tables.effects.map(({ verdict }) => verdict)).toEqual(["supported", "supported", "not compared"]);
    expect(tables.effects[0].pHolm / tables.effects[0].p).toBeCloseTo(1 / 0.9, 6);
  });
});

describe("subgroups", () => {
  test("items' subgroups have their own effects, and a test of the difference", async () => {
    const { tables } = await sweep({ by: "kind" });
    expect(tables.comparisonsBy.filter(({ term }) => term === "tone")).toMatchObject([
      { level: "even", exploratory: true, ...about({ estimate: 3.25, low: -2.4688185248 }) },
      { level: "odd", ...about({ estimate: 4, low: 0.5625651181 }) },
    ]);
    // scipy.stats.ttest_ind(odd, even) gives p = 0.7328. The jackknife's error is a little larger.
    const [difference] = tables.subgroupDifferences.filter(({ comparison }) => comparison.startsWith("tone"));
    expect(difference).toMatchObject({
      level: "odd",
      against: "even",
      ...about({ estimate: 0.75 }),
      p: expect.closeTo(0.74, 1),
    });
    expect(tables.outcomesBy).toHaveLength(12);
  });

  test("a contrast's difference between a factor's levels is their interaction", async () => {
    const { tables } = await sweep({ contrasts: { big: [8, 1] }, by: "tone" });
    expect(tables.subgroupDifferences).toMatchObject([{ level: "rude", ...about({ estimate: -5, p: 0.0841758882 }) }]);
    expect(tables.outcomesBy).toMatchObject([{ level: "calm", condition: "all", runs: 24 }, { level: "rude" }]);
  });

  test("agents' subgroups are paired by item, though an agent's side changes from run to run", async () => {
    const [pro, con] = [
      [4, 5, 3, 5, 4],
      [2, 4, 3, 1, 1],
    ];
    const lines = range(5).flatMap((item) => [
      `q${item},0,${"ab"[item % 2]},pro,${pro[item]}`,
      `q${item},0,${"ba"[item % 2]},con,${con[item]}`,
      `q${item},0,judge,,9`,
    ]);
    const folder = scratch({ "t.csv": ["item,round,agent,side,value", ...lines].join("\n") });
    const result = await analyze(join(folder, "t.csv"), {
      topology: "complete",
      analyzers: [{ outcomes: { by: ["agent.side"] } }],
    });
    // scipy.stats.ttest_rel(pro, con)
    expect(result.tables.subgroupDifferences).toMatchObject([
      { measure: "mean", ...about({ firstValue: 4.2, secondValue: 2.2, p: 0.0474206556 }) },
    ]);
    expect(result.results.questions[0].text).toBe("Do the results differ by side?");
  });
});
