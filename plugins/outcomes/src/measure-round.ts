import type { Run } from "@delibera/core";
import { mean, populationVariance } from "@delibera/stats";
import { drawnIn } from "./means.js";

export const TOLERANCE = 1e-9;

export interface Standards {
  /** How far from the right value a number is still right. */
  tolerance: number;
  /** How far apart two numbers still agree. */
  within?: number;
}

/** A measure that the task or the data do not determine is absent. */
export type Measures = Partial<Record<(typeof ROUND_MEASURES)[number], number>>;

export const ROUND_MEASURES = [
  "accuracy",
  "brier",
  "panelBrier",
  "error",
  "agreement",
  "polarisation",
  "spread",
  "mean",
] as const;

/** A file's lone dimension has a `gold` of 0 for the sake of the hull, and is no label. */
export const hasLabels = ({ kind, gold, dimensions }: Run): boolean =>
  kind === "choice" || kind === "distribution" || (gold !== undefined && dimensions.length > 1);

export const hasGold = ({ gold, goldValue }: Run): boolean => gold !== undefined || goldValue !== undefined;

/** Room that is used again while its length stays the same, since making it takes longer than measuring a small round. */
function reused(): (length: number) => Float64Array {
  let room = new Float64Array();
  return (length) => {
    if (room.length !== length) room = new Float64Array(length);
    return room;
  };
}
const [voteRoom, tallyRoom, columnRoom] = [reused(), reused(), reused()];

/** Writes each label's part of the agent's vote: its chance if the vote is drawn, or else equal parts to the favourites. */
function voteOf(opinions: Float64Array, agent: number, vote: Float64Array, isDrawn = false): Float64Array {
  const size = vote.length;
  if (isDrawn) {
    vote.set(opinions.subarray(agent * size, (agent + 1) * size));
    return vote;
  }
  let largest = Number.NEGATIVE_INFINITY;
  let favourites = 0;
  for (let label = 0; label < size; label++) largest = Math.max(largest, opinions[agent * size + label]);
  for (let label = 0; label < size; label++) {
    vote[label] = Number(opinions[agent * size + label] >= largest - TOLERANCE);
    favourites += vote[label];
  }
  for (let label = 0; label < size; label++) vote[label] /= favourites;
  return vote;
}

export function isNear(value: number, goldValue: number, tolerance: number): boolean {
  return Math.abs(value - goldValue) <= tolerance + 1e-12 * Math.abs(goldValue);
}

/** How right each agent is, from 0 to 1, or NaN where its answer is missing. The run must have a right answer. */
export function creditsOf(run: Run, round: number, agents: Int32Array, { tolerance }: Standards): Float64Array {
  const opinions = run.rounds[round];
  const { gold, goldValue = Number.NaN } = run;
  const vote = voteRoom(run.dimensions.length);
  const credits = new Float64Array(agents.length);
  const isDrawn = drawnIn(run);
  for (let index = 0; index < agents.length; index++) {
    const first = opinions[agents[index] * vote.length];
    if (gold !== undefined) credits[index] = voteOf(opinions, agents[index], vote, isDrawn?.(agents[index]))[gold];
    else credits[index] = Number.isNaN(first) ? first : Number(isNear(first, goldValue, tolerance));
  }
  return credits;
}

/** Rounds with a missing answer never count as the same. */
export function areSame(one: Float64Array, other: Float64Array): boolean {
  for (let slot = 0; slot < one.length; slot++) if (one[slot] !== other[slot]) return false;
  return true;
}

function hasAnswer(opinions: Float64Array, agent: number, size: number): boolean {
  for (let slot = agent * size, end = slot + size; slot < end; slot++) if (Number.isNaN(opinions[slot])) return false;
  return true;
}

/** The agents with a whole answer. */
export function answering(opinions: Float64Array, agents: Int32Array, size: number): Int32Array {
  for (let index = 0; index < agents.length; index++)
    if (!hasAnswer(opinions, agents[index], size)) return agents.filter((agent) => hasAnswer(opinions, agent, size));
  return agents;
}

/** How many more votes the most favoured label has than the next. */
export function leadOf(opinions: Float64Array, agents: Int32Array, size: number): number {
  const vote = new Float64Array(size);
  const tally = new Float64Array(size);
  for (const agent of agents) for (const [label, part] of voteOf(opinions, agent, vote).entries()) tally[label] += part;
  const [first, second = 0] = tally.sort().reverse();
  return first - second;
}

function labelAgreement(run: Run, opinions: Float64Array, agents: Int32Array): number {
  const [size, isDrawn] = [run.dimensions.length, drawnIn(run)];
  const vote = voteRoom(size);
  const tally = tallyRoom(size).fill(0);
  let withItself = 0;
  for (let index = 0; index < agents.length; index++) {
    voteOf(opinions, agents[index], vote, isDrawn?.(agents[index]));
    for (let label = 0; label < size; label++) {
      tally[label] += vote[label];
      withItself += vote[label] * vote[label];
    }
  }
  let alike = 0;
  for (let label = 0; label < size; label++) alike += tally[label] * tally[label];
  return (alike - withItself) / (agents.length * (agents.length - 1));
}

function numberAgreement(sorted: Float64Array, within: number): number {
  let pairs = 0;
  for (let high = 0, low = 0; high < sorted.length; high++) {
    while (!isNear(sorted[low], sorted[high], within)) low++;
    pairs += high - low;
  }
  return pairs / ((sorted.length * (sorted.length - 1)) / 2);
}

/** Half a step where answers come in steps, a hundredth of the scale where there is one, and otherwise nothing. */
function defaultWithin({ rounding, range }: Run): number {
  return rounding ? rounding.step / 2 : range ? (range[1] - range[0]) / 100 : 0;
}

/** Nothing says how near two of this run's numbers must be to agree. */
export function lacksScale(run: Run, { within }: Standards): boolean {
  return run.dimensions.length > 0 && !hasLabels(run) && within === undefined && defaultWithin(run) === 0;
}

/** The largest total variance that the task allows. */
function widestSplit(run: Run): number | undefined {
  const size = run.dimensions.length;
  if (run.isOpen) return 1;
  if (run.kind === "choice" || run.kind === "distribution") return size > 1 ? 1 - 1 / size : undefined;
  return run.range && size * ((run.range[1] - run.range[0]) / 2) ** 2;
}

/** The variance of an agent's draw, summed over the labels and averaged over the agents. It is 0 where nothing is drawn. */
function varianceOfDraws(run: Run, opinions: Float64Array, agents: Int32Array): number {
  const [size, isDrawn] = [run.dimensions.length, drawnIn(run)];
  let total = 0;
  for (const agent of isDrawn ? agents.filter(isDrawn) : [])
    for (const chance of opinions.subarray(agent * size, (agent + 1) * size)) total += chance * (1 - chance);
  return total / agents.length;
}

/** The measures of one round, over those of `chosen` that answered. */
export function measureRound(run: Run, round: number, chosen: Int32Array, standards: Standards): Measures {
  const { dimensions, gold, goldValue, kind } = run;
  const size = dimensions.length;
  const opinions = run.rounds[round];
  const agents = answering(opinions, chosen, size);
  if (size === 0 || agents.length === 0) return {};
  const isOfLabels = hasLabels(run);
  const within = standards.within ?? defaultWithin(run);
  const column = columnRoom(agents.length);
  // Sums over the dimensions.
  let [means, variance, panelBrier, agreement, error] = [0, 0, 0, 0, 0];
  for (let dimension = 0; dimension < size; dimension++) {
    for (let index = 0; index < agents.length; index++) column[index] = opinions[agents[index] * size + dimension];
    const own = mean(column) as number;
    means += own;
    variance += populationVariance(column) as number;
    panelBrier += (own - Number(dimension === gold)) ** 2;
    if (goldValue !== undefined && dimension === 0) for (const value of column) error += Math.abs(value - goldValue);
    if (!isOfLabels) agreement += numberAgreement(column.sort(), within);
  }
  // Of independent draws, 1 / n of the variance goes to their mean, and the rest to their distance from it.
  const ofDraws = varianceOfDraws(run, opinions, agents);
  panelBrier += ofDraws / agents.length;
  variance += ofDraws * (1 - 1 / agents.length);
  const measures: Measures = isOfLabels ? {} : { mean: means / size };
  if (hasGold(run)) measures.accuracy = mean(creditsOf(run, round, agents, standards)) as number;
  if (goldValue !== undefined) measures.error = error / agents.length;
  if (gold !== undefined && (kind === "choice" || kind === "distribution")) {
    measures.panelBrier = panelBrier;
    // The agents' mean squared error is that of their mean, plus their variance.
    measures.brier = panelBrier + variance;
  }
  if (agents.length < 2) return measures;
  const widest = widestSplit(run);
  if (!run.isOpen) measures.spread = Math.sqrt(variance / size);
  if (widest) measures.polarisation = variance / widest;
  measures.agreement = isOfLabels ? labelAgreement(run, opinions, agents) : agreement / size;
  return measures;
}
