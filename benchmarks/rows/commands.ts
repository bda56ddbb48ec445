import { rmSync } from "node:fs";
import { join } from "node:path";
import { byCpu, byWall, type Line, type Settings, typical } from "../harness/measure.js";
import { type Cost, delibera, node, workload } from "../harness/processes.js";
import { commandLineClient, timeRing } from "../harness/ring.js";
import { writeTrajectories } from "../harness/trajectory-file.js";

const STUDY = "demo-identity-bias";
const REPLICATES = 5;

type Options = Record<string, string | number>;
/** The command line or the library. Their commands and functions, and flags and options, have the same names. */
type Face = (command: string, source: string, options?: Options) => Promise<Cost>;

const commandLine: Face = (command, source, options = {}) =>
  delibera(command, source, ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]));

/** The seconds of each step of a study, as a whole process. */
async function timeSteps(
  face: Face,
  scale: number,
  { tries, scratch }: Settings,
  clock: (cost: Cost) => number = byWall,
): Promise<Map<string, number>> {
  const [out, exported, file] = ["study", "export", "rings.csv"].map((name) => join(scratch, name));
  const repeat = REPLICATES * scale;
  const anew = (folder: string, step: () => Promise<Cost>) => (): Promise<Cost> => {
    rmSync(folder, { recursive: true, force: true });
    return step();
  };
  writeTrajectories(file, { items: 10 * scale, agents: 3, steps: 5, classes: 10 });
  const steps = {
    plan: anew(out, () => face("plan", STUDY, { out, repeat })),
    run: anew(out, () => face("run", STUDY, { out, repeat })),
    "run again": () => face("run", STUDY, { out, repeat }),
    analyze: () => face("analyze", out),
    report: () => face("report", out),
    export: anew(exported, () => face("export", out, { out: exported })),
    "analyze a small file": () => face("analyze", file),
  };
  const seconds = new Map<string, number>();
  for (const [name, step] of Object.entries(steps)) seconds.set(name, clock(await typical(tries, step, clock)) / 1000);
  return seconds;
}

/** The simulated TRUST study, through the command line and through the library. */
export async function* commands(settings: Settings): AsyncIterable<Line> {
  const script = workload("library");
  const library: Face = (command, source, options = {}) => node(script, command, source, JSON.stringify(options));
  const viaLibrary = await timeSteps(library, 1, settings);
  for (const [work, ours] of await timeSteps(commandLine, 1, settings))
    yield { work, unit: "s", ours, peer: "through the library", theirs: viaLibrary.get(work) };
}

/** The same with ten times the replicates, and a file of ten times the items, in CPU time. */
export async function* tenfold(settings: Settings): AsyncIterable<Line> {
  const once = { ...settings, tries: 1 };
  const usual = await timeSteps(commandLine, 1, once, byCpu);
  for (const [step, ours] of await timeSteps(commandLine, 10, once, byCpu)) {
    const target = { atMost: 10 };
    yield {
      work: `${step}, tenfold, CPU`,
      unit: "s",
      ours,
      peer: "at the usual size",
      theirs: usual.get(step),
      target,
    };
  }
}

export async function* millionCalls({ scratch }: Settings): AsyncIterable<Line> {
  const { cpu, calls, megabytes } = await timeRing(commandLineClient, { runs: 55_556, inFlight: 64 }, scratch);
  yield { work: "A million calls, CPU per call", unit: "ms", ours: cpu / calls };
  yield { work: "A million calls, peak memory", unit: "MB", ours: megabytes, target: { atMost: 400 } };
}
