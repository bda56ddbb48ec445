import { join } from "node:path";
import { mean, weightsOf } from "@delibera/stats";
import { expect, test } from "vitest";
import { loadScenario } from "../packages/delibera/src/api/load.js";
import { scratch } from "./support/cli.js";
import { load, NUMBER, naming, play, rowsOf } from "./support/deliberate.js";

const scenario = (topology, agents, rounds = 1) => ({
  ...NUMBER,
  rounds,
  topology,
  agents: { all: { ...(Array.isArray(agents) ? { ids: agents } : { count: agents }), rule: "stubborn" } },
});
const heard = async (topology, agents) => rowsOf((await play(scenario(topology, agents))).graphs[0]);
const written = (rows) => rows.map((row) => row.join("") || "-").join(" ");
const saved = (name, text) => ({ file: { path: join(scratch({ [name]: text }), name) } });

function expectSimpleAndTwoWay(rows: number[][]) {
  const isFine = (row, agent) =>
    new Set([...row, agent]).size === row.length + 1 && row.every((other) => rows[other].includes(agent));
  expect(rows.every(isFine)).toBe(true);
}

test.each([
  ["complete", 3, "12 02 01"],
  ["triad", 3, "12 02 01"],
  ["isolated", 3, "- - -"],
  ["ring", 4, "3 0 1 2"],
  ["two-way-ring", 4, "13 02 13 02"],
  ["two-way-ring", 2, "1 0"],
  ["line", 3, "1 02 1"],
  [{ line: { twoWay: false } }, 3, "- 0 1"],
  ["star", 4, "123 0 0 0"],
  [{ star: { centre: "all-3", direction: "out" } }, 3, "2 2 -"],
  ["tree", 5, "12 034 0 1 1"],
  [{ tree: { branching: 3, direction: "in" } }, 5, "123 4 - - -"],
  ["grid", 5, "13 024 1 04 13"],
  [{ grid: { wrap: true } }, 9, "1236 0247 0158 0456 1357 2348 0378 1468 2567"],
  [{ grid: { wrap: true } }, 4, "12 03 03 12"],
  [{ "erdos-renyi": { p: 1 } }, 4, "123 023 013 012"],
  [{ "erdos-renyi": { p: 1, twoWay: false } }, 3, "12 02 01"],
  [{ "erdos-renyi": { p: 0 } }, 2, "- -"],
  [{ "stochastic-blocks": { within: 1, between: 0 } }, 4, "1 0 3 2"],
  [{ "stochastic-blocks": { within: 0, between: 1 } }, 4, "23 23 01 01"],
  [{ "watts-strogatz": { degree: 2, rewire: 0 } }, 4, "13 02 13 02"],
  [{ "watts-strogatz": { degree: 4, rewire: 1 } }, 5, "1234 0234 0134 0124 0123"],
])("%j on %i agents", async (topology, count, expected) => {
  expect(written(await heard(topology, count))).toBe(expected);
});

test("Erdős–Rényi has the degree asked for, early and late in the order", async () => {
  const rows = await heard({ "erdos-renyi": { degree: 10 } }, 4000);
  expectSimpleAndTwoWay(rows);
  for (const half of [rows.slice(0, 2000), rows.slice(2000)])
    expect(Math.abs(mean(half.map(({ length }) => length)) - 10)).toBeLessThan(0.3);
});

test("Watts–Strogatz keeps the number of edges and moves the share asked for", async () => {
  const rows = await heard({ "watts-strogatz": { degree: 6, rewire: 0.2 } }, 2000);
  expectSimpleAndTwoWay(rows);
  const isFar = rows.flatMap((row, agent) => row.map((other) => Number((other - agent + 2003) % 2000 > 6)));
  expect(isFar).toHaveLength(12000);
  expect(Math.abs(mean(isFar) - 0.2)).toBeLessThan(0.02);
});

test("Barabási–Albert leaves the share 2 / (m + 2) of agents at the least degree", async () => {
  const rows = await heard({ "barabasi-albert": { links: 3 } }, 4000);
  expectSimpleAndTwoWay(rows);
  expect(rows.flat()).toHaveLength(2 * 3 * (4000 - 3));
  expect(Math.abs(mean(rows.map(({ length }) => Number(length === 3))) - 0.4)).toBeLessThan(0.025);
});

test.each([
  ["karate-club", 34, 78],
  ["florentine-families", 15, 20],
  ["krackhardt-kite", 10, 18],
])("%s", async (network, count, edges) => {
  expect((await heard({ classic: { network } }, count)).flat()).toHaveLength(2 * edges);
});

const GRAPHML = `<graphml><key id="w" for="edge" attr.name="weight" attr.type="double"/><graph edgedefault="directed">
<node id="n0"/><node id="n1"/><node id="n2"/><edge source="n0" target="n2"><data key="w">3</data></edge>
<edge source="n1" target="n2"/></graph></graphml>`;
const GEXF = `<gexf version="1.2"><graph defaultedgetype="directed"><nodes><node id="0" label="c"/><node id="1" label="b"/>
<node id="2" label="a"/></nodes><edges><edge id="0" source="2" target="0" weight="3"/><edge id="1" source="1" target="0"/>
</edges></graph></gexf>`;

test.each([
  ["g.graphml", GRAPHML],
  ["g.gexf", GEXF],
  ["g.csv", "source,target,weight\na,c,3\nb,c,1\nc,a,0\n"],
  ["g.csv", "From;To;Weight\r\n1;3;1,5\r\n\r\n2;3;0,5\r\n"],
])("%s gives directions and weights", async (name, text) => {
  const { graphs } = await play(scenario(saved(name, text), ["a", "b", "c"]));
  expect(written(rowsOf(graphs[0]))).toBe("- - 01");
  expect([...weightsOf(graphs[0], 2)]).toEqual([0.75, 0.25]);
});

test("graphs by round repeat in turn", async () => {
  const listed = { edges: { byRound: [[[0, 1]], [[2, 0]]] } };
  const path = ["a,b", "c,a"].map((edge) => saved("g.csv", `source,target\n${edge}\n`).file.path);
  for (const topology of [listed, { file: { path } }]) {
    const { graphs } = await play(scenario(topology, ["a", "b", "c"], 3));
    expect(graphs.map((graph) => written(rowsOf(graph)))).toEqual(["- 0 -", "2 - -", "- 0 -"]);
  }
});

test("conditions that share a file have their own directions and their own order of agents", async () => {
  const { file } = saved("g.txt", "a b\nb c\n");
  const { experiment } = await loadScenario(
    {
      ...scenario({ file }, ["a", "b", "c"]),
      factors: {
        arm: { oneWay: {}, twoWay: { "topology.file.twoWay": true }, turned: { "agents.all.ids": ["c", "a", "b"] } },
      },
    },
    {},
  );
  const edges = experiment.conditions.map(({ protocol }) => {
    const { sources, targets } = protocol.channels.find(({ name }) => name === "peer").topology.graph({ round: 1 });
    return Array.from(sources, (source, edge) => `${source}${targets[edge]}`).join(" ");
  });
  expect(edges).toEqual(["01 12", "01 10 12 21", "12 20"]);
});

test("by-opinion follows the last round's opinions", async () => {
  const agents = {
    mover: { rule: { scripted: { answers: [0.1, 0.9] } } },
    poles: { count: 2, rule: { stubborn: { answer: [0, 1] } } },
  };
  const moverHears = async (prefer) => {
    const { graphs } = await play(
      { ...NUMBER, rounds: 2, agents, topology: { "by-opinion": { degree: 1, prefer } } },
      naming,
    );
    return graphs.map((graph) => rowsOf(graph)[0]);
  };
  expect(await moverHears("similar")).toEqual([[1], [2]]);
  expect(await moverHears("different")).toEqual([[2], [1]]);
});

test.each([
  [() => "complete", 10000, /limit is 30,000,000/],
  [() => "triad", 4, /needs 3 agents/],
  [() => "erdos-renyi", 4, /either `p` or `degree`/],
  [() => "watts-strogatz", 4, /at most 3 others/],
  [() => ({ grid: { wrap: true } }), 5, /full rows/],
  [() => ({ star: { centre: "al" } }), 4, /Did you mean "all"/],
  [() => ({ edges: { list: [["all-1", "al-2"]] } }), 2, /Did you mean "all-2"/],
  [
    () => ({
      edges: {
        list: [
          [0, 1, 2],
          [1, 0, 3],
        ],
        twoWay: true,
      },
    }),
    2,
    /from 1 to 0 is listed twice/,
  ],
  [() => saved("g.graphml", GRAPHML), 4, /3 numbered nodes, and there are 4 agents/],
  [() => saved("g.graphml", GRAPHML.slice(0, -30)), 3, /not a whole graphml file/],
])("a wrong graph is refused when the scenario loads: %#", async (topology, count, message) => {
  await expect(load(scenario(topology(), count))).rejects.toThrow(message);
});

test.each([
  ["similar", 1],
  ["different", -1],
])("by-opinion picks the %s few of many", async (prefer, sign) => {
  const agents = { all: { count: 30, rule: "degroot" } };
  const { rounds, graphs } = await play({ ...NUMBER, agents, topology: { "by-opinion": { degree: 4, prefer } } });
  const [first] = rounds;
  const expected = Array.from(first, (own, agent) =>
    [...first.keys()]
      .filter((other) => other !== agent)
      .sort((a, b) => sign * (Math.abs(first[a] - own) - Math.abs(first[b] - own)))
      .slice(0, 4)
      .sort((a, b) => a - b),
  );
  expect(rowsOf(graphs[0])).toEqual(expected);
});
