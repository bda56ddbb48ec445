import { StudyEvents } from "@delibera/core";
import { describeRefusals } from "@delibera/study";
import { type RunOptions, run } from "../../api/run.js";
import { printNotice, printResults } from "../print-results.js";
import { showProgress } from "../progress.js";
import { stopOnSignals } from "../signals.js";
import { type Flags, optionsFrom } from "./study-flags.js";

export async function runAction(scenario: string, flags: Flags<RunOptions>): Promise<void> {
  const options = optionsFrom(flags);
  const events = new StudyEvents();
  const interruption = new AbortController();
  const endProgress = showProgress(events);
  const stopListening = stopOnSignals(interruption);
  const release = (): void => {
    stopListening();
    endProgress();
  };
  // The analysis has nothing to lose, so a signal may end it in the usual way.
  events.once("study.completed", release);
  const result = await run(scenario, { ...options, events, signal: interruption.signal }).finally(release);
  printResults(result, flags);
  const { made, reused, failed } = result.calls;
  process.stderr.write(`Calls: ${made} made, ${reused} reused, ${failed} failed. Study: ${result.folder}\n`);
  if (result.report) process.stderr.write(`Report: ${result.report}\n`);
  if (result.unfinished.length === 0) return;
  printNotice(describeRefusals(result.unfinished));
  printNotice(
    "The results cover the other deliberations. To finish, leave out such an item, or shorten it under a new id.",
  );
  process.exitCode = 2;
}
