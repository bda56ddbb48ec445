import { attendanceOf, type Run, type StudyData } from "@delibera/core";

/** What really ran, as against what was planned. */
export interface Survey {
  runs: number;
  items: number;
  /** The fewest and the most per item and condition. */
  replicates: [number, number];
  /** The length of the trajectory file. */
  values: number;
  statuses: Map<string, number>;
  models: string[];
  hasTurns: boolean;
  /** The conditions in which a supervisor ever wrote back to the agents. */
  withFeedback: Set<string>;
  /** A deliberation of each condition, with a graph if any has one. */
  examples: Map<string, Pick<Run, "agents" | "agentAttributes" | "graphs">>;
}

export function surveyOf(data: StudyData): Survey {
  const statuses = new Map<string, number>();
  const cells = new Map<string, number>();
  const [items, models] = [new Set<string>(), new Set<string>()];
  const examples: Survey["examples"] = new Map();
  const withFeedback = new Set<string>();
  let [runs, values, hasTurns] = [0, 0, false];
  for (const run of data.runs()) {
    const { condition, item, status, turns, decisions, agents, agentAttributes, graphs, series = {} } = run;
    runs++;
    // A large run's opinions are slow to read, and there is a graph between each round and the next.
    values += (graphs.length > 0 ? graphs.length + 1 : run.rounds.length) * agents.length * run.dimensions.length;
    for (const { rounds } of Object.values(series)) values += rounds.length * (rounds[0]?.length ?? 0);
    items.add(item);
    statuses.set(status, (statuses.get(status) ?? 0) + 1);
    const cell = JSON.stringify([condition, item]);
    cells.set(cell, (cells.get(cell) ?? 0) + 1);
    hasTurns ||= turns.length > 0;
    if (decisions.some(({ feedback }) => feedback)) withFeedback.add(condition);
    for (const { model } of turns) if (model) models.add(model);
    if (!examples.get(condition)?.graphs.length)
      examples.set(condition, { agents, agentAttributes, graphs: attendanceOf(run) ? graphs : graphs.slice(0, 1) });
  }
  const counts = [...cells.values()].sort((first, second) => first - second);
  const replicates: Survey["replicates"] = [counts[0] ?? 0, counts.at(-1) ?? 0];
  return {
    runs,
    values,
    items: items.size,
    replicates,
    statuses,
    models: [...models].sort(),
    hasTurns,
    withFeedback,
    examples,
  };
}
