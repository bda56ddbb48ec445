export { type OpenSource, openSource } from "./open-source.js";
export type { ImportOptions } from "./options.js";
export { readTrajectories } from "./read-trajectories.js";
