export { type Experiment, loadExperiment, type PlannedCondition } from "./experiment.js";
export { type Scenario, scenarioSchema } from "./schema.js";
export { bundledScenarios, type Overrides, ScenarioSource } from "./source.js";
export { parseAssignment } from "./yaml-file.js";
