export * from "./bounded-confidence.js";
export * from "./linear.js";
export * from "./local-majority.js";
export * from "./meet.js";
