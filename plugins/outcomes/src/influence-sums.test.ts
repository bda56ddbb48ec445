import { Random, sourcesOf, sparseRows } from "@delibera/stats";
import { expect, test } from "vitest";
import { Sums } from "./influence-sums.js";

const AGENTS = 60;
const ROWS = 4;
const oneHot = (label) => [0, 1, 2].map((at) => Number(at === label));

const ANSWERS = {
  numbers: ["number", (random) => [random.integer(4) / 3]],
  labels: ["choice", (random) => oneHot(random.integer(3))],
  "labels with a tie": ["choice", (random) => (random.integer(30) ? oneHot(random.integer(3)) : [0.5, 0.5, 0])],
  scores: ["scores", (random) => [random.integer(3), random.integer(3)]],
};

test.each(Object.entries(ANSWERS))("the sums over %s are those of the definition", (name, [kind, draw]) => {
  const random = new Random(name);
  const answers = () =>
    Array.from({ length: AGENTS }, () => draw(random)).map((one) =>
      random.integer(9) ? one : one.map(() => Number.NaN),
    );
  const [before, after] = [answers(), answers()];
  const pairs = [...Array(AGENTS * AGENTS).keys()].filter(() => random.integer(2));
  const graph = sparseRows(AGENTS, {
    sources: pairs.map((pair) => pair % AGENTS),
    targets: pairs.map((pair) => Math.floor(pair / AGENTS)),
  });
  const rowOf = Int32Array.from(before, () => random.integer(ROWS));
  const listeners = Int32Array.from(before.keys()).filter((agent) => agent % 5 > 0);

  const expected = Array(3 * ROWS).fill(0);
  for (const listener of listeners) {
    for (const sender of sourcesOf(graph, listener)) {
      const gaps = before[sender].map((value, at) => value - before[listener][at]);
      const counted = gaps.map((gap) => (kind === "choice" ? Math.max(gap, 0) : gap));
      const along = counted.reduce((total, gap, at) => total + gap * (after[listener][at] - before[listener][at]), 0);
      const squared = counted.reduce((total, gap) => total + gap * gap, 0);
      if (squared === 0 || Number.isNaN(along)) continue;
      for (const [at, value] of [along, squared, 1].entries()) expected[3 * rowOf[sender] + at] += value;
    }
  }

  const rounds = [before, after].map((round) => Float64Array.from(round.flat()));
  const run = { kind, dimensions: before[0].map(String), rounds, graphs: [graph], agentAttributes: {} };
  const sums = new Sums(run, listeners, rowOf, ROWS);
  sums.add(0);
  expect(graph.sources.length).toBeGreaterThan(1000);
  expect([...sums.values]).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});
