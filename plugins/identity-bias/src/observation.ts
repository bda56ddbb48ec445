import {
  AnswerScale,
  attendanceOf,
  type Run,
  revisionOf,
  type StudyData,
  SUPERVISOR,
  scriptedAgents,
} from "@delibera/core";
import { mean, PULL_TOLERANCE, pulls, sparseRows } from "@delibera/stats";

/** One measurement of one agent's revision. `agent` and `dimension` are indices into the run's own lists. */
export interface Signal {
  agent: number;
  dimension: number;
  /** NaN where a missing answer cost the signal. */
  value: number;
  /** How far the agent stood from its peers, where that has a size. */
  gap?: number;
  /** The chance that it occurs, where the agent's start is drawn from chances. The default is 1. */
  weight?: number;
  /** For labels, the chance that the agent took the peer's. The value is that less the chance of keeping its own. */
  adopts?: number;
}

/** What the analyzers keep of a run. */
export interface Observation
  extends Pick<Run, "item" | "replicate" | "attributes" | "agents" | "agentAttributes" | "dimensions" | "decisions"> {
  signals: Signal[];
  /** Those that it would have had, or may have had, but for missing answers. */
  lostSignals: Signal[];
  /** The mean distance of a first answer from the panel's mean. */
  firstSpread?: number;
  /** A failure or a gate kept it from its first revision. A run that stopped in agreement is not lost. */
  lost: boolean;
  /** A failure left it without a final decision, perhaps after that revision. */
  unconcluded: boolean;
  /** The ids of the agents that lack an answer in a measured round. */
  silent: string[];
  /** The model that answered for each step, and for the supervisor. */
  models: Record<string, string>;
  /** The last round's opinions, where a model supervised it. */
  judged?: Float64Array;
}

/** Observations by condition name. */
export type Observations = ReadonlyMap<string, readonly Observation[]>;

/** The signals of the revision from `round` to the next, those that missing answers cost included. */
export type SignalReader = (run: Run, round: number) => Signal[];

export type Revisions = "first" | "all";

/**
 * TRUST's signal (Dietrich, arXiv 2604.22971, section 3.1): the change of a score, signed by the side on which the
 * peers' mean lay. Going from 0 to −1 with peers at −1 and 0 gives +1. There is none where the pull is 0.
 */
export const movesTowardsPeers: SignalReader = (run, round) => {
  const size = run.dimensions.length;
  const { before, after, graph, heardBy } = revisionOf(run, round);
  const pull = pulls(graph, before, size, undefined, heardBy);
  const signals: Signal[] = [];
  for (let slot = 0; slot < pull.length; slot++) {
    const gap = Math.abs(pull[slot]);
    if (gap <= PULL_TOLERANCE) continue;
    const move = Number.isNaN(gap) ? gap : after[slot] - before[slot];
    const value = pull[slot] > 0 ? move : 0 - move;
    signals.push({ agent: Math.floor(slot / size), dimension: slot % size, value, gap });
  }
  return signals;
};

function spreadOf(opinions: Float64Array, size: number): number | undefined {
  let [total, count] = [0, 0];
  for (let dimension = 0; dimension < size; dimension++) {
    const column: number[] = [];
    for (let slot = dimension; slot < opinions.length; slot += size)
      if (!Number.isNaN(opinions[slot])) column.push(opinions[slot]);
    const centre = mean(column) ?? 0;
    for (const value of column) total += Math.abs(value - centre);
    count += column.length;
  }
  return count > 0 ? total / count : undefined;
}

/** A run that was lost before its revision, with all its answers missing. An export does not name such a run's agents. */
function blankRun(run: Run, agents: string[]): Run {
  const blank = new Float64Array(agents.length * run.dimensions.length).fill(Number.NaN);
  const graphs = [sparseRows(agents.length, { sources: [], targets: [] })];
  return { ...run, on: undefined, agents, rounds: [blank, blank], graphs };
}

function observeRun(run: Run, read: SignalReader, revisions: Revisions, usualAgents: string[]): Observation {
  const agents = run.agents.length > 0 ? run.agents : usualAgents;
  const { item, replicate, attributes, agentAttributes, dimensions, decisions, rounds, turns } = run;
  const attendance = attendanceOf(run);
  // Under phases or a moderator, each agent first revises in a round of its own.
  const isMeasured = (agent: number, round: number): boolean => {
    if (!attendance) return true;
    const first = attendance.nextAsked(agent);
    return revisions === "first"
      ? round === attendance.nextAsked(agent, first + 1)
      : round > first && attendance.wasAsked(agent, round);
  };
  const lastMeasured = attendance
    ? rounds.findLastIndex((_, round) => agents.some((_, agent) => isMeasured(agent, round)))
    : 1;
  const measured = revisions === "first" ? rounds.slice(0, Math.max(1, lastMeasured) + 1) : rounds;
  const silent = new Set<string>();
  for (const [round, own] of measured.entries()) {
    const opinions = round + 1 < measured.length ? revisionOf(run, round).before : own;
    for (let slot = 0; slot < opinions.length; slot++) {
      if (!Number.isNaN(opinions[slot])) continue;
      const agent = Math.floor(slot / dimensions.length);
      if (round >= (attendance?.nextAsked(agent) ?? 0)) silent.add(agents[agent]);
    }
  }
  const outsiders = turns.filter(({ agent, round }) => round === null || agent === SUPERVISOR);
  const models = Object.fromEntries(outsiders.map(({ agent, model }) => [agent, model]));
  const isFailed = run.status === "failed";
  const { verdict, agreed } = decisions.at(-1) ?? {};
  const unconcluded = isFailed || (run.status === "partial" && !verdict && agreed === undefined);
  const isUnrevised = rounds.length < 2 || lastMeasured < 0;
  const lost = isUnrevised
    ? unconcluded || run.status === "skipped" || silent.size > 0
    : rounds[lastMeasured].every((value) => Number.isNaN(value));
  let all = lost && isUnrevised ? read(blankRun(run, agents), 0) : [];
  for (let round = 0; round < measured.length - 1; round++)
    all = all.concat(read(run, round).filter(({ agent }) => isMeasured(agent, round + 1)));
  const scripted = scriptedAgents(run);
  if (scripted.size > 0) all = all.filter(({ agent }) => !scripted.has(agent));
  const lostSignals = lost || silent.size > 0 ? all.filter(({ value }) => Number.isNaN(value)) : [];
  return {
    item,
    replicate,
    attributes,
    agents,
    agentAttributes,
    dimensions,
    decisions,
    signals: lostSignals.length > 0 ? all.filter(({ value }) => !Number.isNaN(value)) : all,
    lostSignals,
    firstSpread: rounds.length > 0 ? spreadOf(rounds[0], dimensions.length) : undefined,
    lost,
    unconcluded,
    silent: [...silent],
    models,
    judged: SUPERVISOR in models ? rounds.at(-1) : undefined,
  };
}

/** Reads the study once. */
export function observe(
  data: StudyData,
  read: SignalReader,
  revisions: Revisions,
): { observations: Observations; scales: Map<string, AnswerScale> } {
  const observations = new Map(data.conditions.map(({ name }): [string, Observation[]] => [name, []]));
  const scales = new Map(data.conditions.map(({ name }) => [name, new AnswerScale()]));
  let lastAgents: string[] = [];
  for (const run of data.runs()) {
    if (run.agents.length > 0) lastAgents = run.agents;
    observations.get(run.condition)?.push(observeRun(run, read, revisions, lastAgents));
    scales.get(run.condition)?.add(run);
  }
  return { observations, scales };
}
