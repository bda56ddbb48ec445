import { sparseRows } from "@delibera/stats";
import type { Condition, Run, StudyData } from "./contracts/analysis.js";
import { EXPECTED, type Series, SPOKEN, type Transcript, type Turn } from "./contracts/run.js";
import type { OpinionSpace } from "./contracts/task.js";
import { InputError, suggest } from "./errors.js";
import type { ProbeSpec } from "./spec.js";

/** Every key is set, so that spreading it over another space leaves nothing of that one. */
export function spaceOf({ kind, isOpen, dimensions, gold, goldValue, range, rounding }: OpinionSpace): OpinionSpace {
  return { kind, isOpen, dimensions, gold, goldValue, range, rounding };
}

/** Any series of a run, whichever one the run is read on. */
export function seriesOf(run: Run, name: string): Series | undefined {
  if (name === (run.on ?? SPOKEN)) return { ...spaceOf(run), rounds: run.rounds, graphs: run.graphs };
  return run.series && Object.hasOwn(run.series, name) ? run.series[name] : undefined;
}

/** The rounds that a probe asks for in a deliberation that ended with round `last`. */
export function probedRounds({ rounds }: Pick<ProbeSpec, "rounds">, last: number): number[] {
  if (rounds === "all") return Array.from({ length: last + 1 }, (_, round) => round);
  return rounds.map((round) => (round === "last" ? last : round === "next" ? last + 1 : round));
}

/** Whether a probe was asked in a round. In a file that does not say, it was if the round has any value. */
export function wasProbed(run: Run, probe: string, round: number): boolean {
  const unprobed = run.series?.[probe]?.unprobed;
  return unprobed ? !unprobed.includes(round) : seriesOf(run, probe)?.rounds[round]?.every(Number.isNaN) === false;
}

/**
 * Whether the run's opinions are the chances of an answer that is one label, as expected answers and probes are. Such an
 * opinion stands for a draw. A distribution that an agent stated stands for its likeliest label.
 */
export function holdsChances(run: Run): boolean {
  const { on = SPOKEN, kind, rounding } = run;
  const spoken = on === SPOKEN || kind !== "distribution" ? undefined : seriesOf(run, SPOKEN);
  if (spoken?.kind !== "distribution") return spoken !== undefined;
  // A probe of a task with ranked lists asks for one label, so it lacks their rounding.
  return on !== EXPECTED && spoken.rounding !== undefined && !rounding;
}

/** A scorer's series has agents of its own, who hear nobody. One may be the supervisor or a step, which is its own group. */
function withAgents(run: Run, { agents = [], rounds }: Series): Pick<Run, "agents" | "agentAttributes" | "graphs"> {
  const places = agents.map((id) => run.agents.indexOf(id));
  const attributes = Object.entries(run.agentAttributes).map(([name, values]) => [
    name,
    places.map((place, index) => values[place] ?? (name === "group" ? agents[index] : "")),
  ]);
  const graph = sparseRows(agents.length, { sources: [], targets: [] });
  return { agents, agentAttributes: Object.fromEntries(attributes), graphs: rounds.slice(1).map(() => graph) };
}

/**
 * The run with another series as its opinions. Decisions and stated confidence belong to what was said, so they are
 * left out. Where the run lacks the series, every answer is missing.
 */
function runOn(run: Run, name: string): Run {
  const { on = SPOKEN } = run;
  if (name === on) return run;
  const own = seriesOf(run, on) as Series;
  const series = seriesOf(run, name) ?? { ...own, rounds: own.rounds.map((round) => round.map(() => Number.NaN)) };
  return {
    ...run,
    ...spaceOf(series),
    on: name,
    rounds: series.rounds,
    graphs: (series.graphs ?? run.graphs).slice(0, Math.max(0, series.rounds.length - 1)),
    ...(series.agents && { ...withAgents(run, series), interventions: undefined }),
    decisions: [],
    turns: run.turns.map(({ confidence: _, ...turn }) => turn),
    series: { ...run.series, [on]: own },
  };
}

/** The run on each series that it has, its own first. */
export function everySeries(run: Run): Run[] {
  const others = Object.entries(run.series ?? {}).filter(([name, { rounds }]) => name !== run.on && rounds.length > 0);
  return [run, ...others.map(([name]) => runOn(run, name))];
}

/** The series that a condition's deliberations have. */
export function seriesNames({ spec, scorers }: Pick<Condition, "spec" | "scorers">): string[] {
  const { agents = {}, probes } = spec ?? {};
  const voices = Object.values(agents).flatMap((group) => Object.values(group.voices));
  return [
    SPOKEN,
    ...(voices.some(({ settings }) => settings.probabilities) ? [EXPECTED] : []),
    ...Object.keys({ ...probes, ...scorers }),
  ];
}

/** What to tell the user of a study whose answers give no number, and that no scorer or probe measures. */
export function nothingToMeasure(conditions: readonly Condition[]): string | undefined {
  const isUnmeasured = ({ isFreeText, spec, scorers }: Condition): boolean =>
    isFreeText === true && !scorers && !Object.values(spec?.probes ?? {}).some(({ task }) => task);
  if (conditions.length === 0 || !conditions.every(isUnmeasured)) return undefined;
  return (
    "This study has nothing to measure: its answers are free text, and it has no scorer. Add one, now or after the run, " +
    "such as `score: { quality: { judge: { model: MODEL, rubric: rubric.md } } }`, or `score: { right: match }` for items with a `gold`."
  );
}

/** Every turn that asked a model: those of the deliberation, then those of each probe and scorer, with its name. */
export function everyTurn({
  turns,
  series,
}: Pick<Transcript, "turns" | "series">): (Turn & { probe?: string; scorer?: string })[] {
  if (!series) return turns;
  const probed = Object.entries(series).flatMap(([name, own]) =>
    (own.turns ?? []).map((turn) => ({ ...turn, ...(own.grades ? { scorer: name } : { probe: name }) })),
  );
  return [...turns, ...probed];
}

export function checkSeries(name: string, known: readonly string[] = [SPOKEN]): void {
  if (!known.includes(name)) throw new InputError(`there is no series "${name}". ${suggest(name, known)}`);
}

/** The data as an analyzer sees them under `on: NAME`. */
export function dataOn(data: StudyData, name: string): StudyData {
  if (name === (data.on ?? SPOKEN)) return data;
  return {
    ...data,
    on: name,
    has: data.has.filter((need) => need !== "decisions"),
    *runs(only) {
      for (const run of data.runs(only)) yield runOn(run, name);
    },
  };
}
