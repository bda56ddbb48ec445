// A count in a table, and the deliberations that it counts.
import type { Row, Table } from "@delibera/core";
import { countKey, type RunEntry } from "../page/payload.js";
import { columnNames, layOut } from "../tables/format.js";
import { keyColumns } from "../tables/keys.js";
import { linkTo, type Route } from "./state.js";
import type { Study } from "./study.js";

export interface Count {
  table: Table;
  /** Such as "listens, first to last: right to wrong 4". */
  words: string;
  /** Those that the file holds. */
  runs: Set<RunEntry>;
  total: number;
}

const nameOf = (row: Row, keys: readonly string[]): string => JSON.stringify(keys.map((key) => row[key]));

/** Gives a cell's link, if it has one. A row is named by its leading cells, since its position changes as a study grows. */
export function countLinks(study: Study, table: Table): (row: Row) => (column: string) => string | undefined {
  let keys: string[] | undefined;
  return (row) => {
    const position = table.rows.indexOf(row);
    return (column) => {
      if (!study.index.counts[countKey(table.name, position, column)]) return undefined;
      keys ??= keyColumns(table.rows, columnNames(table.rows));
      return linkTo({ view: "transcripts", count: table.name, row: nameOf(row, keys), column });
    };
  };
}

export function countAt(study: Study, { count, row: name = "", column = "" }: Route): Count | undefined {
  const table = study.tableNamed(count);
  if (!table) return undefined;
  const names = columnNames(table.rows);
  const row = table.rows.find((other) => `${nameOf(other, names).slice(0, -1)},`.startsWith(`${name.slice(0, -1)},`));
  const record = row && study.index.counts[countKey(table.name, table.rows.indexOf(row), column)];
  if (!row || !record) return undefined;
  const keys = keyColumns(table.rows, names);
  const cells = layOut(table, [...keys, column]).columns.map(({ name, heading, isNumeric, format }) =>
    isNumeric ? `${heading} ${format(row[name])}` : format(row[name]),
  );
  const runs = new Set<RunEntry>();
  let position = 0;
  for (const step of record.steps) {
    position += step;
    runs.add(study.payload.runs[position]);
  }
  return { table, words: `${cells.slice(0, -1).join(", ")}: ${cells.at(-1)}`, runs, total: record.total };
}
