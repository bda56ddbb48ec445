import type { Finding } from "@delibera/core";
import { printable, renderTerminal } from "@delibera/report";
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

export function printNotice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** For a command that writes files: a study that failed its own test does not pass in silence. */
export function printFailures(findings: readonly Finding[]): void {
  for (const { text } of findings.filter(({ level }) => level === "failure")) {
    printNotice(`Failure: ${text}`);
    process.exitCode = 1;
  }
}
