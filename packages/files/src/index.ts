export { columnKey } from "./csv.js";
export { EDGE_SCOPES, type GraphFile } from "./graphs/graph-file.js";
export { readGraph } from "./graphs/read-graph.js";

export { flag, type ItemOptions, type ItemUse, itemOptions } from "./items/options.js";
export { itemsFrom, type ReadItems, readItems } from "./items/read-items.js";
export { checkShape, isRecord } from "./json-records.js";
export { checkLimit, LIMITS } from "./limits.js";
export { readList } from "./read-list.js";
export { type FileRow, loadRows, readRows } from "./read-rows.js";
export { fileError, readData, readText, unreadable } from "./read-text.js";
export { readTexts } from "./read-texts.js";
export { readLog, startOf } from "./trajectories/log-table.js";
export { type ImportOptions, importOptions } from "./trajectories/options.js";
export { type Imported, readTrajectories } from "./trajectories/read-trajectories.js";
