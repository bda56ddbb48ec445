// Phases and moderators leave agents out of some rounds. Such an agent has not held still, and has lost no answer.
import { remembered } from "@delibera/stats";
import type { Run } from "./contracts/analysis.js";
import type { Transcript } from "./contracts/run.js";
import type { ConditionSpec, PhaseSpec } from "./spec.js";

/** The agent attribute that lists, joined by `|`, the rounds in which it was not asked the study's question. */
export const SILENT_ROUNDS = "silent_rounds";
/**
 * Likewise, the rounds in which it had no partner, or no turn for a probe of `next`. It stands apart, since the anchor
 * fits allow for these and not for silence.
 */
export const SAT_OUT = "sat_out";

/** A rule takes no turn, and neither does an agent whose first opinion is given. */
function wasCalledOn(
  { turns, graphs, rounds }: Transcript,
  ids: readonly string[],
): (agent: number, round: number) => boolean {
  const taken = new Set(turns.map(({ agent, round }) => `${round} ${agent}`));
  const hasOpinion = (agent: number, round: number): boolean =>
    Number.isFinite(rounds[round][agent * (rounds[round].length / ids.length)]);
  return (agent, round) =>
    round >= rounds.length ||
    graphs[round - 1].offsets[agent + 1] > graphs[round - 1].offsets[agent] ||
    taken.has(`${round} ${ids[agent]}`) ||
    (hasOpinion(agent, round) && !hasOpinion(agent, round - 1));
}

/** The values of `SILENT_ROUNDS`. It is undefined where everyone is asked in every round. */
export function silentRoundsIn(
  spec: ConditionSpec,
  { ids, groups }: { ids: readonly string[]; groups: readonly string[] },
  transcript: Transcript,
): string[] | undefined {
  if (!spec.phases && !spec.schedule.voices) return undefined;
  const byRound = (spec.phases ?? [{ rounds: spec.rounds + 1 }]).flatMap((phase) =>
    Array<PhaseSpec>(phase.rounds).fill(phase),
  );
  const isModerated = byRound.map(({ schedule = spec.schedule }, round) => round > 0 && Boolean(schedule.voices));
  const isCalled = isModerated.includes(true) ? wasCalledOn(transcript, ids) : undefined;
  const named = new Set(spec.phases?.flatMap(({ who = [] }) => who));
  const rounds = [...byRound.keys()];
  const known = new Map<string, string>();
  const silent = ids.map((id, agent) => {
    const alike = isCalled || named.has(id) ? id : groups[agent];
    const isLeftOut = ({ task, who }: PhaseSpec, round: number): boolean =>
      Boolean(task) ||
      (who && !who.includes(id) && !who.includes(groups[agent])) ||
      (isModerated[round] && !isCalled?.(agent, round));
    return remembered(known, alike, () => rounds.filter((round) => isLeftOut(byRound[round], round)).join("|"));
  });
  return silent.some(Boolean) ? silent : undefined;
}

/** The deliberation with the round that a probe of `next` adds, if it has one. The probe's turns show who was called on. */
export function withNextRound(transcript: Transcript): Transcript | undefined {
  const { rounds, turns, series = {} } = transcript;
  const probes = Object.values(series).filter((own) => own.rounds.length > rounds.length);
  const graphs = probes[0]?.graphs;
  const asked = probes.flatMap((own) => own.turns ?? []);
  return graphs && { ...transcript, graphs, rounds: [...rounds, ...rounds.slice(-1)], turns: [...turns, ...asked] };
}

/** The values of `SAT_OUT`. In the rounds given, only those who hear someone or take a turn are asked. */
export function satOutIn(rounds: readonly number[], ids: readonly string[], transcript: Transcript): string[] {
  const isCalled = wasCalledOn(transcript, ids);
  return ids.map((_, agent) => rounds.filter((round) => !isCalled(agent, round)).join("|"));
}

/** When each agent of one run was asked the study's question. */
export interface Attendance {
  wasAsked(agent: number, round: number): boolean;
  /** The first round, from `round` on, in which it was asked. It may be past the last that was played. */
  nextAsked(agent: number, round?: number): number;
}

/** For each silent round that a text lists, the next round that is not silent. */
function endsOfSilence(text: string): Map<number, number> {
  const ends = new Map<number, number>();
  const latestFirst = (text.match(/\d+/g) ?? []).map(Number).sort((a, b) => b - a);
  for (const round of latestFirst) ends.set(round, ends.get(round + 1) ?? round + 1);
  return ends;
}

function readAttendance(listed: readonly string[]): Attendance {
  const byText = new Map(Array.from(new Set(listed), (text) => [text, endsOfSilence(text)]));
  const byAgent = listed.map((text) => byText.get(text));
  return {
    wasAsked: (agent, round) => !byAgent[agent]?.has(round),
    nextAsked: (agent, round = 0) => byAgent[agent]?.get(round) ?? round,
  };
}

/** Analyzers ask in every round, and the lists grow with the rounds. */
const attendances = new WeakMap<readonly string[], Attendance>();

/** Undefined where everyone was asked in every round. */
export function attendanceOf(
  { agentAttributes }: Pick<Run, "agentAttributes">,
  attribute: typeof SILENT_ROUNDS | typeof SAT_OUT = SILENT_ROUNDS,
): Attendance | undefined {
  const listed = agentAttributes[attribute];
  return listed?.some(Boolean) ? remembered(attendances, listed, () => readAttendance(listed)) : undefined;
}
