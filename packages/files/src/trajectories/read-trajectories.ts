import { parse } from "node:path";
import { type PluginRegistry, parseSettings, type Run, type RunStatus, SPOKEN, type StudyData } from "@delibera/core";
import { groupBy } from "@delibera/stats";
import type { Column } from "../column.js";
import { readAnswers } from "./answers.js";
import { readAttributes } from "./attributes.js";
import { readRounds } from "./axes.js";
import { readConditions } from "./conditions.js";
import { findUnrevised, noteMissing } from "./count-missing.js";
import { graphReader } from "./graphs.js";
import { buildGrids, type Grid, roundsOf } from "./grid.js";
import { describeRun, groupRows, type RunRows, statedOnce } from "./group-rows.js";
import { type Layout, openTable, readLayout } from "./layout.js";
import { readLog, tableOfLog } from "./log-table.js";
import { settleAnswers } from "./opinions.js";
import { type ImportOptions, importOptions } from "./options.js";
import { withoutOtherRows } from "./other-rows.js";
import { addSeries, readOtherSeries } from "./other-series.js";
import { readReplacements } from "./replacements.js";
import { isScore, rowsBySeries } from "./series-rows.js";
import { addUnnamedGold, spaceOf } from "./space.js";
import { findTextColumn, itemsOf, turnsOf } from "./texts.js";

export interface Imported {
  data: StudyData;
  /** How the file was read, wherever a reader could have expected otherwise. */
  notes: string[];
  /** Whether a file gives any right answer. */
  hasGold?: boolean;
}

const STATUSES: readonly string[] = ["valid", "partial", "failed", "skipped"];

function statusOf(layout: Layout, grid: Grid, unrevised: ReadonlySet<Grid>): RunStatus {
  const stated = statedOnce(layout, layout.meta.status, grid).text;
  if (STATUSES.includes(stated)) return stated as RunStatus;
  if (grid.values.every(Number.isNaN)) return "failed";
  return unrevised.has(grid) || grid.values.some(Number.isNaN) ? "partial" : "valid";
}

function lookFrom(text = ""): StudyData["look"] {
  return /^(interim|open-ended)$/.test(text) ? (text as StudyData["look"]) : Number(text) || undefined;
}

/** An export has one row for a run that ended before round 0, which holds no answer. */
function withoutPlaceholders({ meta, roles }: Layout, run: RunRows): RunRows {
  const isPlaceholder =
    meta.status && run.rows.every((row) => roles.round?.text(row) === "" && !roles.agent?.text(row));
  return isPlaceholder ? { ...run, rows: [] } : run;
}

/** The file's answers by column, and the options as an importer completes them. */
async function openLayout(
  path: string,
  given: ImportOptions,
  registry: PluginRegistry,
  notes: string[],
): Promise<[Layout, ImportOptions]> {
  const log = await readLog(path, registry, given.importer);
  if (!log) {
    const layout = readLayout(await openTable(path, given), given);
    const answers = withoutOtherRows(layout, notes);
    return [answers ? readLayout(answers, given) : layout, given];
  }
  notes.push(...(log.notes ?? []));
  const kind = given.kind ?? log.kind;
  const table = tableOfLog(path, { ...log, kind });
  const texts = table.columns.filter(({ name }) => name === "text" || name === "question");
  const columns = { ...Object.fromEntries(texts.map(({ name }) => [name, name])), ...given.columns };
  // An importer has said which answers are missing, and when neighbours are heard.
  const options = { ...given, kind, columns, missing: given.missing ?? [], heard: given.heard ?? ("after" as const) };
  return [readLayout(table, options, true), options];
}

/** Reads a file of trajectories, long or wide, or a log. The result does not depend on the order of its rows. */
export async function readTrajectories(
  path: string,
  given: ImportOptions,
  registry: PluginRegistry,
): Promise<Imported> {
  const notes: string[] = [];
  const [layout, options] = await openLayout(path, parseSettings(importOptions, given), registry, notes);
  const groups = groupRows(layout);
  const bySeries = rowsBySeries(layout, groups, Boolean(options.columns?.series));
  const [[on, ownRows], ...otherSeries] = bySeries;
  const answered = (runs: RunRows[]): RunRows[] => runs.map((run) => withoutPlaceholders(layout, run));
  const rounds = readRounds(layout, answered(groups), notes);
  const answers = readAnswers(layout, options, notes);
  const { heardIn, graphsOf } = await graphReader(layout, options, registry, notes);
  // All series of a run have the same agents, so an agent that is heard in any is in each.
  const whole = otherSeries.length > 0 && new Map(answered(groups).map((run) => [describeRun(run), run]));
  const heardInRun: typeof heardIn = (run, agents) =>
    run.rows.length > 0 && isScore(layout, run.rows[0])
      ? []
      : heardIn(whole ? (whole.get(describeRun(run)) as RunRows) : run, agents);
  const sources = { layout, answers, rounds, heardIn: heardInRun };
  const grids = buildGrids(answered(ownRows), sources);
  for (const [index, grid] of grids.entries())
    grid.rows = [...bySeries.values()].map((runs) => runs[index].rows).find(({ length }) => length > 0) ?? [];
  const reading = settleAnswers(layout, grids, answers.areLabels, options, notes);
  const isText = reading.kind === "text";
  if (!isText) noteMissing(grids, notes);
  const unrevised = findUnrevised(isText || layout.meta.status ? [] : grids, notes);
  const graphs = await graphsOf(grids, rounds);
  if (reading.isOpen) addUnnamedGold(layout, grids, notes);
  const textColumn = findTextColumn(layout, grids, options);
  // Once an export's blank rows are dropped, an agent may have rows in a later series only.
  const described =
    layout.meta.row && whole ? grids.map((grid, index) => ({ ...grid, rows: groups[index].rows })) : grids;
  const attributesOf = readAttributes(layout, described, textColumn, notes);

  const none: never[] = [];
  const runs = grids.map((grid, index): Run => {
    const space = spaceOf(layout, grid, reading);
    const { condition, item, replicate, agents } = grid;
    const { attributes, agentAttributes } = attributesOf(index);
    return {
      condition,
      item,
      replicate,
      agents,
      attributes,
      agentAttributes,
      status: isText ? "valid" : statusOf(layout, grid, unrevised),
      rounds: roundsOf(grid),
      graphs: graphs[index],
      decisions: none,
      turns: none,
      ...space,
      ...readReplacements(layout, grid),
      ...(on !== SPOKEN && { on }),
    };
  });
  for (const [name, rows] of otherSeries) {
    const remarks: string[] = [];
    const all = await readOtherSeries(rows, { ...sources, options, graphsOf, first: grids }, remarks);
    addSeries(runs, name, all);
    notes.push(...remarks.map((remark) => `In the series "${name}": ${remark}`));
  }
  if (otherSeries.length > 0)
    notes.push(
      `The file has the series ${[...bySeries.keys()].join(", ")}. Analyzers read ${on} unless --on names another.`,
    );
  for (const [index, run] of textColumn ? runs.entries() : [])
    run.turns = turnsOf(run, grids[index], layout, textColumn as Column, rounds);
  const { sameas, seed, simulated, look } = layout.meta;
  const twins = new Map(sameas && grids.map((grid) => [grid.condition, statedOnce(layout, sameas, grid).text]));
  return {
    notes,
    hasGold: !isText && grids.some(({ gold }) => gold.text !== ""),
    data: fileData(runs, {
      name: parse(path).name,
      seed: Number(seed?.text(grids[0].rows[0])) || 0,
      simulated: simulated?.texts.some((text) => !/^(|false|0|no)$/i.test(text)) ?? false,
      look: lookFrom(look?.text(grids[0].rows[0])),
      on,
      series: [...bySeries.keys()],
      items: itemsOf(layout, grids, runs),
      conditions: readConditions(layout, runs, twins),
    }),
  };
}

/** Apart from the reading, so that its closures do not keep the table alive. */
function fileData(
  runs: Run[],
  facts: Pick<StudyData, "name" | "seed" | "simulated" | "look" | "on" | "series" | "items" | "conditions">,
): StudyData {
  const byCondition = groupBy(runs, (run) => run.condition);
  return {
    ...facts,
    has: ["trajectories"],
    runs: (only) => (only ? (byCondition.get(only.condition) ?? []) : runs).values(),
    call: () => undefined,
    reply: () => undefined,
  };
}
