import { setImmediate } from "node:timers/promises";
import { type Call, deliberate, type Provider, type Reply, type Supervisor, type Transcript } from "@delibera/core";
import type { Job } from "../backlog.js";
import type { StoredReplies } from "../resume/stored-replies.js";
import type { Pilot } from "./pilot.js";
import { standInReply } from "./stand-in.js";
import { standInCall, standInTools, unknownsIn } from "./stand-in-tools.js";

/** One deliberation's need of a call. */
export interface Use {
  call: Call;
  condition: string;
  /** The stand-in's reply, or absent when the study holds the real one. */
  standIn?: string;
  /** The call is made only if the deliberation, known to reach round `from`, goes on to round `to`. */
  depends?: { from: number; to: number };
  /** The call is made only if the model goes on calling tools for so many more steps. */
  toolSteps?: number;
  /** Which wave of batches carries it, counted from 1, if it is batched. */
  wave?: number;
  /** The same, if no model calls a tool. */
  earliestWave?: number;
  /** A judge asks it. All such calls share one wave, after the others. */
  isJudge?: boolean;
}

/**
 * Plays a deliberation on the real engine, with stored replies where there are any and stand-ins elsewhere.
 * `batched` are the models whose calls go in batches.
 * A supervisor that has heard a stand-in is overruled, so that every round that might be played is seen.
 */
export async function dryRun(
  job: Job,
  simulated: Provider,
  replies: StoredReplies,
  batched: ReadonlySet<string>,
  pilot?: Pilot,
): Promise<{ uses: Use[]; transcript: Transcript }> {
  const { supervisor, condition } = job.protocol;
  const { signal } = new AbortController();
  const uses: Use[] = [];
  let isReal = true;
  let round = 0;
  let wavesEnded = 0;
  let certainWavesEnded = 0;
  let lastCertainRound: number | undefined;

  const answer = async (call: Call, depends: Use["depends"]): Promise<Reply> => {
    const { request } = call;
    const stored = replies.reply(call.key);
    const use: Use = { call, condition, depends };
    uses.push(use);
    if (stored) return stored;
    isReal = false;
    // A reply under a schema is asked for however few tools are called.
    if (!request.schema) use.toolSteps = unknownsIn(request).outputs;
    if (batched.has(request.model)) {
      const [wave, earliestWave] = [wavesEnded + 1, certainWavesEnded + Number(!use.toolSteps)];
      Object.assign(use, { wave, earliestWave });
      // The calls that are ready beside it are asked in the meantime.
      await setImmediate();
      wavesEnded = Math.max(wavesEnded, wave);
      certainWavesEnded = Math.max(certainWavesEnded, earliestWave);
    }
    const reply = await standInReply(simulated, call, signal, pilot?.usageOf(request)?.replyLength);
    use.standIn = reply.text;
    return request.tools ? standInCall(request, call.key) : reply;
  };
  const reaching = (to: number): Use["depends"] =>
    lastCertainRound === undefined ? undefined : { from: lastCertainRound, to };
  const ask = (call: Call): Promise<Reply> => answer(call, reaching(round));
  const askProbe = (call: Call, needed = 0): Promise<Reply> =>
    answer(call, needed > (lastCertainRound ?? needed) ? reaching(needed) : undefined);
  const overruled: Supervisor | undefined = supervisor && {
    async review(review) {
      const asked = uses.length;
      const decision = await supervisor.review(review);
      round = review.round + 1;
      if (isReal) return decision;
      const mayStop = decision.action === "stop" || decision.agreed !== undefined || uses.length > asked;
      if (mayStop) lastCertainRound ??= review.round;
      return { ...decision, action: "continue" };
    },
  };
  const transcript = await deliberate({
    ...job,
    protocol: { ...job.protocol, supervisor: overruled },
    ask,
    askProbe,
    keyOf: replies.keyOf,
    tools: standInTools(replies, () => {
      isReal = false;
    }),
  });
  return { uses, transcript };
}
