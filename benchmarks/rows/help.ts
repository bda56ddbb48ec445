import { byWall, type Line, type Settings, typical } from "../harness/measure.js";
import { delibera, node } from "../harness/processes.js";

export async function* help({ tries }: Settings): AsyncIterable<Line> {
  const ours = await typical(7 * tries, () => delibera("--help"), byWall);
  const theirs = await typical(7 * tries, () => node("-e", "0"), byWall);
  yield { work: "--help", unit: "ms", ours: ours.wall, peer: "node -e 0", theirs: theirs.wall, target: { atMost: 3 } };
}
