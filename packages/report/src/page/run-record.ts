import type { Run } from "@delibera/core";
import { evenlySpaced } from "@delibera/stats";
import type { RunRecord } from "./payload.js";

const MOST_AGENTS = 14;
const MOST_ROUNDS = 51;
const DIGITS = 6;

function shown(value: number): number | null {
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
  return {
    agentCount: agents.length,
    agents: sample.map((agent) => agents[agent]),
    rounds: evenlySpaced(rounds.length, MOST_ROUNDS).map((round) => ({
      round,
      opinions: sample.flatMap((agent) => Array.from(rounds[round].subarray(agent * size, (agent + 1) * size), shown)),
      ...(sample.length < agents.length && rangeOf(rounds[round], size)),
    })),
  };
}

export function outcomesOf({ status, rounds, decisions, turns, gold, dimensions }: Run): string[] {
  const last = decisions.at(-1);
  const agreement = last?.agreed ? (decisions[0].agreed ? "agreed at once" : "agreed later") : "ended apart";
  const hasMoved = rounds.some((opinions) => opinions.some((value, index) => Math.abs(value - rounds[0][index]) > 0));
  const label = last?.verdict?.label;
  return [
    status,
    last?.agreed !== undefined && agreement,
    rounds.length > 1 && dimensions.length > 0 && (hasMoved ? "moved" : "held still"),
    label !== undefined && gold !== undefined && (label === dimensions[gold] ? "right verdict" : "wrong verdict"),
    turns.some(({ calls }) => calls.length > 1) && "asked again",
  ].filter((outcome) => typeof outcome === "string");
}
