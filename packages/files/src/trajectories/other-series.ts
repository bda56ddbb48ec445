import type { Series } from "@delibera/core";
import type { GraphReader } from "./graphs.js";
import { buildGrids, type Grid, type GridSources, roundsOf } from "./grid.js";
import type { RunRows } from "./group-rows.js";
import { settleAnswers } from "./opinions.js";
import type { ImportOptions } from "./options.js";
import { isScore } from "./series-rows.js";
import { addUnnamedGold, spaceOf } from "./space.js";

interface SeriesSources extends GridSources, Pick<GraphReader, "graphsOf"> {
  options: ImportOptions;
  /** Each run's first series. */
  first: Grid[];
}

/** A further series of each run that has it. One that outlasts the first series has graphs of its own. */
export async function readOtherSeries(
  runs: RunRows[],
  sources: SeriesSources,
  notes: string[],
): Promise<(Series | undefined)[]> {
  const { layout, answers, rounds, options, graphsOf, first } = sources;
  const grids = buildGrids(runs, sources);
  const reading = settleAnswers(layout, grids, answers.areLabels, options, notes);
  // A file may give the right answer with the first series only. An export gives it wherever it holds.
  for (const [index, { gold, dimensions }] of layout.meta.kind ? [] : first.entries()) {
    const grid = grids[index];
    if (!grid.gold.text && (reading.isOpen || String(grid.dimensions) === String(dimensions))) grid.gold = gold;
  }
  const isLonger = (grid: Grid, index: number): boolean => grid.roundCount > first[index].roundCount;
  const graphs = grids.some(isLonger) ? await graphsOf(grids, rounds) : [];
  if (reading.isOpen) addUnnamedGold(layout, grids, notes);
  return grids.map((grid, index) =>
    grid.roundCount === 0
      ? undefined
      : {
          ...spaceOf(layout, grid, reading),
          rounds: roundsOf(grid),
          ...(isScore(layout, grid.rows[0]) && { agents: grid.agents }),
          ...(isLonger(grid, index) && { graphs: graphs[index] }),
        },
  );
}
