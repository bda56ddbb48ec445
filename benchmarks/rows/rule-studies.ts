// Whole commands on studies that rules alone play.
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { byWall, type Line, type Settings, typical } from "../harness/measure.js";
import { type Cost, deliberaOf, lacksPython, PEERS, python, ROOT } from "../harness/processes.js";
import { besideRelease } from "../harness/release.js";

interface Study {
  replicates: number;
  agents: number;
  rounds: number;
  /** The rule and who hears whom. */
  rule: string;
  network: object;
}

interface Finished extends Cost {
  storedMegabytes: number;
  /** The standard deviation of the last opinions. */
  spread: number;
}

/** The two sides draw other numbers, so their results agree only this far. */
const SAME_SPREAD = 0.02;

function timeRun(study: Study, { tries, scratch }: Settings, root: string, ...flags: string[]): Promise<Finished> {
  const { replicates, rounds, agents: count, rule, network } = study;
  const task = { number: { min: 0, max: 1 } };
  const scenario = { items: ["Where do you stand?"], replicates, rounds, task, agents: { public: { count, rule } } };
  const file = join(scratch, "rules.yaml");
  writeFileSync(file, JSON.stringify({ ...scenario, ...network }));
  const once = async (): Promise<Finished> => {
    const out = mkdtempSync(join(scratch, "rules-"));
    const cost = await deliberaOf(root)("run", file, "--out", out, "--json", ...flags);
    const storedMegabytes = statSync(join(out, "study.db")).size / 2 ** 20;
    rmSync(out, { recursive: true });
    return { ...cost, storedMegabytes, spread: JSON.parse(cost.output).tables.outcomes[0].spread };
  };
  return typical(tries, once, byWall);
}

/** The seconds of NumPy's simulation alone. A result that came from different work is refused. */
async function timeNumPy(method: string, study: Study, ours: Finished, tries: number): Promise<number | string> {
  const lack = lacksPython("numpy");
  if (lack) return lack;
  const size = [study.replicates, study.agents, study.rounds];
  const once = async (): Promise<{ seconds: number; spread: number }> =>
    JSON.parse((await python(join(PEERS, "bounded_confidence.py"), method, ...size)).output);
  const { seconds, spread } = await typical(tries, once, (one) => one.seconds);
  if (!(Math.abs(spread - ours.spread) < SAME_SPREAD))
    throw new Error(`NumPy ends with a spread of ${spread}, and Delibera with ${ours.spread}.`);
  return seconds;
}

const NUMPY = [
  { method: "at-once", peer: "all gaps at once", target: { atMost: 0.5 } },
  { method: "in-cache", peer: "tuned to the cache", target: { atMost: 0.5 } },
  { method: "sorted", peer: "on sorted opinions" },
];

export async function* replicates(settings: Settings): AsyncIterable<Line> {
  const study = {
    replicates: 2000,
    agents: 100,
    rounds: 50,
    rule: "hegselmann-krause",
    network: { topology: "complete" },
  };
  const ours = await timeRun(study, settings, ROOT, "--no-report");
  const work = "2,000 replicates of 100 Hegselmann–Krause agents, stored and analysed";
  for (const { method, peer, target } of NUMPY) {
    const theirs = await timeNumPy(method, study, ours, settings.tries);
    yield { work, unit: "s", ours: ours.wall / 1000, peer: `NumPy's simulation, ${peer}`, theirs, target };
  }
  yield { work: "The same with the report", unit: "s", ours: (await timeRun(study, settings, ROOT)).wall / 1000 };
}

export async function* pairs(settings: Settings): AsyncIterable<Line> {
  const study = {
    replicates: 1,
    agents: 100_000,
    rounds: 100,
    rule: "deffuant",
    network: { schedule: "random-pairs" },
  };
  const ours = await timeRun(study, settings, ROOT);
  let earlier: Finished | undefined;
  const beside = await besideRelease(settings, async (root) => {
    earlier = await timeRun(study, settings, root);
    return earlier.wall / 1000;
  });
  if (earlier && !(Math.abs(earlier.spread - ours.spread) < 1e-9))
    throw new Error(`One seed gave a spread of ${earlier.spread} before, and ${ours.spread} now.`);
  const line = {
    work: "100,000 Deffuant agents in random pairs, with analysis and report",
    unit: "s",
    ours: ours.wall / 1000,
  };
  yield { ...line, ...beside, target: { atMost: 1 / 3 } };
  yield { ...line, peer: "NumPy's simulation", theirs: await timeNumPy("random-pairs", study, ours, settings.tries) };
  const theirs = earlier?.storedMegabytes ?? beside.theirs;
  yield { work: "The same, stored", unit: "MB", ours: ours.storedMegabytes, peer: beside.peer, theirs };
}
