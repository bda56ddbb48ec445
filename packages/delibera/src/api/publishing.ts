export { type Exported, type ExportFormat, type ExportOptions, exportStudy } from "../publishing/export.js";
export { type Reported, type ReportOptions, report } from "../publishing/report.js";
export { type Viewer, type ViewOptions, view } from "../publishing/view.js";
