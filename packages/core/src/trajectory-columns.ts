import { IN_TURN } from "./in-turn.js";
import { SAT_OUT, SILENT_ROUNDS } from "./silent-rounds.js";

/** The columns of a trajectory file that have a meaning of their own. Export writes them, and import looks for them. */
export const TRAJECTORY_COLUMNS = [
  "condition",
  "item",
  "replicate",
  "round",
  "agent",
  "dimension",
  "value",
  "neighbours",
  "weights",
  "gold",
  "series",
] as const;

/** The attributes that Delibera gives agents itself, and that analyzers act on. */
export const OWN_AGENT_ATTRIBUTES = ["group", "scripted", "placeholder", IN_TURN, SAT_OUT, SILENT_ROUNDS];
