import { type Random, sum } from "@delibera/stats";
import type { Line, Settings } from "../harness/measure.js";
import { lacksNodePeers } from "../harness/processes.js";
import { ourClient, peerClient, timeRing } from "../harness/ring.js";

const SIZE = { runs: 100, inFlight: 16, drawDelay: (random: Random): number => 50 * Math.exp(random.normal()) };

/** The time of a client that never leaves a slot idle. A long delay near the end makes it more than total delay / 16. */
function leastTime(delays: number[]): number {
  const freeAt: number[] = Array(SIZE.inFlight).fill(0);
  for (const delay of delays) freeAt[freeAt.indexOf(Math.min(...freeAt))] += delay;
  return Math.max(...freeAt);
}

/** Wall time under lognormal delays. They are seeded and make up nearly all of it, so one try is enough. */
export async function* latency({ scratch }: Settings): AsyncIterable<Line> {
  const ours = await timeRing(ourClient(), SIZE, scratch);
  const theirs = lacksNodePeers() ?? (await timeRing(peerClient("openai.mjs"), SIZE, scratch));
  for (const [clock, name] of [
    ["wall", "whole process"],
    ["span", "first call to last reply"],
  ] as const) {
    const line = { work: `100 runs on a slow server, ${name}`, unit: "s", ours: ours[clock] / 1000 };
    yield {
      ...line,
      peer: "total delay / 16",
      theirs: sum(ours.delays) / SIZE.inFlight / 1000,
      target: { atMost: 1.1 },
    };
    yield { ...line, peer: "slots never idle", theirs: leastTime(ours.delays) / 1000 };
    yield { ...line, peer: "bare openai SDK loop", theirs: typeof theirs === "string" ? theirs : theirs[clock] / 1000 };
  }
}
