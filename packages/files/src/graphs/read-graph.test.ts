import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { InputError } from "@delibera/core";
import { afterAll, expect, test } from "vitest";
import { readGraph } from "./read-graph.js";

const folder = mkdtempSync(join(tmpdir(), "delibera-"));
afterAll(() => rmSync(folder, { recursive: true }));

function read(name, content) {
  writeFileSync(join(folder, name), content);
  return readGraph(join(folder, name));
}
const written = ({ edges }) =>
  edges.map(({ source, target, weight }) => `${source}>${target}${weight === 1 ? "" : `:${weight}`}`).join(" ");
const graphml = (edges, type = "undirected") =>
  `<?xml version='1.0'?>\n<graphml><graph edgedefault="${type}"><node id="0"/><node id="1"/><node id="2"/>${edges}</graph></graphml>`;

test.each([
  ["SNAP", "g.txt", "# Directed graph\n# FromNodeId\tToNodeId\n0\t1\n1\t2\n", "0>1 1>2"],
  ["SNAP, undirected", "g.txt", "# Undirected graph: g\n0\t1\n1\t0\n1\t2\n", "0>1 1>0 1>2 2>1"],
  ["a loop and a repeat", "g.txt", "# Undirected\n2 2\n0 2\n0 2\n2 2\n", "2>2 0>2 2>0"],
  ["Gephi's types", "g.csv", "Source,Target,Type\nb,a,Undirected\na,c,Directed\n", "b>a a>b a>c"],
  ["a pair in two rounds", "g.csv", "source,target,round\na,b,0\na,b,1\n", "a>b a>b"],
  ["SNAP, gzipped", "g.txt.gz", gzipSync("# c\r\n0 1\r\n1 2\r\n"), "0>1 1>2"],
  ["a header of another kind", "g.csv", "node_1,node_2\n0,1\n1,2\n", "0>1 1>2"],
  ["a gzipped table", "g.csv.gz", gzipSync("speaker,listener\na,b\n"), "a>b"],
  ["no header", "g.csv", "0,1,2.5\n1,2,1\n", "0>1:2.5 1>2"],
  ["a header and spaces", "g.txt", "\uFEFFsource target weight\r\na  b 2 # strong\r\n\r\nb c 1\r\n", "a>b:2 b>c"],
  ["R's quotes", "g.txt", '"from" "to"\n"Ann Lee" "Bo"\n', "Ann Lee>Bo"],
  ["NumPy's savetxt", "g.txt", "0.000e+00 1.200e+01 5.000e-01\n", "0>12:0.5"],
  ["KONECT", "out.g", "% sym posweighted\n% 1 2 2\n1 2 3\n", "1>2:3 2>1:3"],
  ["Matrix Market", "g.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "2>1 1>2"],
  ["write_edgelist", "g.edgelist", "a b {'weight': 4, 'x': 'y z'}\nb c {}\n", "a>b:4 b>c"],
  ["names with spaces", "g.txt", "Ann Lee\tBo Chen\n", "Ann Lee>Bo Chen"],
  [
    "node-link",
    "g.json",
    '{"directed":true,"nodes":[{"id":"a"},{"id":"b"}],"edges":[{"source":"b","target":"a","weight":2}]}',
    "b>a:2",
  ],
  [
    "node-link by position",
    "g.json",
    '{"directed":false,"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":0,"target":1}]}',
    "a>b b>a",
  ],
  [
    "node-link with tuples",
    "g.json",
    '{"nodes":[{"id":[0,0]},{"id":[0,1]}],"links":[{"source":[0,0],"target":[0,1]}]}',
    "(0, 0)>(0, 1)",
  ],
  ["JSON records", "g.json", '[{"source":"a","target":"b"}]', "a>b"],
  [
    "a multigraph",
    "g.xml",
    graphml('<edge source="0" target="1" id="0"/><edge source="1" target="2" id="0"/>', "directed"),
    "0>1 1>2",
  ],
])("%s", async (_, name, content, edges) => {
  expect(written(await read(name, content))).toBe(edges);
});

test("a matrix has its nodes in order, with those that have no edge", async () => {
  const { nodes } = await read("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 1\n3 1\n");
  expect([...nodes.keys()]).toEqual(["1", "2", "3"]);
});

test("a list that does not show its direction says how it was read", async () => {
  expect((await read("g.txt", "0 1\n1 2\n")).directionNote).toContain("one way");
  expect((await read("g.txt", "0 0\n0 1\n")).directionNote).toContain("one way");
  expect((await read("g.txt", "0 1\n1 0\n1 2\n")).directionNote).toBeUndefined();
});

test.each([
  ["0 1 1082040961\n1 2 1082155839\n", /g.txt:1: the third column seems to hold times/],
  ["# FromNodeId ToNodeId Sign\n0 1 1\n", /the third column is "Sign"/],
  ["# target source\n0 1\n", /target before the source/],
  ["listener speaker\n0 1\n", /target before the source/],
  ["0 1 2\n1 2\n", /g.txt:2: this line has 2 cells, and line 1 has 3/],
  ["0 1\n2\n", /g.txt:2: this line is no edge/],
  ["0 1 2\n0 1 3\n", /g.txt:2: line 1 gives .* another weight/],
  ["# Undirected\n0 1 2\n1 0 3\n", /g.txt:3: line 2 gives the edge from 1 to 0 another weight/],
  ["0 1 -1\n", /not a number of 0 or more/],
  ["0 1 1\n1 0 1\n1 1 0\n", /adjacency matrix/],
  ["0.2 0.5 0.3\n0.1 0.8 0.1\n0.3 0.3 0.4\n", /adjacency matrix/],
  ["% bip unweighted\n1 1\n", /bipartite/],
  ["%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", /the 1 entries that follow/],
  ["%%MatrixMarket matrix coordinate pattern general\n999999999 999999999 1\n1 2\n", /the limit is/],
  ["%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n0 1\n", /g.txt:4: this entry lies outside/],
  ["# nothing\n", /holds no edges/],
  ['{"nodes":[{"id":0}],"links":[{"source":0,"target":1}]}', /"1", which is not among the nodes/],
  ['{"nodes":[{"id":0}],"links":[{"source":0,', /cannot be read as node-link JSON/],
  [graphml('<edge source="0" target="1" directed="false"/>', "directed"), /undirected edges in a directed graph/],
])("%j is refused", async (content, message) => {
  const error = await read("g.txt", content).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("GraphML that would exhaust the memory is refused", async () => {
  await expect(read("g.graphml", graphml(" ".repeat(75e6)))).rejects.toThrow("Save it as an edge list");
});
