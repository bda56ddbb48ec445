export { exportFiles, safeFileName } from "./export/files.js";
export { trajectoryLines } from "./export/trajectories.js";
export { type PageSettings, renderPage } from "./page/render-page.js";
export { printable } from "./printable.js";
export { RECORD_FORMATS } from "./tables/records.js";
export * from "./terminal.js";
