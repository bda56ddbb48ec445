export * from "./holm.js";
export * from "./jackknife.js";
export * from "./power.js";
export * from "./words.js";
