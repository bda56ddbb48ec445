export { checkLimit, LIMITS } from "./limits.js";
export { readEdges } from "./read-edges.js";
export { readItems } from "./read-items.js";
export { readRows } from "./read-rows.js";
export { readText } from "./read-text.js";
