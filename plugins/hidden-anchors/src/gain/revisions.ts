import { answersAfter, firstAnswers, hearsNobody, seatAgents, type Trajectory } from "../dynamics/index.js";
import { zeros } from "../dynamics/zeros.js";
import type { Gains } from "./agent-gains.js";
import type { Answers, Replicates } from "./answers.js";
import { heardOf, ruleTerms, sharpened } from "./rule-terms.js";
import type { Variables } from "./variables.js";

/** What the rows of one condition have in common. */
export interface Setting {
  answers: Answers;
  variables: Variables;
  /** The weight of an agent's first answer in its next one, over that of its last. */
  firstOverLast: number;
}

/** Takes a row, the factor that evens out its noise, and its step. The row is reused. */
export type RowSink = (row: Float64Array, scale: number, step: number) => void;

/** One run's values at one revision, by variable and then cell. */
interface Revision {
  /** `next`, `seen` and `remembered`. */
  answers: Float64Array[];
  rule: Float64Array[];
  /** What `elsewhere` is the mean of. */
  shared: Float64Array[];
  /** `earlier` and `start`, before their means are taken off. */
  instruments: Float64Array[];
}

/** The noise of a probability is taken to have a variance in proportion to the probability plus this. */
const NOISE_FLOOR = 0.06;

/** The mean of each cell's last two answers. */
function lateAnswers(rounds: readonly Float64Array[]): Float64Array {
  return rounds[0].map((_, cell) => {
    let total = 0;
    let count = 0;
    for (let round = rounds.length - 1; round >= 0 && count < 2; round--) {
      if (Number.isNaN(rounds[round][cell])) continue;
      total += rounds[round][cell];
      count++;
    }
    return total / count;
  });
}

/** Each dimension's mean over the agents that answered in any of these rounds. */
function meanAnswer(rounds: readonly Float64Array[], dimensionCount: number): Float64Array {
  const [totals, counts] = [zeros(dimensionCount), zeros(dimensionCount)];
  for (const values of rounds) {
    for (let cell = 0; cell < values.length; cell++) {
      if (Number.isNaN(values[cell])) continue;
      totals[cell % dimensionCount] += values[cell];
      counts[cell % dimensionCount]++;
    }
  }
  return totals.map((total, dimension) => total / counts[dimension]);
}

function* revisionsOf(run: Trajectory, gains: Gains[], { answers, firstOverLast }: Setting): Generator<Revision> {
  const { rounds, graphs } = run;
  const dimensionCount = run.dimensions.length;
  const first = firstAnswers(rounds);
  const late = lateAnswers(rounds);
  const [start, end] = [rounds[0], late].map((values) => {
    const mean = meanAnswer([values], dimensionCount);
    return values.map((_, cell) => mean[cell % dimensionCount]);
  });
  const bends = (own: Float64Array, heard: Float64Array): Float64Array[] =>
    answers.areDistributions ? [sharpened(own, heard, dimensionCount)] : [];
  // Each cell's latest answer before the one that it revises, and that answer itself at step 0.
  let previous = rounds[0];
  const revised = new Int32Array(previous.length);
  for (let step = 0; step < rounds.length - 1; step++) {
    const [own, next, graph] = [rounds[step], answersAfter(run, step), graphs[step]];
    // An agent that has sat out may lag. Its earlier answer is then its first or its last, and shares their noise.
    const earlier = run.sitsOut
      ? previous.map((value, cell) => (revised[cell] < Math.min(step, 2) ? Number.NaN : value))
      : previous;
    const [heard, heardBefore, heardFirst, heardLate] = [own, earlier, first, late].map((values) =>
      heardOf(graph, values, dimensionCount),
    );
    const heardByOthers = heardOf(graph, heardBefore, dimensionCount);
    const rule = ruleTerms({ own, heard, first, graph, dimensionCount, gains, step }, answers);
    const [cleanFirst, pull, latest] = [zeros(own.length), zeros(own.length), zeros(own.length)];
    for (let cell = 0; cell < own.length; cell++) {
      // Noise in the first answer and in the last one both enter the residual. In this difference they cancel.
      cleanFirst[cell] = first[cell] - firstOverLast * own[cell];
      pull[cell] = heard[cell] - own[cell];
      const hasSatOut = run.sitsOut && hearsNobody(graph, Math.floor(cell / dimensionCount));
      latest[cell] = hasSatOut || Number.isNaN(own[cell]) ? previous[cell] : own[cell];
      if (!hasSatOut) revised[cell]++;
    }
    yield {
      answers: [next, own, heard, first, earlier, heardBefore, heardFirst],
      rule,
      shared: [own, heard, first, late, heardLate, start, end, ...bends(own, heard)],
      instruments: [
        // At step 1 the answer before last is the first answer, and holds its noise.
        step < 2 ? cleanFirst : earlier,
        heardBefore,
        heardByOthers,
        cleanFirst,
        ...bends(step < 2 ? heardBefore : earlier, heardBefore),
        start,
        pull,
      ],
    };
    previous = latest;
  }
}

function isComplete({ answers, instruments }: Revision, cell: number): boolean {
  for (const values of answers) if (Number.isNaN(values[cell])) return false;
  for (const values of instruments) if (Number.isNaN(values[cell])) return false;
  return true;
}

/** Gives the rows of one agent and dimension: one for each revision, in which that is the cell `cells[index]`. */
type RowWriter = (revisions: Revision[], cells: number[], scale: number, step: number) => void;

function rowWriter({ answers: { centre }, variables }: Setting, sink: RowSink): RowWriter {
  const { rule, shared, elsewhere } = variables;
  const answers = [variables.next, ...variables.seen, ...variables.remembered];
  const instruments = [...variables.earlier, ...variables.start];
  const row = new Float64Array(variables.count);
  const totals = new Float64Array(variables.count);
  row[variables.constant] = 1;
  return (revisions, cells, scale, step) => {
    const count = revisions.length;
    totals.fill(0);
    for (let index = 0; index < count; index++) {
      const revision = revisions[index];
      const cell = cells[index];
      for (let k = 0; k < elsewhere.length; k++) totals[elsewhere[k]] += revision.shared[k][cell];
      for (let k = 0; k < instruments.length; k++) totals[instruments[k]] += revision.instruments[k][cell];
    }
    // Answers are taken from their centre, so that the sums keep their precision on a scale far from 0.
    for (let k = 0; k < shared.length; k++) row[shared[k]] = totals[elsewhere[k]] / count - centre;
    for (let index = 0; index < count; index++) {
      const revision = revisions[index];
      const cell = cells[index];
      for (let k = 0; k < answers.length; k++) row[answers[k]] = revision.answers[k][cell] - centre;
      for (let k = 0; k < rule.length; k++) row[rule[k]] = revision.rule[k][cell];
      for (let k = 0; k < elsewhere.length; k++) {
        const mean = (totals[elsewhere[k]] - revision.shared[k][cell]) / (count - 1);
        row[elsewhere[k]] = k < shared.length ? mean - centre : mean;
      }
      for (let k = 0; k < instruments.length; k++) {
        row[instruments[k]] = revision.instruments[k][cell] - totals[instruments[k]] / count;
      }
      sink(row, scale, step);
    }
  };
}

/**
 * Gives `sink` a row for each revision that the same agent also made in another replicate. `scales` even out the
 * dimensions of scores. A label has no rows until somebody has named it.
 */
export function addRevisions(
  runs: Replicates,
  gains: ReadonlyMap<string, Gains>,
  scales: readonly number[],
  setting: Setting,
  sink: RowSink,
): void {
  const { areDistributions } = setting.answers;
  const size = runs[0].dimensions.length;
  const { count, seats } = seatAgents(runs);
  const places = Array.from({ length: count }, (): { run: number; agent: number }[] => []);
  for (const [run, { scripted }] of runs.entries()) {
    for (const [agent, seat] of seats[run].entries()) if (!scripted?.has(agent)) places[seat].push({ run, agent });
  }
  const sources = runs.map((run) =>
    revisionsOf(
      run,
      run.agents.map((agent) => gains.get(agent) ?? { alpha: 0, own: 0 }),
      setting,
    ),
  );
  const write = rowWriter(setting, sink);
  const isNamed = Array<boolean>(size).fill(!areDistributions);
  for (let step = 0; ; step++) {
    const revisions = sources.map((source): Revision | undefined => source.next().value);
    if (revisions.filter(Boolean).length < 2) return;
    const [before, now] = [Math.max(0, step - 1), step].map((round) =>
      meanAnswer(
        runs.flatMap(({ rounds }) => rounds.slice(round, round + 1)),
        size,
      ),
    );
    for (let dimension = 0; dimension < size; dimension++) {
      isNamed[dimension] ||= now[dimension] > 0;
      if (!isNamed[dimension]) continue;
      const scale = areDistributions ? 1 / Math.sqrt((before[dimension] || 0) + NOISE_FLOOR) : scales[dimension];
      for (const place of places) {
        const answered: Revision[] = [];
        const cells: number[] = [];
        for (const { run, agent } of place) {
          const revision = revisions[run];
          if (!revision || !isComplete(revision, agent * size + dimension)) continue;
          answered.push(revision);
          cells.push(agent * size + dimension);
        }
        if (answered.length > 1) write(answered, cells, scale, step);
      }
    }
  }
}
