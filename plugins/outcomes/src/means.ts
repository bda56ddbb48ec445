// Expected answers and probes hold the mean of an answer, and not the answer. A measure of them must estimate what
// it would be on answers that were drawn, or else have no value.
import {
  attendanceOf,
  type Condition,
  EXPECTED,
  holdsChances,
  type Run,
  revisionOf,
  SPOKEN,
  type StudyData,
  scriptedAgents,
  seriesOf,
} from "@delibera/core";
import { chosenAgents } from "./agents.js";

const OF_GOLD = ["accuracy", "firstAccuracy", "accuracyOfAll", "firstAccuracyOfAll", "error"];
const NEEDS_DRAWS = "this series holds each agent's mean answer, and not the answers that were drawn";
const OF_LISTS = "agents answer aloud with a list of chances, and this series asks them for one label";
const DEPENDENT = "agents hear each other within a round, so their draws are not independent";

export const asSpoken = (run: Run): Run => ({ ...run, ...seriesOf(run, SPOKEN), on: SPOKEN });

/** A probe of scores is a mean even if it is sampled, since the scale is listed in two directions. */
export function holdsMeans(run: Run): boolean {
  const { on = SPOKEN, kind, rounding, dimensions } = run;
  const spoken = on === SPOKEN ? undefined : seriesOf(run, SPOKEN);
  if (!spoken) return false;
  const isOfScale = kind === "scores" && !rounding && spoken.rounding && `${spoken.dimensions}` === `${dimensions}`;
  // A run that lacks the series has blanks in the form of its spoken answers.
  return (on === EXPECTED && kind !== "choice" && !rounding) || holdsChances(run) || Boolean(isOfScale);
}

/** Whose opinions are the chances of one draw. A scripted agent keeps its spoken opinion in every series. */
export function drawnIn(run: Run): ((agent: number) => boolean) | undefined {
  if (!holdsChances(run)) return undefined;
  const scripted = scriptedAgents(run);
  return (agent) => !scripted.has(agent);
}

/** Whether an agent was not asked in a round, and keeps its last reading. A file has only the values to tell by. */
export function isCarried(run: Run, round: number, agent: number): boolean {
  const { rounds, dimensions, agents, on = SPOKEN } = run;
  const slots = dimensions.map((_, at) => agent * dimensions.length + at);
  if (round === 0 || slots.some((slot) => rounds[round][slot] !== rounds[round - 1][slot])) return false;
  const hasTurn = (run.series?.[on]?.turns ?? run.turns).some(
    (one) => one.round === round && one.agent === agents[agent],
  );
  return !hasTurn || attendanceOf(run)?.wasAsked(agent, round) === false;
}

function hearsWithinRound({ turns, agents }: Run): boolean {
  return turns.some(({ agent, round, spans }) =>
    spans.some(
      ({ from }) =>
        from?.round === round && from.sender !== agent && agents.includes(agent) && agents.includes(from.sender),
    ),
  );
}

/** How the series of one condition is measured. On a series of answers, it changes nothing. */
export class Means {
  /** The measures that have no value here, each with the reason. */
  readonly withheld = new Map<string, string>();
  /** Why the share of a gap that listeners close has no value, if it has none. */
  whyNoPull?: string;
  isPresent = false;
  areChances = false;
  /** The step of the spoken answers, where some of them stand in for last answers. */
  step = 0;
  #lastRound = 0;

  constructor(
    { name, spec }: Condition,
    data: StudyData,
    private readonly among?: string[],
  ) {
    if ((data.on ?? SPOKEN) === SPOKEN) return;
    const steps = new Map<number, number>();
    for (const run of data.runs({ condition: name })) {
      if (run.rounds.length === 0 || run.status === "failed" || !holdsMeans(run)) continue;
      this.isPresent = true;
      this.areChances ||= holdsChances(run);
      this.#withhold(run);
      if (run.on !== EXPECTED) continue;
      const [last, step, scripted] = [run.rounds.length - 1, asSpoken(run).rounding?.step ?? 0, scriptedAgents(run)];
      steps.set(last, step);
      if (run.agents.some((_, agent) => !scripted.has(agent) && isCarried(run, last, agent))) this.step = step;
    }
    this.#lastRound = spec?.rounds ?? Math.max(0, ...steps.keys());
    for (const [last, step] of steps) if (last < this.#lastRound) this.step = step;
  }

  /**
   * The run as its rounds are measured. Whether an agent is asked again may depend on the answer that it drew, so one
   * that was not asked keeps that answer, and not its mean.
   */
  read(run: Run): Run {
    if (!this.isPresent) return run;
    const graded = this.areChances ? run : { ...run, gold: undefined, goldValue: undefined };
    if (run.on !== EXPECTED) return graded;
    const [said, size] = [asSpoken(run).rounds, run.dimensions.length];
    const rounds = run.rounds.map((opinions, round) => {
      const carried = run.agents.map((_, agent) => isCarried(run, round, agent));
      return opinions.map((value, slot) => (carried[Math.floor(slot / size)] ? said[round][slot] : value));
    });
    return { ...graded, rounds };
  }

  /** The run as its end is measured. An early stop depends on the answers that were drawn, so those are its last. */
  ended(run: Run): Run {
    const last = run.rounds.length - 1;
    if (!this.isPresent || run.on !== EXPECTED || last < 0 || last >= this.#lastRound) return run;
    return { ...run, rounds: run.rounds.with(last, asSpoken(run).rounds[last]) };
  }

  kept<Measures extends Record<string, number | undefined>>(measures: Measures): Measures {
    for (const measure of this.withheld.keys()) delete measures[measure];
    return measures;
  }

  #withhold(run: Run): void {
    const withhold = (reason: string, applies: boolean, ...measures: string[]): void => {
      for (const measure of applies ? measures : [])
        if (!this.withheld.has(measure)) this.withheld.set(measure, reason);
    };
    const areChances = holdsChances(run);
    const isOfLists = areChances && asSpoken(run).kind === "distribution";
    const isPanel = chosenAgents(run, this.among).length > 1;
    const isGraded = run.goldValue !== undefined || (run.gold !== undefined && run.dimensions.length > 1);
    const isDependent = run.on === EXPECTED && hearsWithinRound(run);
    withhold(NEEDS_DRAWS, !areChances && isGraded, ...OF_GOLD);
    withhold(NEEDS_DRAWS, !areChances && isPanel, "agreement", "polarisation");
    withhold(NEEDS_DRAWS, isPanel, "spread");
    withhold(OF_LISTS, isOfLists && isGraded, "brier", "panelBrier");
    withhold(OF_LISTS, isOfLists && isPanel, "polarisation");
    withhold(DEPENDENT, isDependent && isPanel, "agreement", "polarisation");
    withhold(DEPENDENT, isDependent && isPanel && isGraded, "panelBrier");
    const startsFromMean = run.graphs.some(
      (_, round) => round + 1 < run.rounds.length && revisionOf(run, round).before === run.rounds[round],
    );
    if (startsFromMean && (!areChances || isOfLists)) this.whyNoPull = isOfLists ? OF_LISTS : NEEDS_DRAWS;
  }
}
