import type { Run, Turn } from "@delibera/core";
import { evenlySpaced, groupBy } from "@delibera/stats";
import type { Pooled, Reading, RunRecord, ScoreRecord } from "./payload.js";

const MOST_AGENTS = 14;
const MOST_ROUNDS = 51;
const DIGITS = 6;

export function shown(value: number): number | null {
  if (!Number.isFinite(value)) return null;
  return Number.isInteger(value) ? value : Number(value.toPrecision(DIGITS));
}

function rangeOf(opinions: Float64Array, size: number): Pick<RunRecord["rounds"][number], "low" | "high"> {
  const low = new Float64Array(size).fill(Number.POSITIVE_INFINITY);
  const high = new Float64Array(size).fill(Number.NEGATIVE_INFINITY);
  for (let index = 0; index < opinions.length; index++) {
    const dimension = index % size;
    if (opinions[index] < low[dimension]) low[dimension] = opinions[index];
    if (opinions[index] > high[dimension]) high[dimension] = opinions[index];
  }
  return { low: Array.from(low, shown), high: Array.from(high, shown) };
}

/** As much of the opinions as a page can draw. A sample of agents comes with the range of them all. */
export function opinionsOf({ agents, dimensions, rounds }: Run): Pick<RunRecord, "agentCount" | "agents" | "rounds"> {
  const sample = evenlySpaced(agents.length, MOST_AGENTS);
  const size = dimensions.length;
  const slots = sample.flatMap((agent) => dimensions.map((_, dimension) => agent * size + dimension));
  return {
    agentCount: agents.length,
    agents: sample.map((agent) => agents[agent]),
    rounds: evenlySpaced(rounds.length, MOST_ROUNDS).map((round) => ({
      round,
      opinions: slots.map((slot) => shown(rounds[round][slot])),
      ...(sample.length < agents.length && rangeOf(rounds[round], size)),
    })),
  };
}

/** A probe's readings where it asked, and any other series' wherever an agent spoke. */
export function readingsOf(run: Run, pool: (turn: Turn) => Pooled): Reading[] {
  return Object.entries(run.series ?? {}).flatMap(([series, { dimensions, rounds, turns, agents }]) => {
    if (agents) return [];
    const size = dimensions.length;
    return [...groupBy(turns ?? run.turns, ({ round, agent }) => `${round} ${agent}`).values()].flatMap((asked) => {
      const [{ round, agent }] = asked;
      const index = run.agents.indexOf(agent);
      if (round === null || index < 0 || !rounds[round]) return [];
      const values = rounds[round].subarray(index * size, (index + 1) * size);
      const opinion = values.some(Number.isNaN)
        ? null
        : Object.fromEntries(dimensions.map((name, at) => [name, shown(values[at]) as number]));
      return { series, round, agent, opinion, turns: turns ? asked.map(pool) : [] };
    });
  });
}

export function scoresOf({ series = {} }: Run, pool: (turn: Turn) => Pooled): ScoreRecord[] {
  return Object.entries(series).flatMap(([scorer, { grades = [], turns = [] }]) =>
    grades.map((grade) => ({
      ...grade,
      scorer,
      turns: turns.filter(({ agent, round }) => agent === grade.agent && round === grade.round).map(pool),
    })),
  );
}
