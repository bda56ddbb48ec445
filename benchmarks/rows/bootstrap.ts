import { join } from "node:path";
import { type Line, type Settings, typical } from "../harness/measure.js";
import { lacksPython, node, PEERS, python, workload } from "../harness/processes.js";

const SIZES = [
  { runs: 90, agents: 3, steps: 5, atMost: 0.25 },
  { runs: 5, agents: 50, steps: 50, atMost: 1.5 },
];
const CLASSES = 42;

export async function* bootstrap({ tries }: Settings): AsyncIterable<Line> {
  const script = workload("bootstrap");
  for (const { runs, agents, steps, atMost } of SIZES) {
    const size = [runs, agents, steps, CLASSES];
    const ours = await typical(tries, async () => Number((await node(script, ...size)).output), Number);
    const timePeer = async (): Promise<number> => Number((await python(join(PEERS, "bootstrap.py"), ...size)).output);
    yield {
      work: `Bootstrap of ${runs} runs, ${agents} agents, ${steps} steps`,
      unit: "s",
      ours,
      peer: "NumPy, vectorised",
      theirs: lacksPython("numpy") ?? (await typical(tries, timePeer, Number)),
      target: { atMost },
    };
  }
}
