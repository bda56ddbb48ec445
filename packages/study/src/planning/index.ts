export * from "./plan-study.js";
