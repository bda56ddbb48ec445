import { byCpu, type Line, type Settings, type Target, typical } from "../harness/measure.js";
import { lacksNodePeers, lacksPython } from "../harness/processes.js";
import { type Client, ourClient, peerClient, timeRing } from "../harness/ring.js";

const SIZE = { runs: 200, inFlight: 64 };

interface Peer {
  file: string;
  target?: Target;
  /** It takes so long that it is tried once. */
  isSlow?: boolean;
}

const PEERS: Record<string, Peer> = {
  "LangGraph.js with SQLite": { file: "langgraph.mjs", target: { atMost: 0.25 } },
  "bare openai SDK loop": { file: "openai.mjs", target: { atMost: 0.8 } },
  "Vercel AI SDK": { file: "vercel.mjs" },
  "undici alone": { file: "undici.mjs" },
  "Inspect AI": { file: "inspect_ring.py", isSlow: true },
};

/** Client CPU per call: of the whole process, and again with the cost of a process of one run taken off. */
export async function* calls({ tries, scratch }: Settings): AsyncIterable<Line> {
  async function perCall(client: Client, times: number): Promise<number[]> {
    const one = await typical(times, () => timeRing(client, { ...SIZE, runs: 1 }, scratch), byCpu);
    const all = await typical(times, () => timeRing(client, SIZE, scratch), byCpu);
    return [all.cpu / all.calls, (all.cpu - one.cpu) / (all.calls - one.calls), all.requestBytes / all.calls];
  }

  const ours = await perCall(ourClient(), tries);
  for (const [peer, { file, target, isSlow }] of Object.entries(PEERS)) {
    const lack = file.endsWith(".py") ? lacksPython("inspect_ai") : lacksNodePeers();
    const theirs = lack ? [lack, lack] : await perCall(peerClient(file), isSlow ? 1 : tries);
    if (!lack && Math.abs(Number(theirs[2]) / ours[2] - 1) > 0.1)
      throw new Error(`${peer} sends ${theirs[2]} bytes a call, and Delibera ${ours[2]}: that is not the same work.`);
    for (const [index, work] of ["CPU per call, whole process", "CPU per call, less start-up"].entries())
      yield { work, unit: "ms", ours: ours[index], peer, theirs: theirs[index], target };
  }
}
