import { pulls, type SparseRows } from "@delibera/stats";
import { zeros } from "./zeros.js";

/** One deliberation's opinions. A cell is one agent's value on one dimension, at `agent * dimensions.length + dimension`. */
export interface Trajectory {
  agents: readonly string[];
  dimensions: readonly string[];
  /** Each round's cells. A missing answer is NaN. */
  rounds: readonly Float64Array[];
  /** `graphs[k]` is the graph between rounds `k` and `k + 1`. */
  graphs: readonly SparseRows[];
  /** An agent that hears nobody in a round is not asked in it. */
  sitsOut?: boolean;
}

export const hearsNobody = ({ offsets }: SparseRows, agent: number): boolean => offsets[agent] === offsets[agent + 1];

/** Whether an agent was not asked in the round after `step`. */
export const satOut = ({ sitsOut = false, graphs }: Trajectory, step: number, agent: number): boolean =>
  sitsOut && hearsNobody(graphs[step], agent);

/** The answers that were given in the round after `step`. They are NaN for an agent that sat it out. */
export function answersAfter(run: Trajectory, step: number): Float64Array {
  const [recorded, size] = [run.rounds[step + 1], run.dimensions.length];
  if (!run.sitsOut) return recorded;
  return recorded.map((value, cell) => (satOut(run, step, Math.floor(cell / size)) ? Number.NaN : value));
}

/** A trajectory as the one-step changes that the models explain. Arrays of arrays go by transition, then cell. */
export interface Steps {
  agents: readonly string[];
  dimensionCount: number;
  first: Float64Array;
  before: readonly Float64Array[];
  pull: readonly Float64Array[];
  /** NaN where a missing answer touches the transition, or the agent sat it out. */
  change: readonly Float64Array[];
}

/** Each cell's first answer, which is round 0's unless that is missing. */
export function firstAnswers(
  rounds: readonly Float64Array[],
  first: Float64Array = zeros(rounds[0].length),
): Float64Array {
  for (let cell = 0; cell < first.length; cell++) {
    let round = 0;
    while (round < rounds.length - 1 && Number.isNaN(rounds[round][cell])) round++;
    first[cell] = rounds[round][cell];
  }
  return first;
}

export function stepsOf(run: Trajectory): Steps {
  const { agents, dimensions, rounds, graphs } = run;
  const before = rounds.slice(0, -1);
  const pull = before.map((opinions, step) => pulls(graphs[step], opinions, dimensions.length, zeros(opinions.length)));
  const change = before.map((opinions, step) => {
    const after = answersAfter(run, step);
    const pulled = pull[step];
    const result = zeros(opinions.length);
    for (let cell = 0; cell < result.length; cell++) {
      result[cell] = Number.isNaN(pulled[cell]) ? Number.NaN : after[cell] - opinions[cell];
    }
    return result;
  });
  return { agents, dimensionCount: dimensions.length, first: firstAnswers(rounds), before, pull, change };
}

/** The transitions in each of the early and the late window, which overlap in the middle. */
export function windowLength(stepCount: number): number {
  return Math.ceil((stepCount + 1) / 2);
}

/** The transitions from `start` up to, but not including, `end`. */
export function windowOf(steps: Steps, start: number, end: number): Steps {
  const { before, pull, change } = steps;
  return { ...steps, before: before.slice(start, end), pull: pull.slice(start, end), change: change.slice(start, end) };
}

/** Counts one transition per agent and round. It is dropped if any of its dimensions is. */
export function countTransitions({ change, agents, dimensionCount }: Steps): { used: number; dropped: number } {
  let dropped = 0;
  for (const changes of change) {
    for (let cell = 0; cell < changes.length; cell++) {
      if (!Number.isNaN(changes[cell])) continue;
      dropped++;
      cell += dimensionCount - 1 - (cell % dimensionCount);
    }
  }
  return { used: change.length * agents.length - dropped, dropped };
}

/** Replicates share an agent when they use its name. `seats[run][agent]` is that name's rank among all `count`. */
export function seatAgents(runs: readonly { agents: readonly string[] }[]): { count: number; seats: number[][] } {
  const names = [...new Set(runs.flatMap(({ agents }) => agents))].sort();
  const ranks = new Map(names.map((name, rank) => [name, rank]));
  return { count: names.length, seats: runs.map(({ agents }) => agents.map((agent) => ranks.get(agent) as number)) };
}
