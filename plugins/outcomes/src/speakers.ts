import { attendanceOf, type Condition, EXPECTED, type Run, SPOKEN, type StudyData } from "@delibera/core";

const hasValue = ({ rounds, dimensions }: Run, round: number, agent: number): boolean =>
  !Number.isNaN(rounds[round]?.[agent * dimensions.length] ?? Number.NaN);

/** A file has no turns. A probe did not ask an agent in a round if no run has its answer there, not even one without a failure. */
function unaskedInFile(runs: readonly Run[]): (round: number, id: string) => boolean {
  const [blank, filled] = [new Set<string>(), new Set<string>()];
  for (const run of runs) {
    for (const round of new Set([0, run.rounds.length - 1])) {
      for (const [agent, id] of run.agents.entries()) {
        if (hasValue(run, round, agent)) filled.add(`${round} ${id}`);
        else if (run.status === "valid") blank.add(`${round} ${id}`);
      }
    }
  }
  return (round, id) => blank.has(`${round} ${id}`) && !filled.has(`${round} ${id}`);
}

/** Who was asked for an answer in one condition. An agent that has not been asked yet has no opinion, and has lost none. */
export class Speakers {
  #isUnasked?: ReturnType<typeof unaskedInFile>;

  constructor(
    readonly condition: Condition,
    private readonly data: StudyData,
  ) {}

  /** Those of `agents` that should have an answer at the end of a round. Of a file, only the first and the last are known. */
  askedBy(run: Run, round: number, agents: Int32Array): Int32Array {
    if (run.dimensions.length === 0 || agents.every((agent) => hasValue(run, round, agent))) return agents;
    const wasAsked = this.#testOf(run, round);
    return agents.filter((agent) => hasValue(run, round, agent) || wasAsked(agent));
  }

  /** Whether an agent with no answer was asked for one. */
  #testOf(run: Run, round: number): (agent: number) => boolean {
    const { on = SPOKEN, agents, series } = run;
    const { spec, name } = this.condition;
    const attendance = (on === SPOKEN || on === EXPECTED) && attendanceOf(run);
    if (attendance) return (agent) => attendance.nextAsked(agent) <= round;
    if (on === SPOKEN) return () => true;
    if (!spec) {
      this.#isUnasked ??= unaskedInFile([...this.data.runs({ condition: name })]);
      return (agent) => !this.#isUnasked?.(round, agents[agent]);
    }
    const answers = spec.probes?.[on] && series?.[on]?.turns;
    if (!answers) return () => true;
    const asked = new Set(answers.flatMap((turn) => (Number(turn.round) <= round ? turn.agent : [])));
    return (agent) => asked.has(agents[agent]);
  }
}
