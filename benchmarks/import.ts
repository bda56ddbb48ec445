/**
 * Runs the built `delibera analyze --analyzer ibc` on trajectory files of a million rows, and prints the CPU time and
 * peak memory of the whole process. Run it with `npm run build && npx tsx benchmarks/import.ts`.
 */
import { spawnSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "@delibera/stats";

const ROWS = 1_000_000;
const SHAPES = [
  { agents: 3, rounds: 6, dimensions: 42 },
  { agents: 3, rounds: 2, dimensions: 1 },
  { agents: 100_000, rounds: 10, dimensions: 1 },
];

function write(path: string, { agents, rounds, dimensions }: (typeof SHAPES)[number]): void {
  const random = new Random(0);
  const runSize = agents * rounds * dimensions;
  writeFileSync(path, "condition,item,replicate,round,agent,dimension,value,neighbours\n");
  let lines: string[] = [];
  for (let row = 0; row < Math.ceil(ROWS / runSize) * runSize; row++) {
    const run = Math.floor(row / runSize);
    const round = Math.floor(row / dimensions / agents) % rounds;
    const agent = Math.floor(row / dimensions) % agents;
    const value = (random.uint32() / 2 ** 32).toFixed(8);
    const place = `ring,q${Math.floor(run / 3)},${run % 3},${round},a${agent},c${row % dimensions}`;
    if (lines.push(`${place},${value},a${(agent + 1) % agents}\n`) < 10_000) continue;
    appendFileSync(path, lines.join(""));
    lines = [];
  }
  appendFileSync(path, lines.join(""));
}

const BIN = join(import.meta.dirname, "../bin/delibera.js");
const REPORT_USAGE =
  'data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())))';

const folder = mkdtempSync(join(tmpdir(), "delibera-"));
try {
  for (const shape of SHAPES) {
    const path = join(folder, "trajectories.csv");
    write(path, shape);
    const args = ["--import", REPORT_USAGE, BIN, "analyze", path, "--analyzer", "ibc"];
    const { status, stderr } = spawnSync(process.execPath, args, {
      encoding: "utf8",
      stdio: ["ignore", "ignore", "pipe"],
    });
    if (status !== 0) throw new Error(stderr);
    const usage: NodeJS.ResourceUsage = JSON.parse(stderr);
    const cost = `${((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1)} s, ${Math.round(usage.maxRSS / 1024)} MB`;
    console.log(`${shape.agents} agents, ${shape.rounds} rounds, ${shape.dimensions} dimensions: ${cost}`);
  }
} finally {
  rmSync(folder, { recursive: true });
}
