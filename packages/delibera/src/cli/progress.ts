import type { StudyEvents } from "@delibera/core";
import { printable } from "@delibera/report";
import { MultiBar, type SingleBar } from "cli-progress";

/** Shows a bar on a terminal, and a line every half minute elsewhere. Returns the function that ends it. */
export function showProgress(events: StudyEvents): () => void {
  const bars = new MultiBar({
    stream: process.stderr,
    format: "{bar} {value}/{total} deliberations, {calls} calls, {duration_formatted}",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 24,
    clearOnComplete: process.stderr.isTTY,
    noTTYOutput: true,
    notTTYSchedule: 30_000,
  });
  let bar: SingleBar | undefined;
  let calls = 0;
  events.on("study.started", ({ planned, finished }) => {
    if (finished < planned) bar = bars.create(planned, finished, { calls });
  });
  events.on("call.completed", () => bar?.update({ calls: ++calls }));
  events.on("deliberation.completed", () => bar?.increment());
  events.on("notice", (text) => {
    const line = `${printable(text)}\n`;
    if (bar && process.stderr.isTTY) bars.log(line);
    else process.stderr.write(line);
  });
  return () => {
    if (bar) bars.stop();
  };
}
