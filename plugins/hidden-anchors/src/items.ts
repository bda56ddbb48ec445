import type { Run, StudyData } from "@delibera/core";

/** The runs of one condition that have opinions, item by item. */
export function* itemsOf(data: StudyData, condition: string): Generator<Run[]> {
  let runs: Run[] = [];
  for (const run of data.runs({ condition })) {
    if (run.rounds.length === 0 || run.dimensions.length === 0) continue;
    if (runs.length > 0 && runs[0].item !== run.item) {
      yield runs;
      runs = [];
    }
    runs.push(run);
  }
  if (runs.length > 0) yield runs;
}

/** The dimension that escape is measured on: the right answer's, or the only one. */
export function goldOf({ gold, dimensions }: Run): number | undefined {
  return gold ?? (dimensions.length === 1 ? 0 : undefined);
}

export function orNull(value: number): number | null {
  return Number.isFinite(value) ? value : null;
}
