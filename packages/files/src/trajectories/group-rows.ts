import { groupBy, naturalOrder, remembered } from "@delibera/stats";
import type { Column } from "../column.js";
import type { Layout } from "./layout.js";

/** The rows of one deliberation. */
export interface RunRows {
  condition: string;
  item: string;
  replicate: string;
  rows: number[];
  /** Where these are the rows of one series, the codes of the agents of all the run's series. */
  agentCodes?: readonly number[];
}

export const describeRun = ({ condition, item, replicate }: Omit<RunRows, "rows">): string =>
  `condition ${condition}, item ${item}, replicate ${replicate}`;

/** 1 and 1.0 are one id. In a name, so are letter case, spacing and a closing period. */
const idKey = (text: string): string => text.replace(/^(\d+)\.0$/, "$1");
const nameKey = (text: string): string =>
  idKey(text)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+|\.$/g, "");

/** A name typed in two ways would split one condition, run, agent or dimension in two. */
function checkSpelling({ table }: Layout, column: Column, keyOf: (text: string) => string): void {
  const spellings = groupBy(column.texts.filter(Boolean), keyOf);
  for (const [first, second] of spellings.values()) {
    if (!second) continue;
    const [firstRow, secondRow] = [first, second].map((text) => column.codes.indexOf(column.texts.indexOf(text)));
    const other = `"${first}" on line ${table.line(firstRow)}`;
    throw table.error(
      secondRow,
      `${column.name} "${second}" looks like ${other}. Spell them alike or, if they differ, rename one.`,
    );
  }
}

/** Runs by condition, item and replicate: in an export's own order, and else in natural order. */
export function groupRows(layout: Layout): RunRows[] {
  const { table, roles, meta } = layout;
  for (const role of ["condition", "item", "replicate", "agent", "dimension", "series"] as const) {
    // Ids such as aB3 and Ab3 are common for items and replicates.
    if (roles[role] && !meta.row)
      checkSpelling(layout, roles[role], role === "item" || role === "replicate" ? idKey : nameKey);
  }
  const keys = [roles.condition, roles.item, roles.replicate].filter((column) => column !== undefined);
  const nameAt = (column: Column | undefined, row: number, fallback: string): string => {
    if (!column?.text(row) && column?.texts.some(Boolean))
      throw table.error(row, `${column.name} is empty. Give it on every row.`);
    return column?.text(row) || fallback;
  };
  // Rows are counted first, since a list that grows keeps room for 16 more, and files may hold very many short runs.
  const indices = new Map<string, number>();
  const runOfRow = new Int32Array(table.rowCount);
  const counts: number[] = [];
  for (let row = 0, index = 0; row < table.rowCount; row++) {
    if (row === 0 || keys.some(({ codes }) => codes[row] !== codes[row - 1]))
      index = remembered(indices, keys.map(({ codes }) => codes[row]).join(), () => counts.push(0) - 1);
    runOfRow[row] = index;
    counts[index]++;
  }
  const runs: RunRows[] = [];
  for (let row = 0; row < table.rowCount; row++) {
    const index = runOfRow[row];
    runs[index] ??= {
      condition: nameAt(roles.condition, row, "all"),
      item: nameAt(roles.item, row, "1"),
      replicate: nameAt(roles.replicate, row, "0"),
      rows: Array(counts[index]),
    };
    const { rows } = runs[index];
    rows[rows.length - counts[index]--] = row;
  }

  const places = meta.row?.numbers;
  if (places) for (const { rows } of runs) rows.sort((a, b) => places[a] - places[b]);
  return runs.sort((a, b) =>
    places
      ? places[a.rows[0]] - places[b.rows[0]]
      : naturalOrder(a.condition, b.condition) ||
        naturalOrder(a.item, b.item) ||
        naturalOrder(a.replicate, b.replicate),
  );
}

/** What a column says of a whole run. Empty cells say nothing, and two different ones are refused. */
export function statedOnce({ table }: Layout, column: Column | undefined, run: RunRows): { text: string; row: number } {
  let stated = -1;
  if (!column) return { text: "", row: run.rows[0] };
  const { codes, texts } = column;
  for (const row of run.rows) {
    if (codes[row] === codes[stated] || texts[codes[row]] === "") continue;
    if (stated >= 0) {
      const other = `"${column.text(stated)}" on line ${table.line(stated)}`;
      throw table.error(
        row,
        `${column.name} is "${column.text(row)}" here and ${other}, in one run (${describeRun(run)}).`,
      );
    }
    stated = row;
  }
  return stated < 0 ? { text: "", row: run.rows[0] } : { text: column.text(stated), row: stated };
}
