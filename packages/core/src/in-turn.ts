// Agents that speak in turn hear answers of the same round, which neither the opinions nor the graphs show.
import type { Run } from "./contracts/analysis.js";

/** The agent attribute that says so, and so reaches an export. */
export const IN_TURN = "in_turn";

export function speakInTurn({ agentAttributes }: Pick<Run, "agentAttributes">): boolean {
  return agentAttributes[IN_TURN]?.some((text) => /^true$/i.test(text)) ?? false;
}
