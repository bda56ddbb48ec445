import type { Run, Series } from "@delibera/core";
import type { GraphReader } from "./graphs.js";
import { buildGrids, type Grid, type GridSources, roundsOf } from "./grid.js";
import { type RunRows, statedOnce } from "./group-rows.js";
import type { Layout } from "./layout.js";
import { settleAnswers } from "./opinions.js";
import type { ImportOptions } from "./options.js";
import { isScore } from "./series-rows.js";
import { addUnnamedGold, spaceOf } from "./space.js";

interface SeriesSources extends GridSources, Pick<GraphReader, "graphsOf"> {
  options: ImportOptions;
  /** Each run's first series. */
  first: Grid[];
}

/** Whom a probe asked and when. An export says so on the rows of a probe, and on no others. */
function probedIn(layout: Layout, grid: Grid): Pick<Series, "unprobed" | "probedFrom"> {
  const { meta, roles } = layout;
  const { text } = statedOnce(layout, meta.unprobed, grid);
  if (!text || !meta.probedfrom || !roles.agent) return {};
  const probedFrom = new Map<string, number>();
  for (const row of grid.rows) {
    const round = meta.probedfrom.text(row);
    if (round) probedFrom.set(roles.agent.text(row), Number.parseInt(round, 10));
  }
  return { unprobed: Array.from(text.match(/\d+/g) ?? [], Number), probedFrom };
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
          ...probedIn(layout, grid),
          ...(isLonger(grid, index) && { graphs: graphs[index] }),
        },
  );
}

/**
 * Gives each run its series. A failed run has no rows in it, and would take the form of its spoken answers. Where the
 * series has no right answers, that would count as a wrong one.
 */
export function addSeries(runs: Run[], name: string, all: (Series | undefined)[]): void {
  const ungraded = new Map<string, Series>();
  // A lone dimension has a `gold` in any case, for the sake of the hull.
  const isGraded = all.some((one) => one && (one.dimensions.length > 1 ? one.gold : one.goldValue) !== undefined);
  for (const [index, series] of isGraded ? [] : all.entries()) {
    if (series?.kind === "scores" || series?.kind === "number")
      ungraded.set(runs[index].condition, { kind: series.kind, dimensions: series.dimensions, rounds: [] });
  }
  for (const [index, run] of runs.entries()) {
    const series = all[index] ?? (run.status === "failed" ? ungraded.get(run.condition) : undefined);
    if (series) run.series = { ...run.series, [name]: series };
  }
}
