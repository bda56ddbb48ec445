import type { RunAddress, StudyEvents } from "@delibera/core";
import { printable } from "@delibera/report";
import { formatDollars } from "@delibera/stats";
import { MultiBar, type SingleBar } from "cli-progress";

/** Of a larger study, only some rounds move the bar. */
const MOST_STEPS = 5000;
/** A failing server is reported at most this often. */
const RETRY_NOTICE_MS = 30_000;

/** Shows a bar on a terminal, and a line every half minute elsewhere. Returns the function that ends it. */
export function showProgress(events: StudyEvents): () => void {
  const bars = new MultiBar({
    stream: process.stderr,
    format: "{bar} {percentage}%, {finished}/{total} {noun}, {calls} calls, {duration_formatted}",
    barCompleteChar: "█",
    barIncompleteChar: "░",
    barsize: 24,
    clearOnComplete: process.stderr.isTTY,
    noTTYOutput: true,
    notTTYSchedule: 30_000,
  });
  let bar: SingleBar | undefined;
  let calls = 0;
  let finished = 0;
  let filled = 0;
  let planned = 1;
  let roundsOf: ReadonlyMap<string, number> = new Map();
  // Deliberations advance abreast, so a bar of finished ones would stay empty for long. A replayed round adds nothing.
  const shares = new Map<string, number>();
  const advance = ({ condition, item, replicate }: RunAddress, share: number): string => {
    const key = JSON.stringify([condition, item, replicate]);
    const gain = Math.max(0, share - (shares.get(key) ?? 0));
    if (gain > 0) shares.set(key, share);
    filled += gain;
    // Thirds and the like do not add up exactly, and the percentage is rounded down.
    bar?.update(Number(filled.toFixed(6)), { finished });
    return key;
  };
  events.on("study.started", (study) => {
    finished = filled = study.finished;
    roundsOf = study.mostRounds;
    planned = study.planned;
    if (bar) bar.setTotal(study.planned);
    else if (finished < study.planned)
      bar = bars.create(study.planned, filled, { calls, finished, noun: "deliberations" });
    bar?.update({ noun: "deliberations" });
  });
  events.on("scoring.started", ({ planned }) => {
    bar ??= bars.create(planned, 0, { calls });
    bar.setTotal(planned);
    finished = 0;
    bar.update(0, { finished, noun: "scored" });
  });
  events.on("scoring.completed", () => bar?.update(++finished, { finished }));
  events.on("call.completed", () => bar?.update({ calls: ++calls }));
  events.on("round.completed", (at) => {
    const rounds = roundsOf.get(at.condition) as number;
    // Rules play a round about as fast as the bar takes to note it.
    if (at.round % Math.ceil((planned * rounds) / MOST_STEPS) === 0) advance(at, (at.round + 1) / rounds);
  });
  events.on("deliberation.completed", (at) => {
    finished++;
    shares.delete(advance(at, 1));
  });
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
