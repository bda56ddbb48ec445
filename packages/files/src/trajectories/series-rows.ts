import { SPOKEN } from "@delibera/core";
import { groupBy, naturalOrder } from "@delibera/stats";
import { coordinateOf } from "./axes.js";
import type { RunRows } from "./group-rows.js";
import type { Layout } from "./layout.js";

/** A column named `series` that only sorts whole runs into several kinds, none of them `spoken`, describes the items. */
function isAttribute({ table, roles: { series } }: Layout, runs: RunRows[]): boolean {
  if (!series || series.texts.includes(SPOKEN)) return false;
  const codes = series.codes.subarray(0, table.rowCount);
  const isConstant = runs.every(({ rows }) => rows.every((row) => codes[row] === codes[rows[0]]));
  return isConstant && new Set(codes).size > 1;
}

/** An export marks the rows of a scorer's series, whose agents are its own. */
export const isScore = ({ meta }: Layout, row: number): boolean => /^true$/i.test(meta.score?.text(row) ?? "");

/** Every run's rows in each series, with `spoken` first. An empty cell stands for `spoken`. */
export function rowsBySeries(layout: Layout, runs: RunRows[], isNamed: boolean): Map<string, RunRows[]> {
  const { series } = layout.roles;
  if (series && !isNamed && isAttribute(layout, runs)) {
    layout.others.push(series);
    layout.roles.series = undefined;
  }
  if (!layout.roles.series || !series) return new Map([[SPOKEN, runs]]);
  const nameOf = (code: number): string => series.texts[code].replace(/^(spoken)?$/i, SPOKEN);
  const names = [...new Set(Array.from(new Set(series.codes.subarray(0, layout.table.rowCount)), nameOf))].sort(
    (a, b) => Number(b === SPOKEN) - Number(a === SPOKEN) || naturalOrder(a, b),
  );
  if (names.length === 1) return new Map([[names[0], runs]]);
  const { at } = coordinateOf(layout, "agent");
  const split = runs.map(({ rows }) => ({
    byName: groupBy(rows, (row) => nameOf(series.codes[row])),
    agentCodes: [
      ...new Set(rows.flatMap((row) => (isScore(layout, row) ? [] : layout.values.map((_, slot) => at(row, slot))))),
    ],
  }));
  const runsOf = (name: string): RunRows[] =>
    runs.map((run, index) => ({
      ...run,
      rows: split[index].byName.get(name) ?? [],
      agentCodes: split[index].byName.get(name)?.some((row) => isScore(layout, row)) ? [] : split[index].agentCodes,
    }));
  return new Map(names.map((name) => [name, runsOf(name)]));
}
