import { join } from "node:path";
import { byWall, type Line, type Settings, typical } from "../harness/measure.js";
import { delibera, lacksPython, PEERS, python } from "../harness/processes.js";
import { type Shape, writeTrajectories } from "../harness/trajectory-file.js";

const MEMORY = { unit: "MB", target: { atMost: 500 } };

/** `analyze` as a whole process, with every analyzer of a file and all their tests and intervals. */
export async function* millionRows({ tries, scratch }: Settings): AsyncIterable<Line> {
  const file = join(scratch, "million.csv");
  writeTrajectories(file, { items: 441, agents: 3, steps: 5, classes: 42 });
  const ours = await typical(tries, () => delibera("analyze", file, "--json"), byWall);
  const theirs = lacksPython("numpy") ?? (await python(join(PEERS, "estimators.py"), file));
  const against = (clock: "wall" | "cpu"): Omit<Line, "work"> => ({
    unit: "s",
    ours: ours[clock] / 1000,
    peer: "NumPy, plain estimators",
    theirs: typeof theirs === "string" ? theirs : theirs[clock] / 1000,
  });
  yield { work: "analyze a million rows, wall", ...against("wall"), target: { atMost: 0.2 } };
  yield { work: "analyze a million rows, CPU", ...against("cpu") };
  yield { work: "analyze a million rows, peak memory", ours: ours.megabytes, ...MEMORY };
}

const SHAPES: Record<string, Shape> = {
  "1,323 runs of 42 classes": { items: 441, agents: 3, steps: 5, classes: 42 },
  "166,668 runs of 6 rows": { items: 55_556, agents: 3, steps: 1, classes: 1 },
  "3 runs of 33,334 agents": { items: 1, agents: 33_334, steps: 9, classes: 1 },
};

/** Reading a million rows of several shapes, with the lightest analyzer. */
export async function* shapes({ tries, scratch }: Settings): AsyncIterable<Line> {
  const file = join(scratch, "shape.csv");
  for (const [name, shape] of Object.entries(SHAPES)) {
    writeTrajectories(file, shape);
    const { wall, megabytes } = await typical(tries, () => delibera("analyze", file, "--analyzer", "ibc"), byWall);
    yield { work: `ibc on ${name}`, unit: "s", ours: wall / 1000 };
    yield { work: `ibc on ${name}, peak memory`, ours: megabytes, ...MEMORY };
  }
}
