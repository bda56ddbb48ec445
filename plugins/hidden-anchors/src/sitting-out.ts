// Under a schedule such as random pairs, an agent without a partner is not asked, and its last answer is carried on.
// Neither a file nor a rule-driven study records that, so it is read from the graphs and the answers.
import type { Run, StudyData } from "@delibera/core";
import { hearsNobody } from "./dynamics/steps.js";

export function hasLoneAgent({ graphs }: Run): boolean {
  return [...new Set(graphs)].some(({ offsets }) => offsets.some((end, at) => at > 0 && end === offsets[at - 1]));
}

/**
 * Whether agents sit out in a condition: some hear nobody in one round and somebody in another, and no answer ever
 * changes in such a round. If they were asked after all, leaving these rounds out loses a little data and biases nothing.
 */
export function haveSatOut(data: StudyData, condition: string): boolean {
  let comesAndGoes = false;
  for (const { agents, dimensions, rounds, graphs } of data.runs({ condition })) {
    for (const [step, graph] of graphs.slice(0, rounds.length - 1).entries()) {
      for (let agent = 0; agent < agents.length; agent++) {
        const isAlone = hearsNobody(graph, agent);
        comesAndGoes ||= isAlone !== hearsNobody(graphs[0], agent);
        for (let cell = agent * dimensions.length; isAlone && cell < (agent + 1) * dimensions.length; cell++)
          if (Math.abs(rounds[step + 1][cell] - rounds[step][cell]) > 0) return false;
      }
    }
  }
  return comesAndGoes;
}
