import type { Decision, Supervisor } from "../contracts/agent.js";
import { SUPERVISOR } from "../contracts/channel.js";
import { type Audience, supervisedAgents } from "./audible.js";
import { phasesFrom } from "./protocol.js";
import { Speaker } from "./speaker.js";
import type { DeliberationState } from "./state.js";

function awaitsAnswers({ protocol, states }: DeliberationState, round: number): boolean {
  if (states.waitingCount === 0) return false;
  const toCome = phasesFrom(protocol, round + 1).filter(({ task }) => !task);
  return toCome.some(({ speakers }) => [...speakers].some((agent) => states.isWaiting(agent)));
}

/** The supervisor's decision on the last of the rounds in `said`. It is undefined when its model failed. */
export async function review(
  supervisor: Supervisor,
  state: DeliberationState,
  said: readonly Float64Array[],
  passEnds: readonly number[],
): Promise<Decision | undefined> {
  const { protocol, scene, states, interventions, roundOf } = state;
  const round = said.length - 1;
  const history =
    interventions.all.length === 0
      ? said
      : said.map((opinions, at) =>
          interventions.opinionsFor(SUPERVISOR, opinions, (agent) => Math.min(at, roundOf(agent) ?? at)),
        );
  const size = scene.question.dimensions.length;
  const speaker = new Speaker(state, { id: SUPERVISOR, role: SUPERVISOR, group: SUPERVISOR }, round);
  let audience: Audience | undefined;
  const supervised = (): Audience => {
    audience ??= supervisedAgents(state, round);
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
    passEnds,
    opinionOf: (agent) => history[round].subarray(agent * size, (agent + 1) * size),
    confidenceOf: (agent) => states.confidenceOf(agent),
    ask: (voice, question = scene.question) => speaker.prompt(voice, question),
  });
  if (!speaker.postRemark(decision.feedback)) return undefined;
  // Some who are to answer have not yet, so the panel has agreed on nothing and the deliberation goes on.
  return awaitsAnswers(state, round) ? { action: "continue", feedback: decision.feedback } : decision;
}
