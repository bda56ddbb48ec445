export { readItems } from "./read-items.js";
export { readRows } from "./read-rows.js";
export { readText } from "./read-text.js";
