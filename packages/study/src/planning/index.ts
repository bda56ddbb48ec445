export type { Forecast } from "./decision-cost.js";
export * from "./plan-study.js";
