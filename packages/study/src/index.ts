export * from "./calls/index.js";
export * from "./files/index.js";
export * from "./import/index.js";
export * from "./run-analyzers.js";
export * from "./run-study.js";
export * from "./scenario/index.js";
export * from "./store/index.js";
