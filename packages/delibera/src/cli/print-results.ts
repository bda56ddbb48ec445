import type { Finding } from "@delibera/core";
import { printable, renderTerminal } from "@delibera/report";
import type { CallCounts } from "@delibera/study";
import type { Analyzed } from "../api/analyze.js";

/** The terminal's width within what is easy to read. There is none for a pipe. */
export function terminalWidth(): number | undefined {
  return process.stdout.columns ? Math.min(Math.max(process.stdout.columns, 60), 120) : undefined;
}

/** A finding of level `failure`, such as a leak in an anonymous arm, makes the command fail. */
export function printResults(
  { tables, results, calls }: Analyzed & { calls?: CallCounts },
  { json, all }: { json?: boolean; all?: boolean },
): void {
  const { simulated, findings, skipped } = results;
  if (json) printJson({ simulated, tables, findings, skipped, calls });
  else process.stdout.write(renderTerminal(results, terminalWidth(), all));
  if (findings.some(({ level }) => level === "failure")) process.exitCode = 1;
}

export function printLines(lines: readonly string[]): void {
  process.stdout.write(`${printable(lines.join("\n"))}\n`);
}

export function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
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
