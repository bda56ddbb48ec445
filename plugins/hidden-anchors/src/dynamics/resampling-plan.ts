import type { Random } from "@delibera/stats";

/** Longer blocks mean fewer look-ups per resample, but more patterns to sum beforehand. */
const BLOCK = 3;

/**
 * Resamples of a run's transitions, laid out so that their sums take few additions. Transitions are cut into blocks,
 * and within a block the resamples share few patterns of counts. A table holds the sum for each pattern, built from
 * an earlier row plus one transition, and a resample's sum is then one row per block.
 */
export interface ResamplingPlan {
  stepCount: number;
  /** How often each distinct resample was drawn. Five transitions have only 126. */
  repeats: Int32Array;
  blockCount: number;
  /** For each distinct resample, its row in each block. */
  rows: Int32Array;
  /** Row `r + 1` is row `parents[r]` plus transition `steps[r]`. Row 0 is empty. */
  parents: Int32Array;
  steps: Int32Array;
}

export function resamplingPlan(stepCount: number, resamples: number, random: Random): ResamplingPlan {
  const blockCount = Math.ceil(stepCount / BLOCK);
  const parents: number[] = [];
  const steps: number[] = [];
  const children = new Map<number, number>();
  const extend = (parent: number, step: number): number => {
    const key = parent * stepCount + step;
    if (!children.has(key)) {
      parents.push(parent);
      children.set(key, steps.push(step));
    }
    return children.get(key) as number;
  };

  const distinct = new Map<string, { rows: number[]; repeats: number }>();
  const counts = new Int32Array(stepCount);
  for (let resample = 0; resample < resamples; resample++) {
    counts.fill(0);
    for (let draw = 0; draw < stepCount; draw++) counts[random.integer(stepCount)]++;
    const rows: number[] = Array(blockCount).fill(0);
    for (let step = 0; step < stepCount; step++) {
      const block = Math.floor((step * blockCount) / stepCount);
      for (let copy = 0; copy < counts[step]; copy++) rows[block] = extend(rows[block], step);
    }
    const key = rows.join();
    distinct.set(key, { rows, repeats: (distinct.get(key)?.repeats ?? 0) + 1 });
  }
  return {
    stepCount,
    repeats: Int32Array.from(distinct.values(), ({ repeats }) => repeats),
    blockCount,
    rows: Int32Array.from([...distinct.values()].flatMap(({ rows }) => rows)),
    parents: Int32Array.from(parents),
    steps: Int32Array.from(steps),
  };
}
