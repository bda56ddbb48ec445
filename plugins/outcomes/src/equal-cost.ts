// An arm's accuracy against that of a vote which costs as much. The votes come from an arm of independent answers.
import { type Condition, type Row, type Run, SettingError, type StudyData } from "@delibera/core";
import { groupBy, jackknife, mean, Random, remembered, type UnitValues } from "@delibera/stats";
import { chosenAgents } from "./agents.js";
import { type Comparison, comparisonOf, type Evidence, effectOf, talliesOf } from "./comparisons.js";
import type { Planned } from "./design.js";
import { differenceOf, matched, type Paired, refused } from "./difference.js";
import { answering, hasGold, hasLabels, isNear, type Standards, TOLERANCE } from "./measure-round.js";
import { effortOf } from "./measure-run.js";
import { Arm, type Outcome } from "./outcome.js";
import { byNumber, placeOf } from "./sample.js";
import { intervalOf } from "./tables.js";
import type { Tally } from "./tally.js";
import { voteAccuracy } from "./vote.js";

/** The exact curve takes time in proportion to the cube of this. */
const MOST_VOTERS = 200;
const COST_WORDS = { tokens: "tokens", cost: "prices", calls: "calls" };

/** The accuracy of a vote of 1, 2 and so on of the agents' last answers. It is empty where none is right or wrong. */
function votesIn(run: Run, agents: Int32Array, { tolerance }: Standards): number[] {
  const [opinions, size] = [run.rounds[run.rounds.length - 1], run.dimensions.length];
  const answered = answering(opinions, agents, size);
  if (!hasGold(run) || answered.length === 0) return [];
  const answerOf = (agent: number): number => {
    const opinion = [...opinions.subarray(agent * size, (agent + 1) * size)];
    if (!hasLabels(run)) return opinion[0];
    const largest = Math.max(...opinion);
    const favourites = opinion.flatMap((share, label) => (share >= largest - TOLERANCE ? label : []));
    return favourites.length > 1 ? new Random(run.item, run.replicate, agent).pick(favourites) : favourites[0];
  };
  const isRight = (answer: number): boolean =>
    hasLabels(run) ? answer === run.gold : isNear(answer, Number(run.goldValue), tolerance);
  const answers = [...groupBy(answered, answerOf)];
  const [right, wrong] = [true, false].map((wanted) =>
    answers.flatMap(([answer, { length }]) => (isRight(answer) === wanted ? length : [])),
  );
  return voteAccuracy(right, wrong, agents.length - answered.length);
}

const votersIn = (run: Run, { speakers }: Tally, { among }: Evidence["options"]): Int32Array =>
  speakers.askedBy(run, run.rounds.length - 1, chosenAgents(run, among));

/** The tally's outcomes with other measures. A deliberation without a result has none. */
function remeasured(
  { condition, final }: Tally,
  data: StudyData,
  read: (run: Run, outcome: Outcome) => Outcome["measures"],
): Arm {
  const tallied = new Map(final.entries.map((outcome) => [outcome.place.run, outcome]));
  const outcomes = Array.from(data.runs({ condition: condition.name }), (run): Outcome | [] => {
    const outcome = tallied.get(placeOf(run, data).run);
    // A running study may have gained this one since it was tallied.
    if (!outcome?.kept.run) return outcome ? { ...outcome, measures: {} } : [];
    // Where only a supervisor answers, no agent's answer is lost.
    return { ...outcome, measures: read(run, outcome), kept: outcome.asked > 0 ? outcome.kept : { agents: 1 } };
  }).flat();
  return new Arm(final.isFile, outcomes);
}

/** Its accuracy is that of its verdict, or without one that of a vote of its last answers. */
function rivalArm(tally: Tally, data: StudyData, { options }: Evidence): Arm {
  const hasVerdicts = tally.final.of("verdictAccuracy").size > 0;
  return remeasured(tally, data, (run, { measures }) => ({
    accuracy: hasVerdicts ? measures.verdictAccuracy : votesIn(run, votersIn(run, tally, options), options).at(-1),
    spent: measures[options.costMeasure],
  }));
}

/** Its measures are the accuracy of a vote of k under the name k, the cost of each voter, and that of the steps before them. */
function votingArm(tally: Tally, data: StudyData, { options }: Evidence): Arm {
  return remeasured(tally, data, (run) => {
    const agents = votersIn(run, tally, options);
    const ids = new Set(Array.from(agents, (agent) => run.agents[agent]));
    const [voters, steps] = [
      run.turns.filter(({ agent }) => ids.has(agent)),
      run.turns.filter(({ round }) => round === null),
    ].map((turns) => effortOf(turns, data)[options.costMeasure]);
    const votes = votesIn(run, agents, options);
    const curve = Object.fromEntries(votes.map((accuracy, at) => [at + 1, accuracy]));
    return { ...curve, accuracy: votes[0], voters: agents.length, each: voters / agents.length, steps };
  });
}

/** Between two sizes, it is the accuracy of choosing one of them by lot so as to spend the same on average. */
function readOff(curve: readonly number[], voters: number): number {
  const within = Math.min(Math.max(voters, 1), curve.length);
  const below = Math.floor(within);
  return curve[below - 1] + (within - below) * (curve[Math.ceil(within) - 1] - curve[below - 1]);
}

interface Priced {
  paired: Paired;
  cells?: Row;
  /** Rows of the table `accuracyByCost`. */
  points?: Row[];
}

function priced(arms: Arm[], names: string[], { unit, options }: Evidence): Priced {
  const [rival, voting] = arms;
  const samples = matched(arms, "accuracy");
  if (samples[0].size === 0) return { paired: refused("no data") };
  if (!(rival.of("spent").size > 0 && voting.of("each").size > 0 && voting.of("steps").size > 0))
    return { paired: refused(`the ${COST_WORDS[options.costMeasure]} of some replies are unknown`) };
  const valuesOf = (side: number, measure: string | number): UnitValues =>
    samples[side].runs.of(String(measure)).meansBy(unit);
  const most = samples[1].runs.values("voters").reduce((least, voters) => Math.min(least, voters));
  const sizes = Array.from({ length: most }, (_, at) => at + 1);
  const columns = [
    valuesOf(0, "accuracy"),
    valuesOf(0, "spent"),
    ...["steps", "each", ...sizes].map((name) => valuesOf(1, name)),
  ];
  const [accuracy, spent, steps, each, ...curve] = columns.map(({ values }) => mean(values) as number);
  if (each === 0) return { paired: refused(`the answers of ${names[1]} cost nothing`) };
  const voters = (spent - steps) / each;
  const points = [
    { condition: names[0], voters: null, spent, ...intervalOf("accuracy", columns[0], unit) },
    ...sizes.map((size) => ({
      condition: names[1],
      voters: size,
      spent: steps + size * each,
      ...intervalOf("accuracy", columns[size + 3], unit),
    })),
  ];
  const cells = { spent, voters };
  if (voters < 1 - TOLERANCE) return { paired: refused(`it costs less than one answer of ${names[1]}`), cells, points };
  if (voters > most + TOLERANCE) {
    const why = `it costs as much as ${voters.toFixed(1)} answers, and ${names[1]} has only ${most}`;
    return { paired: refused(why), cells, points };
  }
  const numbered = columns.map(byNumber);
  // The size of the vote is estimated too, so it is found anew as each item is left out.
  const estimate = jackknife(
    Array.from(columns[0].units, (number) => [1, ...numbered.map((values) => values[number])]),
    ([count, right, cost, fixed, perVoter, ...votes]) => (right - readOff(votes, (cost - fixed) / perVoter)) / count,
    unit,
  );
  const atCost = voting.entries.map((outcome) => {
    const { measures } = outcome;
    const own =
      measures.accuracy === undefined
        ? undefined
        : readOff(
            sizes.map((size) => Number(measures[size])),
            voters,
          );
    return { ...outcome, measures: { accuracy: own } };
  });
  const stratum = [
    [rival, 1],
    [new Arm(voting.isFile, atCost), -1],
  ] as const;
  const fixed = differenceOf([stratum], { measure: "accuracy", basis: "agents", limits: [0, 1], unit });
  const paired = { ...fixed, firstValue: accuracy, secondValue: readOff(curve, voters) };
  // Without a standard error, the plain difference has the sign test.
  return { paired: estimate.se === null ? paired : { ...paired, estimate }, cells, points };
}

function whyNoVote(tally: Tally, data: StudyData): string | undefined {
  const { condition, final, byRound, means } = tally;
  if (means.isPresent) return "a vote needs the answers that were drawn, and this series holds their means";
  if (!data.has.includes("usage")) return "a trajectory file does not say what its answers cost";
  if (byRound.length > 1) return `the agents of ${condition.name} answer more than once`;
  return final.panelSize > MOST_VOTERS ? `${condition.name} has more than ${MOST_VOTERS} agents` : undefined;
}

export function checkVoting(tests: readonly Planned[]): void {
  const voting = tests.flatMap(({ table, strata }): Condition[] => (table === "equalCost" ? [strata[0][1][0]] : []));
  const talking = voting.find(({ spec }) => Number(spec?.rounds) > 0);
  if (talking) {
    const problem = `the agents of "${talking.name}" answer more than once, so their answers are not independent.`;
    throw new SettingError(["equalCost"], `${problem} The second level of each pair needs rounds: 0.`);
  }
  if (voting.length > 0 && voting.every(({ hasGold: isGraded }) => isGraded === false))
    throw new SettingError(["equalCost"], "accuracy needs right answers, and no item to be asked has one.");
}

export function atEqualCost(
  tests: readonly Planned[],
  data: StudyData,
  evidence: Evidence,
): { comparisons: Comparison[]; points: Row[] } {
  const votingArms = new Map<Tally, Arm>();
  const results = tests.map((planned) => {
    const [rival, voting] = talliesOf(planned, evidence);
    const obstacle = planned.obstacle ?? whyNoVote(voting, data);
    const {
      paired,
      cells,
      points = [],
    }: Priced = obstacle
      ? { paired: refused(obstacle) }
      : priced(
          [rivalArm(rival, data, evidence), remembered(votingArms, voting, () => votingArm(voting, data, evidence))],
          [rival, voting].map(({ condition }) => condition.name),
          evidence,
        );
    const { measure, effect } = evidence.options;
    const chosen = measure === undefined || /accuracy/i.test(measure) ? effect : undefined;
    const comparison = comparisonOf(planned, "verdictAccuracy", paired, effectOf("verdictAccuracy", chosen), 1);
    const isRefused = paired.n === 0 && paired.estimate.reason !== "no data";
    const { group, contrast } = planned.labels;
    return {
      comparison: { ...comparison, isRefused, cells: { spent: null, voters: null, ...cells } },
      points: points.map((point) => ({ group, contrast, ...point })),
    };
  });
  return { comparisons: results.map(({ comparison }) => comparison), points: results.flatMap(({ points }) => points) };
}
