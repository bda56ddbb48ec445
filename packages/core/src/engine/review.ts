import type { Decision, Supervisor } from "../contracts/agent.js";
import { SUPERVISOR } from "../contracts/channel.js";
import { type Chamber, Floor } from "./floor.js";
import type { Audience } from "./mailroom.js";

/** The supervisor's decision on the last of the rounds in `history`. It is undefined when its model failed. */
export async function review(
  supervisor: Supervisor,
  chamber: Chamber,
  history: readonly Float64Array[],
): Promise<Decision | undefined> {
  const { protocol, scene, board, mailroom } = chamber;
  const round = history.length - 1;
  const floor = new Floor(chamber, { id: SUPERVISOR, role: SUPERVISOR, group: SUPERVISOR }, round);
  // A judge that is asked only at the end must still remember the rounds before.
  if (protocol.memory > 1) floor.listen();
  let audience: Audience | undefined;
  const supervised = (): Audience => {
    audience ??= mailroom.supervised(round);
    return audience;
  };
  const decision = await supervisor.review({
    ...scene,
    round,
    isLast: round === protocol.rounds,
    history,
    get heard() {
      return supervised().heard;
    },
    get missing() {
      return supervised().missing;
    },
    opinionOf: (agent) => board.opinionOf(agent),
    confidenceOf: (agent) => board.confidenceOf(agent),
    ask: (voice, question = scene.question) => floor.prompt(voice, question),
  });
  floor.post(decision.feedback ? { opinion: new Float64Array(), text: decision.feedback } : null);
  return floor.turns.every(({ outcome }) => outcome === "valid") ? decision : undefined;
}
