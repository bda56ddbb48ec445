// Agents that speak in turn hear answers of the same round, which neither the opinions nor the graphs show.
import type { Run } from "./contracts/analysis.js";
import type { ConditionSpec } from "./spec.js";

/** The agent attribute that says so, and so reaches an export. */
export const IN_TURN = "in_turn";

export function hasSequentialSchedule(spec: ConditionSpec): boolean {
  const schedules = spec.phases?.map(({ schedule = spec.schedule }) => schedule) ?? [spec.schedule];
  return schedules.some(({ name }) => name === "sequential");
}

export function speakInTurn({ agentAttributes }: Pick<Run, "agentAttributes">): boolean {
  return agentAttributes[IN_TURN]?.some((text) => /^true$/i.test(text)) ?? false;
}
