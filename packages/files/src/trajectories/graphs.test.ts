import { describe, expect, test } from "vitest";
import { csv, hearing, only, runsOf } from "../../../../test/support/trajectory-files.js";

describe("graphs", () => {
  const THREE = "agent,r1,r2,r3 / a,1,1,1 / b,1,1,1 / c,1,1,1";

  test("neighbours and weights may change by round", async () => {
    const rows =
      "round,agent,value,neighbours,weights / 0,a,1,c|b,3|1 / 0,b,1,, / 0,c,1,, / 1,a,1,b, / 1,b,1,\"['a', 'c']\", / 2,a,1,c,";
    expect(hearing(await only(rows, {}))).toEqual(["a<b:0.25 a<c:0.75", "a<b:1 b<a:0.5 b<c:0.5"]);
    expect(hearing(await only(rows, { heard: "before" }))).toEqual(["a<b:1 b<a:0.5 b<c:0.5", "a<c:1 b<a:0.5 b<c:0.5"]);
  });

  test("a longer series keeps its neighbours where no answer names the right label", async () => {
    const rowsOf = (item, gold, series, rounds) =>
      rounds.flatMap((round) => [
        `${item},${series},${round},a,x,b,${gold}`,
        `${item},${series},${round},b,y,a,${gold}`,
      ]);
    const rows = [
      ["p", "x"],
      ["q", "z"],
    ].flatMap(([item, gold]) => [...rowsOf(item, gold, "spoken", [0]), ...rowsOf(item, gold, "belief", [0, 1])]);
    const [, run] = await runsOf(csv(["item,series,round,agent,value,neighbours,gold", ...rows].join(" / ")));
    expect(hearing({ ...run, ...run.series.belief })).toEqual(["a<b:1 b<a:1"]);
  });

  test("an edge list has weights, and rounds as the file numbers them", async () => {
    const topology = csv("from,to,weight,round / a,b,1, / c,b,3,1 / b,a,1,2", "edges.csv");
    expect(hearing(await only(THREE, { topology }))).toEqual(["b<a:0.25 b<c:0.75", "a<b:1 b<a:1"]);
  });

  test("an edge list may be undirected, and differ by condition", async () => {
    const topology = csv("condition,source,target / x,a,b / y,a,c", "edges.csv");
    const path = csv("condition,agent,r0,r1 / x,a,1,1 / x,b,1,1 / y,a,1,1 / y,c,1,1");
    expect((await runsOf(path, { topology, undirected: true })).map(hearing)).toEqual([
      ["a<b:1 b<a:1"],
      ["a<c:1 c<a:1"],
    ]);
  });

  test("one edge list serves groups of different agents, and brings in an agent that is heard but has no row", async () => {
    const topology = csv("source,target,weight,round / a,b,1, / c,d,1, / e,d,3,0 / d,e,1, / a,e,1,", "edges.csv");
    const path = csv("item,agent,r0,r1 / x,a,1,1 / x,b,1,1 / y,c,1,1 / y,d,1,1 / z,e,1,1");
    expect((await runsOf(path, { topology })).map(hearing)).toEqual([
      ["b<a:1"],
      ["d<c:0.25 d<e:0.75 e<d:1"],
      ["d<e:1 e<a:0.5 e<d:0.5"],
    ]);
  });

  test.each([
    ["source,target / a,d", /edges.csv:2: "d" is no agent/],
    ["source,target / a,b / b,c / a,b", /edges.csv:4: .* line 2 too/],
    ["source,target,weight / a,b,-1", /edges.csv:2: .* 0 or more/],
    ["source,target,round / a,b,1", /no edge for round 2/],
    ["a,b / b,c", /needs a header/],
  ])("the edge list %s is refused", async (edges, message) => {
    await expect(only(THREE, { topology: csv(edges, "edges.csv") })).rejects.toThrow(message);
  });
});
