import { join } from "node:path";
import { type Line, NO_REFERENCE, type Settings, typical } from "../harness/measure.js";
import { node, python, workload } from "../harness/processes.js";

const SIZES = [
  { runs: 90, agents: 3, steps: 5, atMost: 0.25 },
  { runs: 5, agents: 50, steps: 50, atMost: 1 },
];
const CLASSES = 42;

export async function* bootstrap({ tries, reference }: Settings): AsyncIterable<Line> {
  const script = workload("bootstrap");
  for (const { runs, agents, steps, atMost } of SIZES) {
    const size = [runs, agents, steps, CLASSES];
    const ours = await typical(tries, async () => Number((await node(script, ...size)).output), Number);
    const timePeer = async (folder: string): Promise<number> =>
      JSON.parse((await python(join(folder, "baseline.py"), ...size)).output).vectorised;
    yield {
      work: `Bootstrap of ${runs} runs, ${agents} agents, ${steps} steps`,
      unit: "s",
      ours,
      peer: "NumPy, vectorised",
      theirs: reference ? await typical(tries, () => timePeer(reference), Number) : NO_REFERENCE,
      target: { atMost },
    };
  }
}
