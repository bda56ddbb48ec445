export * from "@delibera/core";
export * from "@delibera/stats";
export type { CallCounts, Overrides, Scenario } from "@delibera/study";
export { z } from "zod";
export { type Analyzed, type AnalyzeOptions, analyze } from "./api/analyze.js";
export * from "./api/authoring.js";
export type { ScenarioInput } from "./api/load.js";
export * from "./api/publishing.js";
export * from "./api/running.js";
