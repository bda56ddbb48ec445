import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Results, StudyData } from "@delibera/core";
import { type PageSettings, renderPage } from "@delibera/report";
import { PACKAGE_ROOT, VERSION } from "../package-root.js";

export const REPORT_FILE = "report.html";

export function buildPage(
  data: StudyData,
  results: Results,
  settings: Omit<PageSettings, "script" | "style" | "version"> = {},
): string[] {
  const [script, style] = ["js", "css"].map((extension) =>
    readFileSync(join(PACKAGE_ROOT, "dist", `report.browser.${extension}`), "utf8"),
  );
  return renderPage(data, results, { ...settings, script, style, version: VERSION });
}
