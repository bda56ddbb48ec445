/**
 * 100,000 rule-driven agents of mean degree 10, through the engine, beside NumPy and SciPy. Times are CPU time, and
 * both sides keep every round. Each try is a process of its own.
 * Run it with `npm run build && npx tsx benchmarks/population.ts`.
 */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "@delibera/stats";
import type * as Delibera from "delibera";

const AGENTS = 100_000;
const DEGREE = 10;
const ROUNDS = 100;
/** The graph is built in round 1, and the next few rounds warm the compiler. */
const WARM_ROUNDS = 5;
const TRIES = 5;

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function timeOurs(rule: string): Promise<{ rate: number; before: number; after: number }> {
  // The built package is what users run.
  const { run, StudyEvents }: typeof Delibera = await import(new URL("../dist/index.js", import.meta.url).href);
  const out = mkdtempSync(join(tmpdir(), "delibera-"));
  const events = new StudyEvents();
  const endOf: number[] = [];
  events.on("round.completed", () => endOf.push(cpuSeconds()));
  const scenario = {
    items: [{ text: "Where do you stand?" }],
    rounds: WARM_ROUNDS + ROUNDS,
    task: { number: { min: 0, max: 1 } },
    agents: { public: { count: AGENTS, rule } },
    topology: { "erdos-renyi": { degree: DEGREE } },
  };
  const start = cpuSeconds();
  await run(scenario, { out, events, report: false });
  const [warm, last, end] = [endOf[WARM_ROUNDS], endOf[WARM_ROUNDS + ROUNDS], cpuSeconds()];
  rmSync(out, { recursive: true });
  return { rate: (AGENTS * DEGREE * ROUNDS) / (last - warm), before: warm - start, after: end - last };
}

function timePeer(rule: string): number {
  const parameters = [join(import.meta.dirname, "peers/population.py"), rule, AGENTS, DEGREE, ROUNDS].map(String);
  return Number(execFileSync("python3", parameters, { env: { ...process.env, OPENBLAS_NUM_THREADS: "1" } }));
}

function timeOursApart(rule: string): Record<string, number> {
  return JSON.parse(String(execFileSync(process.execPath, [...process.execArgv, import.meta.filename, rule])));
}

function compare(): void {
  const rows: object[] = [];
  for (const rule of ["hegselmann-krause", "degroot", "friedkin-johnsen"]) {
    const tries: Record<string, number>[] = [];
    for (let attempt = 0; attempt < TRIES; attempt++) tries.push({ ...timeOursApart(rule), peer: timePeer(rule) });
    const typical = (name: string): number => median(tries.map((one) => one[name])) as number;
    rows.push({
      rule,
      "M edges/s": Math.round(typical("rate") / 1e6),
      "peer's": Math.round(typical("peer") / 1e6),
      ratio: Number((typical("rate") / typical("peer")).toFixed(2)),
      "loading and graph, s": Number(typical("before").toFixed(2)),
      "storing and analysis, s": Number(typical("after").toFixed(2)),
    });
  }
  console.table(rows);
}

if (process.argv[2]) console.log(JSON.stringify(await timeOurs(process.argv[2])));
else compare();
