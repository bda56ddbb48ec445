export { onOption, selectAnalyzers } from "./analyzers.js";
export type { PlannedCondition } from "./build-condition.js";
export { type PlannedScorer, scoreOptions } from "./build-scorers.js";
export { type Experiment, loadExperiment, markDuplicates } from "./experiment.js";
export { bundledScenarios } from "./find-scenario.js";
export { checkModel } from "./models.js";
export { type Scenario, scenarioSchema } from "./schema.js";
export { type Overrides, ScenarioSource } from "./source.js";
export { parseAssignment, parseFlag } from "./yaml-file.js";
