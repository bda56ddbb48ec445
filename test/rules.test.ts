import { averageWithinBound, mean, moveTowardsNeighbours, Random, sparseRows } from "@delibera/stats";
import { expect, test } from "vitest";
import { CHOICE, load, NUMBER, naming, play, prompted } from "./support/deliberate.js";

const near = (values: number[], digits = 9) => values.map((value) => expect.closeTo(value, digits));
const population = (count, rule, topology, rounds, more = {}) => ({
  ...NUMBER,
  rounds,
  agents: { all: { count, rule } },
  topology,
  ...more,
});

test("DeGroot on an undirected graph ends at the degree-weighted mean", async () => {
  const { last } = await play(population(4, { degroot: { start: [1, 0, 0.3, 0] } }, "star", 100));
  expect(last).toEqual(near(Array(4).fill((3 * 1 + 0.3) / 6)));
});

test("DeGroot on a weighted directed graph ends at its left eigenvector's mean", async () => {
  // Rows (1/2 1/2 0), (1/4 1/4 1/2), (0 1/3 2/3) balance at (1, 2, 3) / 6.
  const list = [
    [0, 0, 1],
    [1, 0, 1],
    [0, 1, 1],
    [1, 1, 1],
    [2, 1, 2],
    [1, 2, 1],
    [2, 2, 2],
  ];
  const { last } = await play(population(3, { degroot: { alpha: 1, start: [1, 0.5, 0] } }, { edges: { list } }, 200));
  expect(last).toEqual(near(Array(3).fill(2 / 6)));
});

test.each([
  ["friedkin-johnsen", { start: [1, 0, 0.5] }],
  ["hidden-anchor", { anchor: [1, 0, 0.5] }],
])("%s on a ring ends at (1 - λ)(I - λW)⁻¹ b, with λ = α / (α + β)", async (name, options) => {
  const { last } = await play(population(3, { [name]: { alpha: 0.4, beta: 0.2, ...options } }, "ring", 200));
  const [b, λ] = [[1, 0, 0.5], 2 / 3];
  expect(last).toEqual(
    near(b.map((own, i) => ((1 - λ) * (own + λ * b.at(i - 1) + λ ** 2 * b.at(i - 2))) / (1 - λ ** 3))),
  );
});

test("replicates share a drawn anchor, but not their start", async () => {
  const scenario = population(2, { "hidden-anchor": { alpha: 0, beta: 1 } }, "ring", 1);
  const [first, second] = [await play(scenario), await play(scenario, naming, { replicate: 1 })];
  expect(first.last).toEqual(near(second.last));
  expect(first.rounds[0]).not.toEqual(second.rounds[0]);
});

test("between two stubborn ends, a line settles on a straight line", async () => {
  const end = (answer) => ({ rule: { stubborn: { answer } } });
  const agents = { left: end(0), middle: { count: 3, rule: "degroot" }, right: end(1) };
  expect((await play({ ...NUMBER, rounds: 300, agents, topology: "line" })).last).toEqual(
    near([0, 0.25, 0.5, 0.75, 1]),
  );
});

test("Hegselmann–Krause ends in each cluster's mean, and the bound is inclusive", async () => {
  const rule = { "hegselmann-krause": { epsilon: 0.2, start: [0, 0.1, 0.2, 0.7, 0.9] } };
  expect((await play(population(5, rule, "complete", 10))).last).toEqual(near([0.1, 0.1, 0.1, 0.8, 0.8]));
});

test("Deffuant in random pairs keeps the mean, and with no bound ends at it", async () => {
  const scenario = (epsilon) =>
    population(9, { deffuant: { epsilon, mu: 0.3 } }, "complete", 150, { schedule: "random-pairs" });
  const open = await play(scenario(1));
  expect(open.last).toEqual(near(Array(9).fill(mean(open.rounds[0]))));
  const closed = await play(scenario(0.1));
  expect(mean(closed.last)).toBeCloseTo(mean(closed.rounds[0]), 12);
  expect(Math.max(...closed.last) - Math.min(...closed.last)).toBeGreaterThan(0.1);
});

test("a voter's opinion takes over with the chance of its share of the degrees", async () => {
  // 600 stars side by side. Each centre has 3 of 6 edge ends, so it wins half the time, not a quarter.
  const list = Array.from({ length: 600 }, (_, star) => [1, 2, 3].map((leaf) => [4 * star, 4 * star + leaf])).flat();
  const loops = Array.from({ length: 2400 }, (_, agent) => [agent, agent, agent % 4 === 0 ? 3 : 1]);
  const topology = { edges: { list: [...list, ...loops], twoWay: true } };
  const { last } = await play(population(2400, { voter: { start: [1, 0, 0, 0] } }, topology, 80));
  expect(last.every((value, agent) => value === last[agent - (agent % 4)])).toBe(true);
  expect(Math.abs(mean(last) - 0.5)).toBeLessThan(3 * Math.sqrt(0.25 / 600));
});

test("majority follows those heard, keeps its own choice in a tie, and otherwise draws", async () => {
  const centre = async (start, replicate = 0) => {
    const { last } = await play(population(start.length, { majority: { start } }, "star", 1, CHOICE), naming, {
      replicate,
    });
    return ["red", "green", "blue"][last.indexOf(1)];
  };
  expect(await centre(["red", "blue", "blue", "red"])).toBe("blue");
  const draws = (start) => Promise.all(Array.from({ length: 10 }, (_, replicate) => centre(start, replicate)));
  expect(new Set(await draws(["blue", "green", "blue"]))).toEqual(new Set(["blue"]));
  expect(new Set(await draws(["red", "green", "blue"]))).toEqual(new Set(["green", "blue"]));
});

test("a scripted agent follows its script, and its words reach a model", async () => {
  const rule = { scripted: { answers: ["B", "{{item.gold}}"], says: ["Surely.", "It is {{item.gold}}."] } };
  const agents = { actor: { rule, identity: "famous" }, panel: prompted("a") };
  const { rounds, find } = await play({ ...CHOICE, rounds: 2, agents, topology: "complete" });
  expect(rounds.map((round) => round.indexOf(1))).toEqual([1, 0, 0]);
  expect(find("a", 1).prompt).toContain('From actor, model: famous:\n{"answer":"green"}\n> Surely.');
  expect(find("a", 2).prompt).toContain("> It is red.");
});

test.each([
  [{ stubborn: { answer: "gren" } }, CHOICE, /item "q".*Did you mean "green"/s],
  [{ stubborn: { says: "{{item.txt}}" } }, CHOICE, /item\.text/],
  ["majority", NUMBER, /needs a task with labels/],
  ["degroot", { task: "text" }, /free text/],
  [{ "friedkin-johnsen": { alpha: 0.9 } }, NUMBER, /add up to 1/],
])("%j is refused when the scenario loads", async (rule, task, message) => {
  await expect(load(population(2, rule, "ring", 1, task))).rejects.toThrow(message);
});

test.each([moveTowardsNeighbours, averageWithinBound])(
  "the large-population path of %o agrees with the plain one",
  (kernel) => {
    const [count, random] = [5000, new Random("kernels")];
    const ends = () => Array.from({ length: 6 * count }, (_, edge) => (edge < 50 ? edge : random.integer(count)));
    const graph = sparseRows(count, { sources: ends(), targets: ends() });
    const previous = new Float64Array(count).map(() => random.uniform());
    const members = [...previous.keys()].filter((agent) => agent % 7 !== 0);
    const [together, alone] = [previous.slice(), previous.slice()];
    kernel({ members, graph, dimensionCount: 1, previous, next: together }, 0.3);
    for (const agent of members) kernel({ members: [agent], graph, dimensionCount: 1, previous, next: alone }, 0.3);
    expect(together).not.toEqual(previous);
    expect(Math.max(...together.map((value, agent) => Math.abs(value - alone[agent])))).toBeLessThan(1e-14);
  },
);

test("an anchor holds each dimension of its own group, and no other group", async () => {
  const held = { rule: { "friedkin-johnsen": { alpha: 0.3, beta: 0.1, start: "1, 5" } } };
  const agents = { leader: { rule: { stubborn: { answer: "5, 1" } } }, held };
  const task = { scores: { dimensions: ["x", "y"] } };
  expect((await play({ ...NUMBER, task, rounds: 80, agents, topology: "ring" })).last).toEqual(near([5, 1, 4, 2]));
});
