import type { ScenarioInput } from "delibera";

/** The job that every client is given, as a JSON file. */
export interface RingJob {
  url: string;
  /** One case for each run. */
  cases: string[];
  labels: string[];
  role: string;
  agents: number;
  /** Rounds after round 0. */
  rounds: number;
  inFlight: number;
  /** An empty folder, for a client that stores its work. */
  folder: string;
}

/** The job as Delibera's scenario, without its items. */
export function ringScenario({ rounds, labels, agents, role }: RingJob): Exclude<ScenarioInput, string> {
  return {
    rounds,
    task: { "top-k": { k: 5, labels } },
    agents: { panel: { count: agents, model: "openai-compatible/mock", temperature: 0.7, prompt: role } },
    topology: "ring",
    analyze: [],
  };
}
