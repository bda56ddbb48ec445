import { formatCount } from "@delibera/stats";
import { ABSENT, Column, NUMBER } from "../column.js";
import { Table } from "../read-table.js";
import type { Layout } from "./layout.js";

const MOST_LINES_NAMED = 5;

const isFilled = ({ codes, texts }: Column, row: number): boolean => codes[row] === NUMBER || texts[codes[row]] !== "";

/**
 * The rows of a log that are not answers: settings, prompts, summaries. A row that lacks its round or agent is one if
 * it has no value, or if a column marks it, as `type` may. Any other such row is a damaged answer, and is refused later.
 */
function findOtherRows({ table, roles, values, others }: Layout): Set<number> {
  const keys = [roles.round, roles.agent].filter((column) => column !== undefined);
  const hasKeys = (row: number): boolean => keys.every((column) => isFilled(column, row));
  const hasValue = (row: number): boolean => values.some((column) => isFilled(column, row));
  // Most files have no empty cell in these columns, which their texts show without a look at any row.
  const hasBlank = ({ codes, texts }: Column): boolean =>
    texts.lastIndexOf("") > NUMBER || codes.subarray(0, table.rowCount).includes(ABSENT);
  if (![...keys, ...values].some(hasBlank)) return new Set();
  const answers: number[] = [];
  const doubtful: number[] = [];
  for (let row = 0; row < table.rowCount; row++) (hasKeys(row) && hasValue(row) ? answers : doubtful).push(row);
  if (doubtful.length === 0 || answers.length === 0) return new Set();

  const markers = others.filter(({ codes }) => answers.every((row) => codes[row] === codes[answers[0]]));
  const isMarked = (row: number): boolean =>
    markers.some((column) => isFilled(column, row) && column.codes[row] !== column.codes[answers[0]]);
  const address = [roles.condition, roles.item, roles.replicate, roles.dimension, ...keys];
  const addressOf = (row: number): string => address.map((column) => column?.codes[row]).join();
  let answered: Set<string> | undefined;
  const isOther = (row: number): boolean => {
    if (!hasKeys(row)) return !hasValue(row) || isMarked(row);
    // With its round and agent and no value, it is a missing answer unless another row gives that answer.
    if (!isMarked(row)) return false;
    answered ??= new Set(answers.map(addressOf));
    return answered.has(addressOf(row));
  };
  return new Set(doubtful.filter(isOther));
}

/** A copy of the table without the rows that are not answers, or undefined when it has none. */
export function withoutOtherRows(layout: Layout, notes: string[]): Table | undefined {
  const { table, meta } = layout;
  const skipped = meta.row ? new Set<number>() : findOtherRows(layout);
  if (skipped.size === 0) return undefined;
  const lines = [...skipped].slice(0, MOST_LINES_NAMED).map((row) => table.line(row));
  const where = `${skipped.size > 1 ? "lines" : "line"} ${lines.join(", ")}${skipped.size > lines.length ? ", …" : ""}`;
  notes.push(`Rows skipped, since they are no agent's answer in a round: ${formatCount(skipped.size)} (${where}).`);

  const kept = Array.from({ length: table.rowCount }, (_, row) => row).filter((row) => !skipped.has(row));
  const copy = new Table(table.path, kept.length);
  for (const row of kept) copy.addRow(table.line(row));
  for (const column of table.columns) {
    if (!kept.some((row) => isFilled(column, row)) && [...skipped].some((row) => isFilled(column, row))) continue;
    const copied = copy.addColumn(new Column(column.name, column.isNumeric));
    for (const [place, row] of kept.entries()) copied.set(place, column.text(row));
  }
  return copy;
}
