export * from "./choice-names.js";
export { readConfidence } from "./read-confidence.js";
export { readLetter } from "./read-letter.js";
export { readNumber } from "./read-number.js";
export { readShortAnswer } from "./read-short-answer.js";
export { plainText } from "./stated-answer.js";
