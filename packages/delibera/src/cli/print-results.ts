import { renderTerminal } from "@delibera/report";
import type { CallCounts } from "@delibera/study";
import type { Analyzed } from "../api/analyze.js";

/** A finding of level `failure`, such as a leak in an anonymous arm, makes the command fail. */
export function printResults({ tables, results, calls }: Analyzed & { calls?: CallCounts }, asJson = false): void {
  const { simulated, findings, skipped } = results;
  const width = process.stdout.columns ? Math.min(Math.max(process.stdout.columns, 60), 120) : undefined;
  process.stdout.write(
    asJson ? `${JSON.stringify({ simulated, tables, findings, skipped, calls })}\n` : renderTerminal(results, width),
  );
  if (findings.some(({ level }) => level === "failure")) process.exitCode = 1;
}
