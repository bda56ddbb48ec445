// What an agent started from, heard and then answered. Every measure of a pull towards others is to be taken from this.
import type { SparseRows } from "@delibera/stats";
import type { Run, StudyData } from "./contracts/analysis.js";
import { EXPECTED, type Intervention, SPOKEN } from "./contracts/run.js";
import { reaches } from "./engine/interventions.js";
import { keepEdges } from "./engine/network.js";
import { seriesOf, wasProbed } from "./series.js";
import { attendanceOf } from "./silent-rounds.js";

/** The step from one round to the next. Opinions are laid out as a round's are. */
export interface Revision {
  before: Float64Array;
  after: Float64Array;
  graph: SparseRows;
  /** Everyone's opinions as a listener heard them: those said aloud, or what an intervention put in their place. */
  heardBy(listener: number): Float64Array;
}

/** The interventions that replaced an agent's answer, in any round or in one. */
export function replacementsIn({ interventions = [] }: Pick<Run, "interventions">, round?: number): Intervention[] {
  return interventions.filter(({ standing = [] }) => standing.some((one) => one === (round ?? one)));
}

function hearing(run: Run, round: number, said: Float64Array): Revision["heardBy"] {
  const { agents, dimensions } = run;
  const replacements = replacementsIn(run, round);
  if (replacements.length === 0) return () => said;
  const versions = new Map<string, Float64Array>();
  return (listener) => {
    const reached = replacements.map((one) => reaches(one, agents[listener], one.round ?? null));
    const known = versions.get(reached.join());
    if (known) return known;
    const heard = said.slice();
    for (const { from, opinion } of replacements.filter((_, index) => reached[index])) {
      const start = agents.indexOf(from) * dimensions.length;
      // A failed turn leaves no message to replace.
      if (!Number.isFinite(said[start])) continue;
      for (const [at, dimension] of dimensions.entries()) heard[start + at] = opinion?.[dimension] ?? Number.NaN;
    }
    versions.set(reached.join(), heard);
    return heard;
  };
}

/**
 * An expected answer is set against the last one said, so that a measure has the mean that it has on `spoken`. So is
 * the reading of a probe that was not asked the round before, and stands in for a turn.
 */
function startsFromSpoken(run: Run, round: number): boolean {
  const { on = SPOKEN } = run;
  return on === SPOKEN || on === EXPECTED || !wasProbed(run, on, round);
}

/** An agent that is not asked again cannot be pulled, and one that has no opinion yet cannot pull. */
function pullingEdges(run: Run, round: number): SparseRows {
  const attendance = attendanceOf(run);
  if (!attendance) return run.graphs[round];
  const hasOpinion = run.agents.map((_, agent) => attendance.nextAsked(agent) <= round);
  const revises = hasOpinion.map((has, agent) => has && attendance.wasAsked(agent, round + 1));
  return keepEdges(run.graphs[round], (source, target) => revises[target] && hasOpinion[source]);
}

/** The step from `round` to the next, on the run's own series. Ask `unknownPull` first whether it has a meaning. */
export function revisionOf(run: Run, round: number): Revision {
  const { rounds } = run;
  // A trajectory file may have no series named `spoken`.
  const spoken = run.on === undefined ? undefined : seriesOf(run, SPOKEN);
  const said = spoken ? (spoken.rounds[round] ?? rounds[round].map(() => Number.NaN)) : rounds[round];
  return {
    before: startsFromSpoken(run, round) ? said : rounds[round],
    after: rounds[round + 1],
    graph: pullingEdges(run, round),
    heardBy: hearing(run, round, said),
  };
}

/** Why the data's series cannot be set against what agents said and heard, if it cannot. */
export function unlikeSpoken(data: StudyData): string | undefined {
  const { on = SPOKEN, conditions } = data;
  if (on === SPOKEN) return undefined;
  const reason = `the series "${on}" answers another question than the one whose answers agents heard`;
  if (conditions.every(({ spec }) => spec))
    return conditions.some(({ spec, scorers }) => spec?.probes?.[on]?.task ?? scorers?.[on]) ? reason : undefined;
  for (const run of data.runs()) {
    const { dimensions, range } = seriesOf(run, SPOKEN) ?? run;
    if (run.rounds.length > 0 && `${dimensions} ${range}` !== `${run.dimensions} ${run.range}`) return reason;
  }
  return undefined;
}

/** A condition's first run that has rounds. In a file, one without has no agents, and so none of their attributes. */
export function firstPlayed(data: StudyData, condition: string): Run | undefined {
  for (const run of data.runs({ condition })) if (run.rounds.length > 0) return run;
  return undefined;
}

/** Why no pull can be measured from the data's rounds as they stand, if none can. */
export function unknownPull(data: StudyData): string | undefined {
  const hasPlaceholders = data.conditions.some(({ name }) =>
    firstPlayed(data, name)?.agentAttributes.placeholder?.some((text) => /^true$/i.test(text)),
  );
  return hasPlaceholders
    ? "some agents' answers of round 0 are placeholders, so that round does not hold what the others heard"
    : unlikeSpoken(data);
}
