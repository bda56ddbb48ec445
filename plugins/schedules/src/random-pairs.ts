import { defineSchedule, type ScheduleView } from "@delibera/core";
import { pairAtRandom, partnerRows, type SparseRows, sourcesOf } from "@delibera/stats";
import { z } from "zod";

/** In random order, each free agent picks by weight one of the free agents that it hears. */
function pairNeighbours({ agentCount, graph, random }: ScheduleView, most = agentCount): SparseRows {
  const { offsets, sources, weights } = graph;
  const isTaken = new Uint8Array(agentCount);
  const partners = new Int32Array(agentCount).fill(-1);
  const order = random.permutation(agentCount);
  for (let at = 0, pairs = 0; at < agentCount && pairs < most; at++) {
    const agent = order[at];
    if (isTaken[agent]) continue;
    let partner = -1;
    let total = 0;
    for (let edge = offsets[agent]; edge < offsets[agent + 1]; edge++) {
      if (isTaken[sources[edge]] || sources[edge] === agent) continue;
      total += weights[edge];
      if (random.uniform() * total < weights[edge]) partner = sources[edge];
    }
    if (partner < 0) continue;
    isTaken[agent] = isTaken[partner] = 1;
    partners[agent] = partner;
    // A one-way edge stays one-way: a schedule shows nobody a message that the topology would not.
    if (sourcesOf(graph, partner).includes(agent)) partners[partner] = agent;
    pairs++;
  }
  return partnerRows(partners);
}

function listenersIn({ offsets, sources }: SparseRows): number[] {
  const listeners = new Array<number>(sources.length);
  for (let agent = 0; agent < offsets.length - 1; agent++)
    if (offsets[agent + 1] > offsets[agent]) listeners[offsets[agent]] = agent;
  return listeners;
}

export const randomPairs = defineSchedule({
  name: "random-pairs",
  description: "Each round, neighbours pair off at random and hear only each other. The rest sit the round out",
  options: z.strictObject({
    pairs: z.int().min(1).optional().describe("The most pairs in a round. The default is as many as form"),
  }),
  describe: ({ pairs }) =>
    `neighbours formed ${pairs ? `up to ${pairs} ` : ""}random pairs each round and heard only each other`,
  create({ pairs: most }) {
    let everyone: number[] | undefined;
    return {
      asksOnlyListeners: true,
      plan(view) {
        const { agentCount, hasTopology = true, random } = view;
        const graph = hasTopology ? pairNeighbours(view, most) : pairAtRandom(agentCount, random, most);
        if (graph.sources.length < agentCount) return { phases: [listenersIn(graph)], graph };
        if (everyone?.length !== agentCount) everyone = listenersIn(graph);
        return { phases: [everyone], graph };
      },
    };
  },
});
