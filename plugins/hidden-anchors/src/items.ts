import {
  attendanceOf,
  type Finding,
  firstPlayed,
  type Row,
  type Run,
  replacementsIn,
  SPOKEN,
  type StudyData,
  speakInTurn,
  unknownPull,
} from "@delibera/core";
import { counted } from "@delibera/stats";
import type { Trajectory } from "./dynamics/steps.js";
import { hasLoneAgent, haveSatOut } from "./sitting-out.js";

const ASSUMPTION = "its fits take each agent to hear the values that its neighbours have";

export function obstacleToFits(data: StudyData): string | undefined {
  const { on = SPOKEN, series } = data;
  for (const { name } of data.conditions) {
    const run = firstPlayed(data, name);
    if (run?.isOpen) return "its fits need a fixed set of answers, and short answers have none";
    if (run && attendanceOf(run))
      return `its fits take every agent to answer in every round, and in "${name}" phases or a moderator leave some out`;
  }
  const isUnheard = on !== SPOKEN && series?.includes(SPOKEN);
  return isUnheard ? `${ASSUMPTION}, and nobody heard the series "${on}". Run it on "${SPOKEN}"` : unknownPull(data);
}

export const IN_TURN =
  "agents speak in turn and hear answers of the same round, which would inflate the pull towards an anchor";

export function conditionsInTurn(data: StudyData): string[] {
  return data.conditions.flatMap(({ name }) => {
    const run = firstPlayed(data, name);
    return run && speakInTurn(run) ? name : [];
  });
}

export function obstacleToGain(data: StudyData): string | undefined {
  const { length } = data.conditions;
  return obstacleToFits(data) ?? (length > 0 && conditionsInTurn(data).length === length ? IN_TURN : undefined);
}

/** Says which runs `itemsOf` leaves out for a replaced answer. */
export function replacedRuns(data: StudyData, analysis: string): Finding[] {
  return data.conditions.flatMap(({ name, spec }) => {
    if (spec && !spec.intervene) return [];
    let count = 0;
    for (const run of data.runs({ condition: name })) count += Number(replacementsIn(run).length > 0);
    const text = `In ${name}, ${analysis} leaves out ${counted(count, "deliberation")} in which an answer was replaced, since ${ASSUMPTION}.`;
    return count > 0 ? { level: "note" as const, role: "check" as const, text } : [];
  });
}

/** The runs of one condition that have opinions and no replaced answer, item by item. */
export function* itemsOf(data: StudyData, condition: string): Generator<(Run & Pick<Trajectory, "sitsOut">)[]> {
  let runs: Run[] = [];
  let sitsOut: boolean | undefined;
  for (const run of data.runs({ condition })) {
    if (run.rounds.length === 0 || run.dimensions.length === 0 || replacementsIn(run).length > 0) continue;
    if (runs.length > 0 && runs[0].item !== run.item) {
      yield runs;
      runs = [];
    }
    if (sitsOut === undefined && hasLoneAgent(run)) sitsOut = haveSatOut(data, condition);
    runs.push(sitsOut ? Object.assign({ sitsOut }, run) : run);
  }
  if (runs.length > 0) yield runs;
}

/** A run without its texts and attributes, which are too much to keep for a whole condition or to send to a thread. */
export type Opinions = Trajectory & Pick<Run, "condition" | "item" | "replicate" | "kind" | "gold">;

export function opinionsOf(run: Opinions): Opinions {
  const { condition, item, replicate, kind, gold, agents, dimensions, rounds, graphs, sitsOut } = run;
  return { condition, item, replicate, kind, gold, agents, dimensions, rounds, graphs, sitsOut };
}

/** The dimension that escape is measured on: the right answer's, or the only one. */
export function goldOf({ gold, dimensions }: Opinions): number | undefined {
  return gold ?? (dimensions.length === 1 ? 0 : undefined);
}

/**
 * Builds each condition's rows, by table, and joins them. A condition that is the same experiment as an earlier one
 * gets a copy of that one's rows.
 */
export async function byCondition<Name extends string>(
  data: StudyData,
  names: readonly Name[],
  build: (condition: string, rows: Record<Name, Row[]>) => Promise<void>,
): Promise<Record<Name, Row[]>> {
  const tables = (rowsOf: (name: Name) => Row[]): Record<Name, Row[]> =>
    Object.fromEntries(names.map((name) => [name, rowsOf(name)])) as Record<Name, Row[]>;
  const built = new Map<string, Record<Name, Row[]>>();
  for (const { name: condition, sameAs, planned } of data.conditions) {
    const twin = data.conditions.find((other) => other.name === sameAs && other.planned === planned);
    const original = twin && built.get(twin.name);
    const rows = tables((name) => original?.[name].map((row) => ({ ...row, condition })) ?? []);
    if (!original) await build(condition, rows);
    built.set(condition, rows);
  }
  return tables((name) => [...built.values()].flatMap((rows) => rows[name]));
}

/** The rows of the conditions that are not a repeat of an earlier one. */
export function withoutTwins(data: StudyData, rows: Row[]): Row[] {
  const twins = new Set(data.conditions.filter(({ sameAs }) => sameAs !== undefined).map(({ name }) => name));
  return rows.filter(({ condition }) => !twins.has(String(condition)));
}
