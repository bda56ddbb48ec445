import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAPER_DESIGN, syntheticRuns } from "../benchmarks/calibration/hidden-anchors/synthetic.js";
import { WorkerPool } from "../packages/delibera/src/pool/worker-pool.js";
import { anchorOptions, hullOptions } from "../plugins/hidden-anchors/src/options.js";
import { delibera, ROOT, scratch } from "./support/cli.js";

const FILE = "item,round,agent,value\nq,0,a,1\nq,0,b,2\nq,1,a,1\nq,1,b,1.05\n";

/** An analyzer whose table holds a job's outputs for the inputs 0 to 11. */
const analyzerOf = (body, { options = "{ isLarge: true }", setUp = "" } = {}) => `
import { appendFileSync } from "node:fs";
import { threadId } from "node:worker_threads";
import { defineAnalyzer, defineJob, Random } from "delibera";
let state: number = 0;
const job = defineJob(import.meta.url, "job", (input: number, shared) => {
  appendFileSync("threads.txt", threadId + "\\n");
  ${body}
});
export default defineAnalyzer({
  name: "mine",
  create: () => ({
    needs: [],
    async analyze(data, pool) {
      ${setUp}
      const rows = [];
      for await (const output of pool.map(job, [...Array(12).keys()], ${options})) rows.push({ output });
      return { tables: [{ name: "mine", title: "Mine", rows }] };
    },
  }),
});`;

async function analyse(plugin, flags = ["--threads", "2"], env = {}) {
  const cwd = scratch({ "mine.ts": plugin, "file.csv": FILE, "threads.txt": "" });
  const args = ["analyze", "file.csv", "--topology", "ring", "--plugin", "mine.ts", "--analyzer", "mine", "--json"];
  const { code, stdout, stderr } = await delibera([...args, ...flags], { cwd, env });
  const threads = new Set(readFileSync(join(cwd, "threads.txt"), "utf8").match(/\d+/g));
  return { code, stderr, threads, outputs: code === 0 && JSON.parse(stdout).tables.mine.map(({ output }) => output) };
}

test("a job of a .ts plugin gives the same outputs, in order, on any number of threads", async () => {
  const options = "{ isLarge: true, shared: Float64Array.of(1, 2, 3).subarray(1) }";
  const plugin = analyzerOf("return input + new Random(input).uniform() / shared[1];", { options });
  const one = await analyse(plugin, [], { DELIBERA_THREADS: "1" });
  const three = await analyse(plugin, ["--threads", "3"], { DELIBERA_THREADS: "1" });
  expect(one.outputs.map(Math.floor)).toEqual([...Array(12).keys()]);
  expect(three).toMatchObject({ outputs: one.outputs, stderr: "" });
  expect([one.threads.size, three.threads.size]).toEqual([1, 3]);
});

test("a job starts a worker only once it has proved long", async () => {
  const quick = await analyse(analyzerOf("return input;", { options: "{}" }));
  expect([...quick.threads]).toEqual(["0"]);
  const pause = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, input < 4 ? 510 : 0); return input;";
  expect((await analyse(analyzerOf(pause, { options: "{}" }))).threads.size).toBe(2);
});

test("the first error in the inputs' order keeps its message, though a worker met it", async () => {
  const { code, stderr, threads } = await analyse(analyzerOf('if (input > 0) throw new RangeError("no " + input);'));
  expect(code).toBe(1);
  expect(stderr).toContain('The analyzer plugin "mine" failed: no 1\n');
  expect(threads.size).toBe(2);
});

test("a job that reads its module's state is refused", async () => {
  const { code, stderr } = await analyse(analyzerOf("return input + state;", { setUp: "state = 5;" }));
  expect(code).toBe(1);
  expect(stderr).toContain('The job "job" gave two results for one input');
});

test.each([
  ["a worker dies", "if (threadId > 0) process.exit(9);", "", "exited with code: 9"],
  ["the file is edited meanwhile", "", 'appendFileSync("mine.ts", "state = 5;");', "has changed since it was loaded"],
])("the main thread does the work if %s", async (_, body, setUp, warning) => {
  const { outputs, stderr } = await analyse(analyzerOf(`${body} return input + state;`, { setUp }));
  expect(outputs).toEqual([...Array(12).keys()]);
  expect(stderr).toContain(warning);
});

test("a wrong DELIBERA_THREADS is refused by name", async () => {
  const { code, stderr } = await analyse(analyzerOf(""), [], { DELIBERA_THREADS: "many" });
  expect(code).toBe(2);
  expect(stderr).toContain('DELIBERA_THREADS is "many"');
});

test("the example counts the pairs that end apart, without missing answers", async () => {
  const cwd = scratch({ "file.csv": `${FILE}q,0,c,3\nq,1,c,3\nq,0,d,4\nq,1,d,\n` });
  const flags = ["--topology", "ring", "--plugin", join(ROOT, "examples/plugins/spread.ts"), "--analyzer", "spread"];
  const { stdout } = await delibera(["analyze", "file.csv", ...flags, "--json"], { cwd });
  expect(JSON.parse(stdout).tables.spread).toMatchObject([{ apart: 2 / 3 }]);
});

test.each([
  ["analyze-hull-", "analyzeHull", hullOptions.parse({})],
  ["analyze-anchors-", "analyzeAnchors", anchorOptions.parse({ maxRows: 20 })],
])("%s… gives the same bits on workers, with gaps and with its rows cut short", async (prefix, name, options) => {
  // Only built code runs on workers.
  const chunk = readdirSync(join(ROOT, "dist")).find((file) => file.startsWith(prefix));
  const analyse = createRequire(import.meta.url)(join(ROOT, "dist", chunk))[name];
  const runs = syntheticRuns({ ...PAPER_DESIGN, truth: "anchor", gaps: 0.05, cut: true }, 12, 1);
  // Conditions share the room in figures, so empty ones make it run out.
  const conditions = [runs[0].condition, ...Array(40).keys()].map((name) => ({ name: String(name), levels: {} }));
  const data = {
    seed: 1,
    conditions,
    runs: (only) => runs.filter(({ condition }) => !only || condition === only.condition),
  };
  const workers = new WorkerPool(3);
  const sent = new Map();
  const pool = {
    async *map(job, inputs, { shared }) {
      const count = (change) => sent.set(job.name, (sent.get(job.name) ?? 0) + change);
      const counted = { ...job, run: (...given) => count(-1) && job.run(...given) };
      for await (const output of workers.map(counted, inputs, { shared, isLarge: true })) yield count(1) && output;
    },
  };
  const alone = await analyse(data, options);
  expect(JSON.stringify(alone)).toContain("Only the first");
  expect(await analyse(data, options, pool)).toEqual(alone);
  expect(Math.min(...sent.values())).toBeGreaterThan(0);
  expect(sent.size).toBeGreaterThan(0);
});
