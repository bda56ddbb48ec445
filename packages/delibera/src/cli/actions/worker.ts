import { StudyEvents } from "@delibera/core";
import { type WorkerOptions, worker } from "../../api/worker.js";
import { showProgress } from "../progress.js";
import { stopOnSignals } from "../signals.js";

export async function workerAction({ plugin, ...flags }: WorkerOptions & { plugin?: string[] }): Promise<void> {
  const events = new StudyEvents();
  const interruption = new AbortController();
  showProgress(events);
  const stopListening = stopOnSignals(interruption);
  const options = { ...flags, plugins: plugin, events, signal: interruption.signal };
  const { answered } = await worker(options).finally(stopListening);
  process.stderr.write(`Calls: ${answered} answered.\n`);
}
