import type { Condition } from "@delibera/core";

/** A plugin's name with its options. */
export type Chosen = Record<string, Record<string, unknown>>;

export interface ResolvedVoice {
  model: string;
  settings: Record<string, unknown>;
  fallback: string[];
}

export interface ResolvedGroup {
  ids?: string[];
  count?: number;
  identity?: string | string[];
  personas?: string;
  rule: Chosen;
  voices: Record<string, ResolvedVoice>;
}

/** The parts of `Condition.resolved` that a report describes. */
export interface Resolved {
  rounds: number;
  memory: number | "all";
  reasks: number;
  pairing: "shared" | "independent";
  task: Chosen;
  before: Record<string, ResolvedVoice & { task: Chosen }>;
  agents: Record<string, ResolvedGroup>;
  channels: Record<string, { topology?: Chosen; from?: string[]; to?: string[] }>;
  anonymize: Record<string, Chosen[]>;
  schedule: Chosen;
  supervisor?: Chosen;
}

/** Absent for a trajectory file. */
export const resolvedOf = ({ resolved }: Condition): Resolved | undefined => resolved as Resolved | undefined;

export const pluginName = (chosen: Chosen): string => Object.keys(chosen)[0];
