import { StudyEvents } from "@delibera/core";
import { parseAssignment } from "@delibera/study";
import { type RunOptions, run } from "../../api/run.js";
import { printResults } from "../print-results.js";
import { showProgress } from "../progress.js";

export interface RunFlags extends Omit<RunOptions, "set"> {
  set?: string[];
  plugin?: string[];
  json?: boolean;
}

export async function runAction(scenario: string, flags: RunFlags): Promise<void> {
  const events = new StudyEvents();
  const interruption = new AbortController();
  process.once("SIGINT", () => interruption.abort());
  const set = Object.fromEntries((flags.set ?? []).map(parseAssignment));
  const endProgress = showProgress(events);
  const result = await run(scenario, {
    ...flags,
    set,
    plugins: flags.plugin,
    events,
    signal: interruption.signal,
  }).finally(endProgress);
  printResults(result, flags.json);
  const { made, reused, failed } = result.calls;
  process.stderr.write(`Calls: ${made} made, ${reused} reused, ${failed} failed. Study: ${result.folder}\n`);
  if (result.report) process.stderr.write(`Report: ${result.report}\n`);
}
