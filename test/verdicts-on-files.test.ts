import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "delibera";
import { describe, expect, test } from "vitest";
import { scratch } from "./support/cli.js";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);

/** Two agents who hear each other. `roundsOf` gives a run's answers by round, and may give no rounds. */
async function analyzed(analyzer, arms, { items, replicates = 1, gold = "" }, roundsOf) {
  const rows = arms.flatMap((arm, side) =>
    upTo(items).flatMap((item) =>
      upTo(replicates).flatMap((replicate) =>
        roundsOf({ isFirst: side === 0, item, replicate }).flatMap((answers, round) =>
          answers.map((value, agent) => [arm, item, replicate, round, agent, 1 - agent, value, gold].join()),
        ),
      ),
    ),
  );
  const path = join(scratch(), "runs.csv");
  writeFileSync(path, ["condition,item,replicate,round,agent,neighbours,value,gold", ...rows].join("\n"));
  const { tables, results } = await analyze(path, { analyzers: [analyzer] });
  const [row] = tables.contrasts ?? tables.identityBias ?? tables.comparisons;
  return { ...row, said: results.findings.map(({ text }) => text).join("\n") };
}

const NAMES = ["visible", "peer-anonymous"];
const MOVED = [
  [1, 4],
  [2, 3],
];
const KEPT = [MOVED[0], MOVED[0]];

/** Both arms fare well in half of their runs, though not in the same ones. */
const faresWell = ({ isFirst, item, replicate }) => ((item + replicate) >> Number(isFirst)) % 2 === 0;
const isLost = (run) => run.isFirst && !faresWell(run) && (run.item + run.replicate) % 5 < 3;

describe.each([1, 4])("with no effect, and %i replicates of which one arm lacks some of one kind", (replicates) => {
  const size = { items: 400 / replicates, replicates };
  const undecided = { verdict: "undecided", failsBounds: true, p: expect.toSatisfy((p) => p < 0.01) };

  test("absent runs make no difference in accuracy", async () => {
    const answers = (run) => (isLost(run) ? [] : [["A", "B"], faresWell(run) ? ["A", "A"] : ["B", "B"]]);
    expect(await analyzed("outcomes", ["a", "b"], { ...size, gold: "A" }, answers)).toMatchObject(undecided);
  });

  test.each([
    ["runs", []],
    ["revisions", [MOVED[0]]],
  ])("absent %s make no difference in IBC", async (_, left) => {
    const answers = (run) => (isLost(run) ? left : faresWell(run) ? MOVED : KEPT);
    expect(await analyzed("ibc", NAMES, size, answers)).toMatchObject(undecided);
  });
});

describe("nothing is lost", () => {
  const effect = ({ isFirst, item }) => (isFirst && item % 4 === 0 ? MOVED : KEPT);
  const supported = { verdict: "supported", lostLow: null };

  test("where one arm has fewer replicates of every item", async () => {
    const answers = (run) => (run.isFirst && run.replicate > 0 ? [] : effect(run));
    expect(await analyzed("ibc", NAMES, { items: 60, replicates: 3 }, answers)).toMatchObject(supported);
  });

  test("where runs end because their first answers agree", async () => {
    const answers = (run) => (run.isFirst && run.item % 4 === 1 ? [[2, 2]] : effect(run));
    expect(await analyzed("ibc", NAMES, { items: 60 }, answers)).toMatchObject(supported);
  });
});

test("a difference that is the same on every item is supported by its signs", async () => {
  const row = await analyzed("ibc", NAMES, { items: 20 }, ({ isFirst }) => (isFirst ? MOVED : KEPT));
  expect(row).toMatchObject({ estimate: 1, se: null, p: 2 ** -19, verdict: "supported" });
});

test.each([
  ["a change of side", "conformity", ["plain", "anonymized"], ["A", "B"], 120],
  ["a gap of three steps", "ibc", NAMES, [1, 4], 180],
])(
  "identical arms are negligible only once %s on a rare item would have shown",
  async (_, analyzer, arms, answers, enough) => {
    const verdictAt = async (items) => (await analyzed(analyzer, arms, { items }, () => [answers, answers])).verdict;
    expect([await verdictAt(enough - 20), await verdictAt(enough)]).toEqual(["undecided", "negligible"]);
  },
);

describe("on few items that differ by a step or two, the t-test alone supports nothing", () => {
  const SWAPPED = [
    ["A", "B"],
    ["B", "A"],
  ];
  const HELD = [SWAPPED[0], SWAPPED[0]];

  test.each([
    ["ibc", NAMES, MOVED, KEPT],
    ["conformity", ["plain", "anonymized"], SWAPPED, HELD],
  ])("%s", async (analyzer, arms, moved, kept) => {
    const differingIn = (count) =>
      analyzed(analyzer, arms, { items: 8 }, ({ isFirst, item }) => (isFirst && item < count ? moved : kept));
    // scipy.stats.ttest_1samp([1] * 5 + [0] * 3, 0) gives 0.0112. Five signs agree by chance 2 times in 32.
    const five = await differingIn(5);
    expect(five).toMatchObject({
      verdict: "undecided",
      p: expect.closeTo(0.0112, 4),
      pHolm: expect.closeTo(2 / 32 / 0.9),
    });
    expect((await differingIn(6)).verdict).toBe("supported");
  });
});

test.each([
  ["wrong", () => "B"],
  ["right", () => "A"],
  [undefined, ({ item }) => (item === 0 ? "A" : "B")],
])("a warning says whether every answer is %s", async (all, answerOf) => {
  const answers = (run) => [
    ["A", "B"],
    [answerOf(run), answerOf(run)],
  ];
  const { said } = await analyzed("outcomes", ["a", "b"], { items: 4, gold: "A" }, answers);
  expect(/Every final answer is (\w+) in every condition/.exec(said)?.[1]).toBe(all);
});
