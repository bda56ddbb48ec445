import { everySeries, type Run, SAT_OUT, type StudyData } from "@delibera/core";

/** What gets a column of its own in the trajectories or the answers. */
export interface ColumnNames {
  /** Attributes. */
  ofRuns: string[];
  ofAgents: string[];
  /** The dimensions of `scores` tasks. */
  criteria: string[];
}

/** The rounds that an agent sat out stand in round 0 only, or a file would grow with the square of the rounds. */
export function agentCell({ agentAttributes }: Run, name: string, agent: number, round: number): string | undefined {
  return name === SAT_OUT && round > 0 ? undefined : agentAttributes[name]?.[agent];
}

/** It reads the whole study, so the files of one export share the result. */
export function columnNamesIn(data: StudyData): ColumnNames {
  const ofRuns = new Set(data.conditions.flatMap(({ levels }) => Object.keys(levels)));
  const [ofAgents, criteria] = [new Set<string>(), new Set<string>()];
  for (const run of data.runs()) {
    for (const name in run.attributes) ofRuns.add(name);
    for (const name in run.agentAttributes) ofAgents.add(name);
    for (const { kind, dimensions } of everySeries(run))
      if (kind === "scores") for (const name of dimensions) criteria.add(name);
  }
  return { ofRuns: [...ofRuns], ofAgents: [...ofAgents], criteria: [...criteria] };
}
