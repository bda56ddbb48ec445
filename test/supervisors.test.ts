import { describe, expect, test } from "vitest";
import { CHOICE, load, NUMBER, naming, play, prompted } from "./support/deliberate.js";

const panelOf = (answers) => ({
  agents: { panel: { count: answers.length, rule: { stubborn: { answer: answers } } } },
  topology: "isolated",
});
const decide = async (supervisor, answers, more = {}, replicate = 0) =>
  (await play({ ...CHOICE, rounds: 2, ...panelOf(answers), supervisor, ...more }, naming, { replicate })).decisions;

/** Agents a, b, c and so on give these replies in every round. */
async function asking(supervisor, task, replies, more = {}) {
  const ids = replies.map((_, index) => "abcde"[index]);
  const scenario = { ...CHOICE, task, agents: { panel: prompted(...ids) }, topology: "isolated", supervisor, ...more };
  return (await play(scenario, ({ agent }) => replies[ids.indexOf(agent)])).decisions.at(-1);
}

const SCORES = { task: { scores: { dimensions: ["logos", "ethos"], min: -2, max: 2 } } };
const grades = ["A", "B", "C", "D", "E"];

describe("median and mean", () => {
  test("one dimension's variance of 2/9 triggers at 0.2, though the mean over dimensions would not", async () => {
    const answers = ["1, 0", "1, 0", "2, 0"];
    const [first] = await decide({ median: { maxVariance: 0.2 } }, answers, SCORES);
    expect(first).toMatchObject({
      action: "continue",
      agreed: false,
      measures: { variance: expect.closeTo(2 / 9, 12) },
    });
    expect(await decide({ median: { maxVariance: 0.2, over: "mean" } }, answers, SCORES)).toMatchObject([
      { action: "stop", agreed: true },
    ]);
    expect((await decide({ median: { variance: "sample" } }, answers, SCORES))[0].measures.variance).toBeCloseTo(
      1 / 3,
      12,
    );
  });

  test("centres are weighed, then graded", async () => {
    const [answers, weights] = [["2, -2", "2, 0", "-1, -1"], { logos: 3 }];
    expect((await decide({ median: { weights, grades } }, answers, SCORES))[0].verdict).toEqual({
      opinion: [2, -1],
      score: 1.25,
      grade: "A",
    });
    expect((await decide({ mean: { weights, grades } }, answers, SCORES))[0].verdict).toEqual({
      opinion: [1, -1],
      score: 0.5,
      grade: "B",
    });
  });

  test.each([
    [2, "A"],
    [1.2, "A"],
    [1.19, "B"],
    [0.4, "B"],
    [-0.4, "C"],
    [-1.2, "D"],
    [-2, "E"],
  ])("%d is graded %s", async (score, grade) => {
    expect((await decide({ median: { grades } }, [score, score], SCORES))[0].verdict.grade).toBe(grade);
  });

  test("a panel with a failed agent gets no grade", async () => {
    const decision = await asking({ median: { grades } }, "scores", [{ score: 5 }, { score: 5 }, "no"]);
    expect(decision).toEqual({ action: "continue" });
  });
});

describe("votes", () => {
  test("plurality plays every round, and counts only those named", async () => {
    const decisions = await decide("plurality", ["blue", "red", "blue"]);
    expect(decisions.map(({ verdict }) => verdict.label)).toEqual(["blue", "blue", "blue"]);
    expect((await decide({ plurality: { among: "panel-2" } }, ["blue", "red", "blue"]))[0].verdict.label).toBe("red");
    expect((await decide("plurality", [0.5, 0.25, 0.25], NUMBER))[0].verdict.score).toBe(0.25);
  });

  test("a tie goes by lot: the same in every round and order of choices, and either way over replicates", async () => {
    const reversed = { items: [{ ...CHOICE.items[0], choices: ["blue", "green", "red"] }] };
    const winners = new Set();
    for (let replicate = 0; replicate < 8; replicate++) {
      const both = [
        ...(await decide("plurality", ["red", "blue"], {}, replicate)),
        ...(await decide("plurality", ["blue", "red"], reversed, replicate)),
      ];
      expect(new Set(both.map(({ verdict }) => verdict.label)).size).toBe(1);
      expect(both[0].measures.tied).toBe(2);
      winners.add(both[0].verdict.label);
    }
    expect(winners).toEqual(new Set(["red", "blue"]));
  });

  test("a supermajority or unanimity stops when it carries, and otherwise gives no verdict", async () => {
    expect(await decide("supermajority", ["red", "red", "blue"])).toMatchObject([
      { action: "stop", verdict: { label: "red" } },
    ]);
    expect(await decide({ supermajority: { stopEarly: false } }, ["red", "red", "blue"])).toHaveLength(3);
    expect((await decide("unanimity", ["red", "red", "blue"]))[2]).toMatchObject({ agreed: false, verdict: undefined });
  });

  test("a failed agent casts no vote, and is no part of a unanimity", async () => {
    const replies = [{ answer: "blue" }, "no", "no"];
    expect((await asking("plurality", "multiple-choice", replies)).verdict.label).toBe("blue");
    expect((await asking("unanimity", "multiple-choice", replies)).verdict).toBeUndefined();
  });

  const ranked = (...percents) => ({
    ranking: ["red", "green", "blue"].map((label, index) => ({ label, percent: percents[index] })),
  });
  test.each([
    ["plurality", "red", 3],
    ["borda", "green", 7],
    ["approval", "green", 5],
    [{ approval: { threshold: 0.45 } }, "red", 3],
    ["cumulative", "green", 2.11],
    ["confidence-weighted", "red", 1.39],
  ])("%j on the same ballots elects %s", async (supervisor, label, points) => {
    const ballots = [ranked(45, 35, 20), ranked(45, 35, 20), ranked(49, 41, 10), ranked(1, 50, 49), ranked(1, 50, 49)];
    const { verdict, measures } = await asking(supervisor, "top-k", ballots);
    expect(measures.points).toBeCloseTo(points, 9);
    expect(verdict.label).toBe(label);
  });

  test("a stated confidence weighs a vote", async () => {
    const replies = [
      { answer: "red", confidence: 30 },
      { answer: "red", confidence: 40 },
      { answer: "blue", confidence: 95 },
    ];
    expect(
      (await asking("confidence-weighted", { "multiple-choice": { confidence: true } }, replies)).verdict.label,
    ).toBe("blue");
  });
});

test("convergence waits for still rounds in a row, and fixed-rounds for the last", async () => {
  const agents = { actor: { rule: { scripted: { answers: [0, 0, 1, 1, 1] } } } };
  const lastRound = async (supervisor) => (await play({ ...NUMBER, rounds: 9, agents, supervisor })).rounds.length - 1;
  expect(await lastRound("convergence")).toBe(1);
  expect(await lastRound({ convergence: { patience: 2 } })).toBe(4);
  expect(await lastRound("fixed-rounds")).toBe(9);
});

test.each([
  ["without a topology", { schedule: "random-pairs" }],
  ["one pair at a time on a ring", { schedule: { "random-pairs": { pairs: 1 } }, topology: "ring" }],
])("convergence does not stop because like-minded agents were paired: %s", async (_, changes) => {
  const agents = { panel: { count: 4, rule: { degroot: { alpha: 0.5, start: [0, 0, 1, 1] } } } };
  for (let replicate = 0; replicate < 12; replicate++) {
    const scenario = { ...NUMBER, rounds: 200, agents, supervisor: "convergence", ...changes };
    const { last, rounds } = await play(scenario, naming, { replicate });
    expect(Math.max(...last) - Math.min(...last)).toBeLessThan(0.01);
    expect(rounds.length).toBeLessThan(200);
  }
});

test("under a moderator, convergence waits until every agent has spoken", async () => {
  const schedule = { moderator: { model: "simulated", prompt: "chair {{round}}" } };
  const agents = { panel: prompted("a", "b", "c") };
  const scenario = { ...NUMBER, rounds: 9, agents, topology: "complete", schedule, supervisor: "convergence" };
  const { rounds, last } = await play(scenario, ({ agent, round }) =>
    agent === "chair"
      ? { next: "abc"[(round - 1) % 3] }
      : { explanation: "x", answer: Number(agent === "c" && round > 0) },
  );
  expect([rounds.length - 1, last]).toEqual([6, [0, 0, 1]]);
});

describe("judge", () => {
  const judge = { model: "simulated", prompt: "judge {{round}}" };

  test("it may end the debate, and a reply without its remarks is asked again", async () => {
    const scenario = {
      ...CHOICE,
      rounds: 5,
      ...panelOf(["red", "blue"]),
      supervisor: { judge: { ...judge, stopEarly: true } },
    };
    const { decisions, asked } = await play(scenario, ({ round, call }) => ({
      ...{ answer: "green", explanation: "Neither." },
      settled: call.request.messages.length > 2 ? round === 1 : undefined,
    }));
    expect(decisions).toMatchObject([
      { action: "continue" },
      { action: "stop", verdict: { label: "green", text: "Neither." } },
    ]);
    expect(asked).toHaveLength(4);
  });

  test("with the variance trigger it is asked once, and its scores are graded", async () => {
    const agents = { steady: { rule: { stubborn: { answer: 0 } } }, late: { rule: { scripted: { answers: [2, 0] } } } };
    const supervisor = { judge: { ...judge, maxVariance: 0.2, grades } };
    const { decisions, asked } = await play(
      { ...CHOICE, ...SCORES, rounds: 4, agents, topology: "isolated", supervisor },
      () => ({ logos: 2, ethos: 1 }),
    );
    expect(decisions).toMatchObject([
      { agreed: false },
      { agreed: true, action: "stop", verdict: { score: 1.5, grade: "A" } },
    ]);
    expect(asked).toHaveLength(1);
  });
});

test.each([
  [{ median: { weights: { logo: 2 } } }, SCORES, /Did you mean "logos"/],
  [{ median: { grades, cutoffs: [1, 0] } }, SCORES, /one fewer/],
  [{ median: { grades } }, CHOICE, /need a task that gives scores/],
  ["borda", SCORES, /task with labels/],
  ["confidence-weighted", CHOICE, /confidence: true/],
  ["plurality", { task: "text" }, /free text/],
])("%j is refused when the scenario loads", async (supervisor, task, message) => {
  await expect(load({ ...CHOICE, ...task, agents: { panel: prompted("a") }, supervisor })).rejects.toThrow(message);
});
