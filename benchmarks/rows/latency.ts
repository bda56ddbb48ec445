import type { Random } from "@delibera/stats";
import type { Line, Settings } from "../harness/measure.js";
import { lacksNodePeers } from "../harness/processes.js";
import { ourClient, peerClient, timeRing } from "../harness/ring.js";

const SIZE = { runs: 100, inFlight: 16, drawDelay: (random: Random): number => 50 * Math.exp(random.normal()) };

/** Wall time under lognormal delays. They are seeded and make up nearly all of it, so one try is enough. */
export async function* latency({ scratch }: Settings): AsyncIterable<Line> {
  const { wall, delay } = await timeRing(ourClient(), SIZE, scratch);
  const line = { work: "100 runs on a slow server, whole process", unit: "s", ours: wall / 1000 };
  yield { ...line, peer: "total delay / 16", theirs: delay / SIZE.inFlight / 1000, target: { atMost: 1.1 } };
  const theirs = lacksNodePeers() ?? (await timeRing(peerClient("openai.mjs"), SIZE, scratch)).wall / 1000;
  yield { ...line, peer: "bare openai SDK loop", theirs };
}
