import type { StudyEvents } from "@delibera/core";
import { printable } from "@delibera/report";
import { formatDollars } from "@delibera/study";
import { MultiBar, type SingleBar } from "cli-progress";

/** A failing server is reported at most this often. */
const RETRY_NOTICE_MS = 30_000;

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
  const say = (text: string): void => {
    const line = `${printable(text)}\n`;
    if (bar && process.stderr.isTTY) bars.log(line);
    else process.stderr.write(line);
  };
  const end = (): void => {
    if (bar) bars.stop();
    bar = undefined;
  };
  let quietUntil = 0;
  events.on("notice", say);
  events.on("call.retried", ({ model, problem, waitMs }) => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + RETRY_NOTICE_MS;
    say(`Trying ${model} again in ${Math.ceil(waitMs / 1000)} s: ${problem}`);
  });
  events.on("study.stopped", ({ planned, finished, stored, dollars }) => {
    end();
    const cost = dollars > 0 ? `, which cost ${formatDollars(dollars)}` : "";
    say(`Stopped with ${finished} of ${planned} deliberations finished and ${stored} replies stored${cost}.`);
  });
  return end;
}
