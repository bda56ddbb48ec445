import { expect, test } from "vitest";
import { isLargeAndComplete, sortByValue } from "./complete-graph.js";
import { averageWithinBound, moveTowardsNeighbours } from "./kernels/index.js";
import { Random } from "./random.js";
import { sparseRows } from "./sparse-rows.js";

const COUNT = 40;
const AGENTS = [...Array(COUNT).keys()];
const edges = {
  sources: AGENTS.flatMap((agent) => AGENTS.filter((other) => other !== agent)),
  targets: AGENTS.flatMap((agent) => Array(COUNT - 1).fill(agent)),
};
const graph = sparseRows(COUNT, edges);
const meanOf = (values) => values.reduce((total, value) => total + value) / values.length;

test("a graph with as many edges is not complete if one is a loop, a repeat or heavier", () => {
  const isComplete = (changes) => isLargeAndComplete(sparseRows(COUNT, { ...edges, ...changes }), COUNT);
  expect(isComplete({})).toBe(true);
  expect(isComplete({ sources: edges.sources.with(0, 0) })).toBe(false);
  expect(isComplete({ sources: edges.sources.with(0, 2) })).toBe(false);
  expect(isComplete({ weights: edges.sources.map((source) => 1 + Number(source === 3)) })).toBe(false);
});

test.each([5, 1000])("%i indices are sorted by their values", (count) => {
  const random = new Random(count);
  const values = new Float64Array(count).map(() => random.integer(50));
  const order = sortByValue(random.permutation(count), values);
  expect(Float64Array.from(order, (index) => values[index])).toEqual(values.toSorted());
});

test.each([
  ["continuous opinions", 0.1, (random) => random.uniform()],
  ["opinions that lie on the bound", 0.2, (random) => random.integer(11) / 10],
  ["a bound of 0", 0, (random) => random.integer(5)],
  ["a far outlier", 0.1, (random, agent) => (agent === 7 ? -1e15 : random.uniform())],
])("Hegselmann–Krause on a complete graph follows its definition, with %s", (name, epsilon, draw) => {
  const random = new Random(name);
  const members = AGENTS.slice(3);
  let previous = Float64Array.from(AGENTS, (agent) => draw(random, agent));
  for (let round = 0; round < 10; round++) {
    const next = previous.slice();
    averageWithinBound({ members, graph, dimensionCount: 1, previous, next }, epsilon);
    const expected = [...previous].map((own, agent) =>
      members.includes(agent) ? meanOf(previous.filter((other) => Math.abs(other - own) <= epsilon + 1e-13)) : own,
    );
    expect([...next]).toEqual(expected.map((value) => expect.closeTo(value, 12)));
    previous = next;
  }
});

test("DeGroot on a complete graph follows its definition in each dimension", () => {
  const random = new Random("vectors");
  const previous = new Float64Array(2 * COUNT).map(() => random.uniform());
  const next = previous.slice();
  moveTowardsNeighbours({ members: AGENTS.slice(1), graph, dimensionCount: 2, previous, next }, 0.3);
  const heard = (slot) => meanOf(previous.filter((_, other) => other !== slot && other % 2 === slot % 2));
  const expected = [...previous].map((own, slot) => (slot < 2 ? own : 0.7 * own + 0.3 * heard(slot)));
  expect([...next]).toEqual(expected.map((value) => expect.closeTo(value, 12)));
});
