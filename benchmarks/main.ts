// Measures Delibera and its peers in one run. docs/performance.md has the method and the figures.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { wholeNumber } from "../packages/delibera/src/cli/flags.js";
import type { Benchmark, Line, Settings } from "./harness/measure.js";
import { LAST_RELEASE } from "./harness/release.js";
import { bootstrap } from "./rows/bootstrap.js";
import { calls } from "./rows/calls.js";
import { commands, millionCalls, tenfold } from "./rows/commands.js";
import { help } from "./rows/help.js";
import { fiftyAgents, largePlan, manyQuestions } from "./rows/large-studies.js";
import { latency } from "./rows/latency.js";
import { millionRows, shapes } from "./rows/million-rows.js";
import { population } from "./rows/population.js";
import { promptReuse } from "./rows/prompt-reuse.js";
import { report } from "./rows/report.js";
import { pairs, replicates } from "./rows/rule-studies.js";

const USUAL = {
  "prompt-reuse": promptReuse,
  calls,
  latency,
  "fifty-agents": fiftyAgents,
  "many-questions": manyQuestions,
  replicates,
  pairs,
  "million-rows": millionRows,
  bootstrap,
  population,
  help,
};
const ALL: Record<string, Benchmark> = {
  ...USUAL,
  commands,
  tenfold,
  shapes,
  report,
  "large-plan": largePlan,
  "million-calls": millionCalls,
};

const rounded = (value: number): string => String(Number(value.toPrecision(3)));

function cellsOf({ work, unit, ours, peer = "", theirs, target }: Line): string[] {
  const ratio = typeof theirs === "number" ? ours / theirs : undefined;
  const judged = peer ? ratio : ours;
  const cells = [
    work,
    `${rounded(ours)} ${unit}`,
    peer,
    typeof theirs === "number" ? `${rounded(theirs)} ${unit}` : theirs ? `not run: ${theirs}` : "",
    ratio === undefined ? "" : ratio.toFixed(2),
  ];
  if (!target || judged === undefined) return [...cells, ""];
  const [bound, isMet] =
    "atMost" in target
      ? [`≤ ${rounded(target.atMost)}`, judged <= target.atMost]
      : [`≥ ${rounded(target.atLeast)}`, judged >= target.atLeast];
  return [...cells, `${bound}: ${isMet ? "met" : "MISSED"}`];
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);
const load = (): string => `Load average over the last minute: ${loadavg()[0].toFixed(1)}.`;

const program = new Command("npm run bench --")
  .addArgument(new Argument("[rows...]", "what to measure").choices(Object.keys(ALL)).default(Object.keys(USUAL)))
  .option("--tries <n>", "how often to try each side; the median counts", wholeNumber(1), 3)
  .option("--release <commit|folder>", "the earlier version that some rows run too", LAST_RELEASE)
  .parse();

console.log(`${cpus().length} cores of ${cpus()[0].model.trim()}, Node ${process.versions.node}. ${load()}\n`);
const headings = ["Work", "Delibera", "Beside", "Its figure", "Ratio", "Target"];
printRow(headings);
printRow(headings.map(() => "---"));
const scratch = mkdtempSync(join(tmpdir(), "delibera-benchmarks-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
for (const name of program.processedArgs[0]) {
  for await (const line of ALL[name]({ ...program.opts<Omit<Settings, "scratch">>(), scratch }))
    printRow(cellsOf(line));
}
console.log(`\n${load()}`);
