import { type Estimate, groupBy, jackknife, mean, type Random, sum } from "@delibera/stats";
import { type Design, permutationOf, type Ranking } from "./design.js";

/** One revision of shuffled lists. */
export interface Probe {
  shown: Ranking[];
  reply: Ranking;
}

export interface ProbedRun {
  item: string;
  design: Design;
  probes: Probe[];
}

export interface ShuffleTest {
  items: number;
  probes: number;
  /** How far replies lean to the liked labels, wherever those were shown, in standard deviations. */
  z: number | null;
  /** One-sided, by random reassignment of the labels. */
  p: number | null;
  /** The slope of a reply on the mean of the two lists shown. */
  memory: Estimate;
  /** The slope of a label's share in a reply on its share in the first answers, wherever it was shown. */
  lean: Estimate;
}

const RESAMPLES = 1999;
const TIE = 1e-12;

const shareOf = (list: Ranking, label: string): number => (list.find((one) => one.label === label)?.percent ?? 0) / 100;
const dot = (one: readonly number[], other: readonly number[]): number =>
  sum(one.map((value, at) => value * other[at]));
const centred = (values: number[]): number[] => values.map((value) => value - Number(mean(values)));

/** Each row less the mean of the rows. */
const deviations = (rows: number[][]): number[][] =>
  rows.map((row) => row.map((value, at) => value - Number(mean(rows.map((other) => other[at])))));

function readRun({ item, design, probes: all }: ProbedRun, random: Random) {
  const { labels } = design;
  const liked = centred(design.liked);
  const probes = all.flatMap((probe) => {
    const order = permutationOf(design, probe.shown, random);
    return order ? [{ ...probe, order }] : [];
  });
  const byLabel = (list: Ranking): number[] => labels.map((label) => shareOf(list, label));
  const bySlot = deviations(probes.map(({ reply, order }) => order.map((at) => shareOf(reply, labels[at]))));
  const terms = bySlot.map((row, index) => ({
    residuals: centred(row),
    liked: probes[index].order.map((at) => liked[at]),
  }));
  const heard = deviations(
    probes.map(({ shown: [own, other] }) => labels.map((label) => (shareOf(own, label) + shareOf(other, label)) / 2)),
  ).flat();
  const replied = deviations(probes.map(({ reply }) => byLabel(reply))).flat();
  // Taking off each slot's mean costs one probe's worth of the product.
  const lean = [sum(terms.map((term) => dot(term.residuals, term.liked))), (terms.length - 1) * dot(liked, liked)];
  return { item, terms, memory: [dot(heard, replied), dot(heard, heard)], lean };
}

/**
 * A rule that treats labels alike gives a slot of the lists the same share under every shuffle, however it pools, sharpens
 * or rounds. What a slot gets beyond its mean is then independent of the label shown in it, and an anchor makes it larger
 * where that label is a liked one.
 */
export function shuffleTest(probed: readonly ProbedRun[], random: Random): ShuffleTest {
  const runs = probed.map((run) => readRun(run, random)).filter(({ terms }) => terms.length > 1);
  const terms = runs.flatMap((run) => run.terms);
  const observed = sum(runs.map(({ lean }) => lean[0]));
  const variance = sum(
    terms.map(({ residuals, liked }) => (dot(residuals, residuals) * dot(liked, liked)) / (liked.length - 1)),
  );
  let asLarge = 1;
  for (let resample = 0; resample < RESAMPLES; resample++) {
    let total = 0;
    for (const { residuals, liked } of terms) total += dot(residuals, random.shuffled(liked));
    if (total >= observed - TIE) asLarge++;
  }
  const items = [...groupBy(runs, ({ item }) => item).values()];
  const slope = (name: "memory" | "lean"): Estimate =>
    jackknife(
      items.map((ofItem) => [0, 1].map((column) => sum(ofItem.map((run) => run[name][column])))),
      ([product, square]) => (square > TIE ** 2 ? product / square : Number.NaN),
    );
  return {
    items: items.length,
    probes: terms.length,
    z: variance > TIE ** 2 ? observed / Math.sqrt(variance) : null,
    p: terms.length > 0 ? asLarge / (RESAMPLES + 1) : null,
    memory: slope("memory"),
    lean: slope("lean"),
  };
}

const FEWEST_ITEMS = 3;
/** Agents that give the shown lists less weight than this answer afresh, and so would favour liked labels anyway. */
export const LEAST_MEMORY = 0.1;
/** To say that agents have no memory, its standard error must be below this. */
const MOST_MEMORY_ERROR = 0.15;

/** The lean understates a gain, and misses an anchor unlike the first answers, so the test never says `no anchor`. */
export function verdictOf({ items, p, memory }: ShuffleTest, level: number) {
  if (items < FEWEST_ITEMS || p === null || memory.estimate === null) return "not enough data";
  if (memory.estimate < LEAST_MEMORY && (memory.se ?? 0) < MOST_MEMORY_ERROR) return "no memory";
  return p < level && (memory.low ?? memory.estimate) > LEAST_MEMORY ? "anchor" : "inconclusive";
}
