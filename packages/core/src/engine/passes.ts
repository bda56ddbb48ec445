import type { SparseRows } from "@delibera/stats";
import { PEER } from "../contracts/channel.js";
import type { PlannedRound } from "./plan-round.js";
import { type Protocol, phasesFrom } from "./protocol.js";

/** Divides a deliberation's rounds into passes, as `Review.passEnds` defines them. */
export class Passes {
  readonly ends = [0];
  #hasSpoken?: Uint8Array;
  /** A union-find forest of the agents that have heard one another in this pass. */
  #parents?: Int32Array;

  constructor(private readonly protocol: Protocol) {}

  add(plan: PlannedRound): void {
    const { round, phase, isWhole, offered } = plan;
    if (round === 0 || phase?.task || phase?.speakers.size === 0) return;
    if ((!phase && isWhole && !offered) || this.#isCompletedBy(plan)) {
      this.ends.push(round);
      this.#hasSpoken = this.#parents = undefined;
    }
  }

  #isCompletedBy({ round, phase, order, graphs, offered }: PlannedRound): boolean {
    const { length } = this.protocol.agents;
    this.#hasSpoken ??= new Uint8Array(length);
    this.#parents ??= new Int32Array(length).map((_, agent) => agent);
    const [hasSpoken, parents] = [this.#hasSpoken, this.#parents];
    const rootOf = (agent: number): number => {
      while (parents[agent] !== agent) agent = parents[agent] = parents[parents[agent]];
      return agent;
    };
    const heard = graphs.get(PEER) as SparseRows;
    for (const [, members] of order.flatMap((speakers) => [...speakers])) {
      for (let at = 0; at < members.length; at++) {
        const agent = members[at];
        hasSpoken[agent] = 1;
        for (let edge = heard.offsets[agent]; offered && edge < heard.offsets[agent + 1]; edge++)
          parents[rootOf(heard.sources[edge])] = rootOf(agent);
      }
    }
    const toCome = phasesFrom(this.protocol, round).filter(({ task }) => !task);
    let first: number | undefined;
    for (let agent = 0; agent < length; agent++) {
      if (phase && !toCome.some(({ speakers }) => speakers.has(agent))) continue;
      first ??= agent;
      const neighbours = offered?.hasTopology
        ? offered.graph.sources.subarray(offered.graph.offsets[agent], offered.graph.offsets[agent + 1])
        : [first];
      // An agent that can hear nobody never gets a partner.
      if (!hasSpoken[agent] && neighbours.length > 0) return false;
      if (offered && neighbours.some((other) => rootOf(other) !== rootOf(agent))) return false;
    }
    return true;
  }
}
