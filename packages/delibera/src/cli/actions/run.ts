import { StudyEvents } from "@delibera/core";
import { type RunOptions, run } from "../../api/run.js";
import { printResults } from "../print-results.js";
import { showProgress } from "../progress.js";
import { type Flags, optionsFrom } from "./study-flags.js";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** A launcher such as npm passes Ctrl-C on, so that one press arrives twice. */
const ECHO_MS = 500;

/** The first signal stops the run once the replies in flight are stored, and a second one at once. */
function stopOnSignals(interruption: AbortController): () => void {
  let firstAt: number | undefined;
  const stop = (): void => {
    firstAt ??= performance.now();
    interruption.abort();
    if (performance.now() - firstAt < ECHO_MS) return;
    process.stderr.write("\nStopped without the replies in flight. Run the same command again to resume.\n");
    process.exit(3);
  };
  for (const name of STOP_SIGNALS) process.on(name, stop);
  return () => {
    for (const name of STOP_SIGNALS) process.off(name, stop);
  };
}

export async function runAction(scenario: string, flags: Flags<RunOptions>): Promise<void> {
  const options = optionsFrom(flags);
  const events = new StudyEvents();
  const interruption = new AbortController();
  const endProgress = showProgress(events);
  const stopListening = stopOnSignals(interruption);
  // The analysis has nothing to lose, so a signal may end it in the usual way.
  events.once("study.completed", () => {
    stopListening();
    endProgress();
  });
  const result = await run(scenario, { ...options, events, signal: interruption.signal }).finally(() => {
    stopListening();
    endProgress();
  });
  printResults(result, flags.json);
  const { made, reused, failed } = result.calls;
  process.stderr.write(`Calls: ${made} made, ${reused} reused, ${failed} failed. Study: ${result.folder}\n`);
  if (result.report) process.stderr.write(`Report: ${result.report}\n`);
}
