// The short cuts that large rule-driven studies take, each against the plain way.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sourcesOf } from "@delibera/stats";
import { StudyStore } from "@delibera/study";
import { run } from "delibera";
import { expect, test } from "vitest";
import { delibera, scratch } from "./support/cli.js";
import { NUMBER, play } from "./support/deliberate.js";

const tableOf = ({ results }, wanted) => results.tables.find(({ name }) => name === wanted).rows;

function stored(folder, read) {
  const store = StudyStore.read(folder);
  try {
    return read(store);
  } finally {
    store.close();
  }
}

const rowsIn = (folder, table) => stored(folder, ({ database }) => database.prepare(`SELECT * FROM ${table}`).all());

test("random pairs are stored as their seeds, and give what version 0.1.0 gave", async () => {
  const agents = { p: { count: 1001, rule: "deffuant" } };
  const scenario = { items: ["q"], task: NUMBER.task, rounds: 3, agents, schedule: "random-pairs" };
  const out = scratch();
  const result = await run(scenario, { out, report: false });
  expect(rowsIn(out, "graphs")).toEqual([]);
  expect(tableOf(result, "outcomes")[0].spread).toBeCloseTo(0.28755271948352845, 14);
  expect(tableOf(result, "influence")).toMatchObject([
    { influence: expect.closeTo(0.014932950878049429, 14), disagreements: 2998 },
  ]);
});

test.each([
  ["random pairs", { schedule: { "random-pairs": { pairs: 400 } } }],
  ["pairs of neighbours", { schedule: "random-pairs", topology: "ring" }],
  ["even weights", { topology: { "erdos-renyi": { degree: 3, redraw: "round" } } }],
  [
    "uneven weights",
    { topology: { edges: { list: Array.from({ length: 1000 }, (_, source) => [source, 0, source + 1]) } } },
  ],
])("a large graph of %s is read back as it was played, and replays alike", async (_, network) => {
  const scenario = { ...NUMBER, rounds: 2, agents: { p: { count: 1000, rule: "degroot" } }, ...network };
  const out = scratch();
  await run(scenario, { out, report: false });
  const { graphs } = await play(scenario);
  const loaded = stored(out, ({ runs }) => runs.load({ condition: "default", item: "q", replicate: 0 }).graphs);
  expect(graphs[0].sources.length).toBeGreaterThan(0);
  expect(loaded).toEqual(graphs);
  await run({ ...scenario, reasks: 0 }, { out, report: false });
});

test("influence on a complete graph is the slope over its edges, also among some agents", async () => {
  const agents = {
    moving: { count: 20, rule: "hegselmann-krause" },
    fixed: { count: 2, rule: { stubborn: { answer: 0.1 } } },
  };
  const scenario = { ...NUMBER, rounds: 8, agents, topology: "complete", analyze: [{ outcomes: { among: "moving" } }] };
  const rows = tableOf(await run(scenario, { out: scratch(), report: false }), "influence");
  const { rounds, graphs } = await play(scenario);
  const sums = Array.from({ length: 22 }, () => ({ along: 0, squared: 0, disagreements: 0 }));
  for (const [round, graph] of graphs.entries()) {
    for (let listener = 0; listener < 20; listener++) {
      for (const sender of sourcesOf(graph, listener)) {
        const gap = rounds[round][sender] - rounds[round][listener];
        sums[sender].along += gap * (rounds[round + 1][listener] - rounds[round][listener]);
        sums[sender].squared += gap * gap;
        sums[sender].disagreements += Number(Math.abs(gap) > 1e-9);
      }
    }
  }
  expect(rows).toMatchObject(
    sums.map(({ along, squared, disagreements }) => ({
      influence: expect.closeTo(along / squared, 12),
      disagreements,
    })),
  );
});

/** The main thread waits in each deliberation, so that workers start and take some. */
const SLOW_RULE = `
import { appendFileSync } from "node:fs";
import { threadId } from "node:worker_threads";
import { defineRule, moveTowardsNeighbours } from "delibera";
export default defineRule({
  name: "slow",
  create: () => ({
    begin() {
      appendFileSync("threads.txt", threadId + "\\n");
      if (threadId === 0 && process.env.WAIT) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120);
      return { step: (step) => moveTowardsNeighbours(step, 0.3) };
    },
  }),
});`;

test("a study is stored alike on one thread and on two", async () => {
  const network = {
    fixed: { topology: "ring" },
    drawn: { topology: { "erdos-renyi": { degree: 3, redraw: "round" } } },
    pairs: { schedule: "random-pairs" },
  };
  const agents = { p: { count: 1000, rule: "slow" } };
  const scenario = { ...NUMBER, plugins: ["slow.ts"], rounds: 3, agents, factors: { network }, analyze: [] };
  const [one, two] = await Promise.all(
    ["1", "2"].map(async (threads) => {
      const cwd = scratch({ "slow.ts": SLOW_RULE, "study.yaml": JSON.stringify(scenario) });
      const args = ["run", "study.yaml", "--out", "out", "--no-report", "--seed", "7", "--repeat", "5"];
      const env = threads === "2" ? { WAIT: "1" } : {};
      const { code, stderr } = await delibera([...args, "--threads", threads], { cwd, env });
      expect({ code, stderr }).toEqual({ code: 0, stderr: expect.not.stringContaining("one thread") });
      const used = new Set(readFileSync(join(cwd, "threads.txt"), "utf8").match(/\d+/g)).size;
      return {
        used,
        tables: JSON.stringify(["runs", "series", "graphs"].map((table) => rowsIn(join(cwd, "out"), table))),
      };
    }),
  );
  expect([one.used, two.used]).toEqual([1, 2]);
  expect(two.tables === one.tables).toBe(true);
});
