import { everySeries, type Run, SAT_OUT, type StudyData } from "@delibera/core";

/** What gets a column of its own in the trajectories or the answers. */
export interface ColumnNames {
  /** Attributes. */
  ofRuns: string[];
  ofAgents: string[];
  /** The dimensions of `scores` tasks. */
  criteria: string[];
  /** Each has columns that other studies lack. */
  hasProbes: boolean;
  hasScorers: boolean;
  hasOpenAnswers: boolean;
}

/** Round 0 for an agent that never answers. */
export function firstAnswerOf({ rounds, dimensions }: Run, agent: number): number {
  const first = rounds.findIndex((opinions) => Number.isFinite(opinions[agent * dimensions.length]));
  return Math.max(0, first);
}

/**
 * The rounds that an agent sat out stand in one round only, or a file would grow with the square of the rounds.
 * It is one with an answer, since people drop blank rows.
 */
export function agentCell(run: Run, name: string, agent: number, round: number): string | undefined {
  return name === SAT_OUT && round !== firstAnswerOf(run, agent) ? undefined : run.agentAttributes[name]?.[agent];
}

/** It reads the whole study, so the files of one export share the result. */
export function columnNamesIn(data: StudyData): ColumnNames {
  const ofRuns = new Set(data.conditions.flatMap(({ levels }) => Object.keys(levels)));
  const [ofAgents, criteria] = [new Set<string>(), new Set<string>()];
  const marks = { hasProbes: false, hasScorers: Boolean(data.conditions[0]?.scorers), hasOpenAnswers: false };
  for (const run of data.runs()) {
    for (const { unprobed, agents } of Object.values(run.series ?? {})) {
      marks.hasProbes ||= Boolean(unprobed);
      marks.hasScorers ||= Boolean(agents);
    }
    for (const name in run.attributes) ofRuns.add(name);
    for (const name in run.agentAttributes) ofAgents.add(name);
    for (const { kind, dimensions, isOpen = false } of everySeries(run)) {
      if (kind === "scores") for (const name of dimensions) criteria.add(name);
      marks.hasOpenAnswers ||= isOpen;
    }
  }
  return { ofRuns: [...ofRuns], ofAgents: [...ofAgents], criteria: [...criteria], ...marks };
}
