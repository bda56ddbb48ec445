export { checkLimit, LIMITS } from "./limits.js";
export { readItems } from "./read-items.js";
export { readText } from "./read-text.js";
