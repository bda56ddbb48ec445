/**
 * Reads a trajectory CSV of a million rows in a fresh process, and prints its CPU time and peak memory. Run it with
 * `npx tsx benchmarks/import.ts`.
 */
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Random } from "@delibera/stats";
import { readTrajectories } from "@delibera/study";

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

const [, script, file] = process.argv;
if (file) {
  const before = process.cpuUsage();
  readTrajectories(file);
  const { user, system } = process.cpuUsage(before);
  console.log(`${((user + system) / 1e6).toFixed(2)} s, ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
} else {
  const folder = mkdtempSync(join(tmpdir(), "delibera-"));
  try {
    for (const shape of SHAPES) {
      const path = join(folder, "trajectories.csv");
      write(path, shape);
      const result = execFileSync(process.execPath, [...process.execArgv, script, path], { encoding: "utf8" });
      console.log(`${shape.agents} agents, ${shape.rounds} rounds, ${shape.dimensions} dimensions: ${result.trim()}`);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
