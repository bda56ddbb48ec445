import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Line, type Settings, typical } from "../harness/measure.js";
import { lacksPython, node, PEERS, python, workload } from "../harness/processes.js";

/** Agents, mean degree and rounds. */
const SIZE = [100_000, 10, 100];
const RULES = [
  { rule: "hegselmann-krause", peer: "NumPy", atLeast: 2 },
  { rule: "degroot", peer: "SciPy", atLeast: 1 },
  { rule: "friedkin-johnsen", peer: "SciPy", atLeast: 1 },
];

/** Both sides keep every round, and neither counts the building of its graph. */
export async function* population({ tries, scratch }: Settings): AsyncIterable<Line> {
  const script = workload("population");
  for (const { rule, peer, atLeast } of RULES) {
    const timeOurs = async (): Promise<number> => {
      const out = mkdtempSync(join(scratch, "population-"));
      const { output } = await node(script, rule, ...SIZE, out);
      rmSync(out, { recursive: true });
      return Number(output) / 1e6;
    };
    const timePeer = async (): Promise<number> =>
      Number((await python(join(PEERS, "population.py"), rule, ...SIZE)).output) / 1e6;
    yield {
      work: `100,000 agents, ${rule}`,
      unit: "M edges/s",
      ours: await typical(tries, timeOurs, Number),
      peer,
      theirs: lacksPython("scipy") ?? (await typical(tries, timePeer, Number)),
      target: { atLeast },
    };
  }
}
