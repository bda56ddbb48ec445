import { formatCount } from "@delibera/stats";
import type { Grid } from "./grid.js";

/** Counts answers, each of which is one agent's values in one round. */
export function noteMissing(grids: Grid[], notes: string[]): void {
  let [all, missing, incomplete] = [0, 0, 0];
  for (const { values, roundCount, agents, dimensions } of grids) {
    const width = dimensions.length;
    for (let answer = 0; answer < roundCount * agents.length; answer++, all++) {
      let lacking = 0;
      for (let index = answer * width; index < (answer + 1) * width; index++)
        if (Number.isNaN(values[index])) lacking++;
      if (lacking === width) missing++;
      else if (lacking > 0) incomplete++;
    }
  }
  const share = (count: number): string => `${formatCount(count)} of ${formatCount(all)}. None counts as 0.`;
  if (missing > 0) notes.push(`Missing answers: ${share(missing)}`);
  if (incomplete > 0) notes.push(`Answers with a missing value: ${share(incomplete)}`);
}

/** The runs that lack their revision: they end at first answers that differ, while others of their condition go on. */
export function findUnrevised(grids: Grid[], notes: string[]): Set<Grid> {
  const revising = new Set(grids.filter(({ roundCount }) => roundCount > 1).map(({ condition }) => condition));
  const unrevised = grids.filter(
    ({ condition, roundCount, values, dimensions }) =>
      roundCount === 1 &&
      revising.has(condition) &&
      values.some((value, index) => value !== values[index % dimensions.length]),
  );
  if (unrevised.length > 0)
    notes.push(
      `Runs that end at first answers which differ: ${formatCount(unrevised.length)}. Their revisions count as missing.`,
    );
  return new Set(unrevised);
}
