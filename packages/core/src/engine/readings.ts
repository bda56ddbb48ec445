// The series besides `spoken`. They are read once the deliberation is over, so nothing in them can reach an agent.
import type { SparseRows } from "@delibera/stats";
import type { Voice } from "../contracts/model.js";
import { EXPECTED, type Series, type Turn } from "../contracts/run.js";
import { probedRounds, spaceOf } from "../series.js";
import { type Posing, type ProbeForm, probeFormOf } from "./probe-form.js";
import { renderPrompt } from "./prompt.js";
import type { Probe } from "./protocol.js";
import { settleAll } from "./settle-all.js";
import type { DeliberationState, Occasion } from "./state.js";
import { type Caller, type TakenTurn, takeTurn } from "./turn.js";

/** What was played. `rounds` and `graphs` go on past `last` where a probe stands in for one more turn. */
export interface Played {
  rounds: readonly Float64Array[];
  graphs: readonly SparseRows[];
  last: number;
}

/** By round and agent, its latest turn. An agent that does not speak in a round keeps the one before. */
function latestOccasions(occasions: readonly Occasion[], roundCount: number): Map<number, Occasion>[] {
  const latest = new Map<number, Occasion>();
  let next = 0;
  return Array.from({ length: roundCount }, (_, round) => {
    for (; occasions[next]?.round === round; next++) latest.set(occasions[next].agent, occasions[next]);
    return new Map(latest);
  });
}

/** One round of a series. Agents without a model hold nothing back, so they keep what `said` has for them. */
function rowOf(
  said: Float64Array,
  size: number,
  occasions: ReadonlyMap<number, Occasion>,
  read: (occasion: Occasion) => Float64Array | undefined,
): Float64Array {
  const row = said.slice();
  for (const [agent, occasion] of occasions) {
    const opinion = read(occasion);
    if (opinion) row.set(opinion, agent * size);
    else row.fill(Number.NaN, agent * size, (agent + 1) * size);
  }
  return row;
}

function expectedSeries({ scene: { question }, occasions = [] }: DeliberationState, { rounds, last }: Played): Series {
  return {
    ...spaceOf(question),
    kind: question.kind === "choice" ? "distribution" : question.kind,
    rounding: undefined,
    rounds: latestOccasions(occasions, last + 1).map((latest, round) =>
      rowOf(rounds[round], question.dimensions.length, latest, ({ expected }) => expected),
    ),
  };
}

/** Leaving out one order would let the order count, so a reading needs them all. */
function readingOf(taken: TakenTurn[], posings: Posing[], { read }: Probe, size: number): Float64Array | undefined {
  const reading = new Float64Array(size);
  for (const [index, { turn, answer, expected }] of taken.entries()) {
    const isSampled = read === "sample" || (read === "if-available" && turn.legalShare === undefined);
    const opinion = isSampled ? answer?.opinion : expected;
    if (!opinion) return undefined;
    for (let at = 0; at < size; at++) reading[at] += posings[index].weight * opinion[at];
  }
  return reading;
}

async function askAgent(
  { protocol, scene, place }: DeliberationState,
  probe: Probe,
  form: ProbeForm,
  { agent: index, round, context: turn }: Occasion,
  caller: Caller,
): Promise<{ turns: Turn[]; reading?: Float64Array }> {
  const agent = scene.agents[index];
  const voice = probe.voices.get(index) as Voice;
  const context = { ...turn, voice };
  const { instructions, schema } = form.question;
  const system = renderPrompt({ ...context, instructions }).messages[0].content;
  const posings = form.pose(scene.random("probe", agent.id, round));
  const taken = await settleAll(
    posings.map(({ question, listing, lettered }, order) => {
      const request = {
        ...context,
        question,
        closing: { template: probe.ask, options: listing },
        lettered: lettered && { ...lettered, system, schema },
        place: [...place, agent.id, round, "probe", order],
        reasks: protocol.reasks,
      };
      return takeTurn(request, caller);
    }),
  );
  return {
    turns: taken.map(({ turn }) => turn),
    reading: readingOf(taken, posings, probe, form.space.dimensions.length),
  };
}

async function probeSeries(state: DeliberationState, probe: Probe, { rounds, graphs, last }: Played): Promise<Series> {
  const { protocol, scene, caller, occasions = [] } = state;
  const form = probeFormOf(probe, protocol, scene.item);
  const size = form.space.dimensions.length;
  const planned = probedRounds(probe, last);
  const chosen = probe.rounds === "all" ? planned : probe.rounds;
  const hasNext = chosen.includes("next") && rounds.length > last + 1;
  const roundCount = Math.min(Math.max(-1, ...planned), hasNext ? last + 1 : last) + 1;
  const latest = latestOccasions(occasions, roundCount);

  const asked = new Map<Occasion, ReturnType<typeof askAgent>>();
  for (const [round, ofRound] of latest.entries()) {
    if (!planned.includes(round)) continue;
    const needs = chosen.includes(round) ? round : undefined;
    // Without `onReply`, since a probe that fails is no failed turn.
    const asker: Caller = { keyOf: caller.keyOf, ask: (call) => caller.askProbe?.(call, needs) ?? caller.ask(call) };
    for (const occasion of ofRound.values()) {
      if (probe.voices.has(occasion.agent) && !asked.has(occasion))
        asked.set(occasion, askAgent(state, probe, form, occasion, asker));
    }
  }
  const answers = await settleAll([...asked.values()]);
  const readings = new Map([...asked.keys()].map((occasion, index) => [occasion, answers[index].reading]));
  const blank = (): Float64Array => new Float64Array(scene.agents.length * size).fill(Number.NaN);
  return {
    ...form.space,
    rounds: latest.map((ofRound, round) =>
      planned.includes(round)
        ? rowOf(probe.task ? blank() : rounds[round], size, ofRound, (occasion) => readings.get(occasion))
        : blank(),
    ),
    ...(hasNext && { graphs: [...graphs] }),
    turns: answers.flatMap(({ turns }) => turns),
  };
}

/** Asks every probe. A deliberation that failed or was skipped is not probed, and its probes' series have no rounds. */
export async function readSeries(
  state: DeliberationState,
  played: Played,
  isLost: boolean,
): Promise<Record<string, Series>> {
  const { probes = [], readsProbabilities } = state.protocol;
  const probed = isLost ? { rounds: [], graphs: [], last: -1 } : played;
  const series = await settleAll(probes.map((probe) => probeSeries(state, probe, probed)));
  return {
    ...(readsProbabilities && { [EXPECTED]: expectedSeries(state, played) }),
    ...Object.fromEntries(probes.map(({ name }, index) => [name, series[index]])),
  };
}
