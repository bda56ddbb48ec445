export * from "./holm.js";
export * from "./jackknife.js";
