import {
  attendanceOf,
  type Condition,
  EXPECTED,
  type Run,
  SAT_OUT,
  SPOKEN,
  type StudyData,
  seriesNames,
} from "@delibera/core";

const hasValue = ({ rounds, dimensions }: Run, round: number, agent: number): boolean =>
  !Number.isNaN(rounds[round]?.[agent * dimensions.length] ?? Number.NaN);

/** An agent that joins in a later phase may also have to wait for a partner. */
function firstRoundOf(run: Run, agent: number): number {
  const attendance = attendanceOf(run);
  if (!attendance) return 0;
  let round = attendance.nextAsked(agent);
  while (attendanceOf(run, SAT_OUT)?.wasAsked(agent, round) === false) round = attendance.nextAsked(agent, round + 1);
  return round;
}

/** Where a file does not say, a probe did not ask an agent in a round if no run has its answer, not even a valid one. */
function unaskedInFile(runs: readonly Run[]): (round: number, id: string) => boolean {
  const [blank, filled] = [new Set<string>(), new Set<string>()];
  for (const run of runs) {
    for (const round of run.rounds.keys()) {
      for (const [agent, id] of run.agents.entries()) {
        if (hasValue(run, round, agent)) filled.add(`${round} ${id}`);
        else if (run.status === "valid") blank.add(`${round} ${id}`);
      }
    }
  }
  return (round, id) => blank.has(`${round} ${id}`) && !filled.has(`${round} ${id}`);
}

/** Failed runs have no further series, so they alone show nothing. */
function isAbsentFromFile(runs: readonly Run[], on: string): boolean {
  const lacks = ({ series, rounds }: Run): boolean =>
    Boolean(series && !series[on]) && rounds.every((opinions) => opinions.every(Number.isNaN));
  return runs.some(({ status }) => status !== "failed") && runs.every(lacks);
}

/** Who was asked for an answer in one condition. An agent that has not been asked yet has no opinion, and has lost none. */
export class Speakers {
  #isUnasked?: ReturnType<typeof unaskedInFile>;
  #lacksSeries?: boolean;

  constructor(
    readonly condition: Condition,
    private readonly data: StudyData,
  ) {}

  /** Whether only other conditions have the series that is analysed. */
  get lacksSeries(): boolean {
    const { condition, data } = this;
    const { on = SPOKEN } = data;
    if (on === SPOKEN) return false;
    this.#lacksSeries ??= condition.spec
      ? !seriesNames(condition).includes(on)
      : isAbsentFromFile([...data.runs({ condition: condition.name })], on);
    return this.#lacksSeries;
  }

  /** Those of `agents` that should have an answer at the end of a round. */
  askedBy(run: Run, round: number, agents: Int32Array): Int32Array {
    if (run.dimensions.length === 0 || agents.every((agent) => hasValue(run, round, agent))) return agents;
    const wasAsked = this.#testOf(run, round);
    return agents.filter((agent) => hasValue(run, round, agent) || wasAsked(agent));
  }

  /** Whether an agent with no answer was asked for one. */
  #testOf(run: Run, round: number): (agent: number) => boolean {
    const { on = SPOKEN, agents, series } = run;
    const { spec, name } = this.condition;
    if (on !== SPOKEN && this.lacksSeries) return () => false;
    if (on === SPOKEN || (on === EXPECTED && attendanceOf(run))) return (agent) => firstRoundOf(run, agent) <= round;
    const { probedFrom, unprobed } = series?.[on] ?? {};
    // A probe's last round is unprobed only after an early stop. That depends on the answers, so the reading is lost.
    const isDue = !unprobed?.includes(round) || round === run.rounds.length - 1;
    if (probedFrom) return (agent) => isDue && Number(probedFrom.get(agents[agent])) <= round;
    if (spec) return () => true;
    this.#isUnasked ??= unaskedInFile([...this.data.runs({ condition: name })]);
    return (agent) => !this.#isUnasked?.(round, agents[agent]);
  }
}
