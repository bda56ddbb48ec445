import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { byCpu, type Line, type Settings, typical } from "../harness/measure.js";
import { type Cost, delibera, deliberaOf, ROOT } from "../harness/processes.js";
import { besideRelease } from "../harness/release.js";

/** Multiple-choice sums, no two alike. */
function writeQuestions(count: number, scratch: string): string {
  const rows = Array.from({ length: count }, (_, at) => {
    const [held, added] = [17 + at, 3 + (at % 89)];
    const gold = held + 2 * added;
    const choices = [0, 1, 2, 3].map((choice) => gold + choice - (at % 4)).join("|");
    return `q${at},A depot holds ${held} crates and gets ${added} on each of two days. How many has it then?,${choices},${gold}`;
  });
  const file = join(scratch, `questions-${count}.csv`);
  writeFileSync(file, ["id,text,choices,gold", ...rows, ""].join("\n"));
  return file;
}

/** `run` with its analysis and report, by simulated agents on a complete graph. */
function studyOf(questions: number, agents: number, rest: object, { tries, scratch }: Settings) {
  const file = join(scratch, "large-study.yaml");
  const panel = { count: agents, model: "simulated" };
  const items = writeQuestions(questions, scratch);
  writeFileSync(
    file,
    JSON.stringify({ items, task: "multiple-choice", agents: { panel }, topology: "complete", ...rest }),
  );
  const once = async (root: string): Promise<Cost> => {
    const out = mkdtempSync(join(scratch, "large-study-"));
    return deliberaOf(root)("run", file, "--out", out).finally(() => rmSync(out, { recursive: true }));
  };
  return (root: string): Promise<Cost> => typical(tries, () => once(root), byCpu);
}

async function* lines(
  work: string,
  run: (root: string) => Promise<Cost>,
  targets: { speedUp: number; megabytes?: number },
  settings: Settings,
): AsyncIterable<Line> {
  const ours = await run(ROOT);
  let earlier: Cost | undefined;
  const beside = (figure: (cost: Cost) => number): ReturnType<typeof besideRelease> =>
    besideRelease(settings, async (root) => {
      earlier ??= await run(root);
      return figure(earlier);
    });
  for (const [clock, name] of [
    ["wall", "wall time"],
    ["cpu", "CPU time"],
  ] as const) {
    const theirs = await beside((cost) => cost[clock] / 1000);
    const target = clock === "wall" ? { atMost: 1 / targets.speedUp } : undefined;
    yield { work: `${work}, ${name}`, unit: "s", ours: ours[clock] / 1000, ...theirs, target };
  }
  const memory = { work: `${work}, peak memory`, unit: "MB", ours: ours.megabytes };
  yield { ...memory, ...(await beside(({ megabytes }) => megabytes)) };
  if (targets.megabytes) yield { ...memory, target: { atMost: targets.megabytes } };
}

export function fiftyAgents(settings: Settings): AsyncIterable<Line> {
  const run = studyOf(5, 50, { rounds: 10, memory: "all", anonymize: { peer: "redact" } }, settings);
  return lines("50 agents who remember all", run, { speedUp: 5 }, settings);
}

export function manyQuestions(settings: Settings): AsyncIterable<Line> {
  const run = studyOf(14_000, 3, { rounds: 3 }, settings);
  return lines("14,000 questions", run, { speedUp: 3, megabytes: 300 }, settings);
}

export async function* largePlan({ tries, scratch }: Settings): AsyncIterable<Line> {
  const flags = ["--items", writeQuestions(100_000, scratch), "--out", join(scratch, "planned")];
  const { wall } = await typical(tries, () => delibera("plan", "debate-vote", ...flags), byCpu);
  yield { work: "`plan debate-vote` on 100,000 items", unit: "s", ours: wall / 1000 };
}
