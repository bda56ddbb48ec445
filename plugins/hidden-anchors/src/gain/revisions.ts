import { answersAfter, firstAnswers, satOut, seatAgents, type Trajectory } from "../dynamics/index.js";
import { zeros } from "../dynamics/zeros.js";
import type { Gains } from "./agent-gains.js";
import type { Answers, Replicates } from "./answers.js";
import { Products } from "./products.js";
import { heardOf, ruleTerms, sharpened } from "./rule-terms.js";
import { type Revision, RowWriter, type StepRows } from "./step-rows.js";
import type { Variables } from "./variables.js";

/** What the rows of one condition have in common. */
export interface Setting {
  answers: Answers;
  variables: Variables;
  /** The weight of an agent's first answer in its next one, over that of its last. */
  firstOverLast: number;
}

export interface ItemToFit {
  runs: Replicates;
  gains: ReadonlyMap<string, Gains>;
  /** They even out the dimensions of scores. */
  scales: readonly number[];
}

/** Sums of products over all revisions, and over those after the first. */
export type Sums = Record<"all" | "later", Float64Array>;

/** The noise of a probability is taken to have a variance in proportion to the probability plus this. */
const NOISE_FLOOR = 0.06;

/** The mean of each cell's last two answers. */
function lateAnswers(rounds: readonly Float64Array[]): Float64Array {
  const late = zeros(rounds[0].length);
  for (let cell = 0; cell < late.length; cell++) {
    let total = 0;
    let count = 0;
    for (let round = rounds.length - 1; round >= 0 && count < 2; round--) {
      if (Number.isNaN(rounds[round][cell])) continue;
      total += rounds[round][cell];
      count++;
    }
    late[cell] = total / count;
  }
  return late;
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
  for (let dimension = 0; dimension < dimensionCount; dimension++) totals[dimension] /= counts[dimension];
  return totals;
}

function* revisionsOf(run: Trajectory, gains: Gains[], { answers, firstOverLast }: Setting): Generator<Revision> {
  const { rounds, graphs } = run;
  const dimensionCount = run.dimensions.length;
  const first = firstAnswers(rounds);
  const late = lateAnswers(rounds);
  const [start, end] = [rounds[0], late].map((values) => {
    const mean = meanAnswer([values], dimensionCount);
    const byCell = zeros(values.length);
    for (let cell = 0; cell < byCell.length; cell++) byCell[cell] = mean[cell % dimensionCount];
    return byCell;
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
      const hasSatOut = satOut(run, step, Math.floor(cell / dimensionCount));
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

/** By cell, a sum that is NaN where any answer or instrument is missing. */
function completeness({ answers, instruments }: Revision): Float64Array {
  const total = zeros(answers[0].length);
  for (const values of [...answers, ...instruments])
    for (let cell = 0; cell < total.length; cell++) total[cell] += values[cell];
  return total;
}

/**
 * The revisions that the same agent also made in another replicate. `seats` is by run and agent, with -1 for an agent
 * that is not fitted. A dimension whose scale is NaN has no rows.
 */
function rowsOf(made: { revision: Revision; seats: number[] }[], seatCount: number, scales: number[]): StepRows {
  const size = scales.length;
  const counts = zeros(seatCount * size);
  const groupsByCell = made.map(({ revision, seats }) => {
    const groups = completeness(revision);
    for (let agent = 0, cell = 0; agent < seats.length; agent++) {
      for (let dimension = 0; dimension < size; dimension++, cell++) {
        const isUsed = seats[agent] >= 0 && !Number.isNaN(groups[cell] + scales[dimension]);
        groups[cell] = isUsed ? seats[agent] * size + dimension : -1;
        if (isUsed) counts[seats[agent] * size + dimension]++;
      }
    }
    return groups;
  });
  const cells: number[] = [];
  const groups: number[] = [];
  const ends = groupsByCell.map((byCell) => {
    for (let cell = 0; cell < byCell.length; cell++) {
      const group = byCell[cell] | 0;
      if (group < 0 || counts[group] < 2) continue;
      cells.push(cell);
      groups.push(group);
    }
    return cells.length;
  });
  const byRow = zeros(cells.length);
  for (let row = 0; row < cells.length; row++) byRow[row] = scales[cells[row] % size];
  return { revisions: made.map(({ revision }) => revision), ends, cells, groups, scales: byRow, counts };
}

/** One item's sums, and its number of rows after the first revision. A label has no rows until somebody has named it. */
export function sumRevisions({ runs, gains, scales }: ItemToFit, setting: Setting): Sums & { values: number } {
  const { areDistributions, centre } = setting.answers;
  const size = runs[0].dimensions.length;
  const { count, seats } = seatAgents(runs);
  const sources = runs.map((run, index) => ({
    revisions: revisionsOf(
      run,
      run.agents.map((agent) => gains.get(agent) ?? { alpha: 0, own: 0 }),
      setting,
    ),
    seats: seats[index].map((seat, agent) => (run.scripted?.has(agent) ? -1 : seat)),
  }));
  const [firstStep, laterSteps] = [0, 1].map(() => new Products(setting.variables.count));
  const meanIn = (round: number): Float64Array =>
    meanAnswer(
      runs.flatMap(({ rounds }) => rounds.slice(round, round + 1)),
      size,
    );
  const isNamed = Array<boolean>(size).fill(false);
  let values = 0;
  const scalesOfLabels = (step: number): number[] => {
    const [before, now] = [Math.max(0, step - 1), step].map(meanIn);
    for (let label = 0; label < size; label++) isNamed[label] ||= now[label] > 0;
    return isNamed.map((is, label) => (is ? 1 / Math.sqrt((before[label] || 0) + NOISE_FLOOR) : Number.NaN));
  };
  for (let step = 0; ; step++) {
    const made = sources.flatMap(({ revisions, seats }) => {
      const revision: Revision | undefined = revisions.next().value;
      return revision ? { revision, seats } : [];
    });
    if (made.length < 2) break;
    const rows = rowsOf(made, count, areDistributions ? scalesOfLabels(step) : [...scales]);
    (step === 0 ? firstStep : laterSteps).add(rows.cells.length, (into, height) =>
      new RowWriter(rows, into, height).write(setting.variables, centre),
    );
    if (step > 0) values += rows.cells.length;
  }
  const [all, later] = [firstStep.matrix(), laterSteps.matrix()];
  for (let index = 0; index < all.length; index++) all[index] += later[index];
  return { all, later, values };
}
