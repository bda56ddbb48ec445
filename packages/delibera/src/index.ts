export {
  PluginError,
  type PluginReference,
  type Results,
  type RunAddress,
  type StudyEventMap,
} from "@delibera/core";
export type { Overrides, Scenario } from "@delibera/scenario";
export type { CallCounts, CallOptions, ModelPlan, PerMinute, Plan, Price, PriceOverrides } from "@delibera/study";
export { type Analyzed, type AnalyzeOptions, analyze } from "./api/analyze.js";
export * from "./api/authoring.js";
export { type BenchOptions, bench, type Timing } from "./api/bench.js";
export { type Check, type DoctorOptions, doctor } from "./api/doctor.js";
export type { PluginOptions, ScenarioInput } from "./api/load.js";
export { type PlanOptions, type PlanResult, plan } from "./api/plan.js";
export { type RunOptions, type RunResult, run } from "./api/run.js";
export type { StudyOptions } from "./api/run-setup.js";
export { type WorkerOptions, type WorkerResult, worker } from "./api/worker.js";
export * from "./plugin-api.js";
export { type Exported, type ExportFormat, type ExportOptions, exportStudy } from "./publishing/export.js";
export { type Reported, type ReportOptions, report } from "./publishing/report.js";
export { type Viewer, type ViewOptions, view } from "./publishing/view.js";
