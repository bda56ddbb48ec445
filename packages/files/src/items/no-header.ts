import { PLAIN_NUMBER } from "../column.js";
import { columnKey } from "../csv.js";
import { ANSWER_SETS } from "./known-shapes.js";
import { most } from "./rows.js";

const ANSWER_WORDS = new Set(ANSWER_SETS.flat());
/** Enough rows for every choice to have been right at least once. */
const MANY_ROWS = 30;

const isLetter = (cell: string): boolean => /^\(?[a-z]\)?$/i.test(cell);
const isAnswer = (cell: string): boolean =>
  isLetter(cell) || PLAIN_NUMBER.test(cell.replaceAll(",", "")) || ANSWER_WORDS.has(cell.toLowerCase());
/** More than a name or an id would be. */
const isProse = (cell: string): boolean => /[^\w.-]/.test(cell);

/** The columns of a file without a header are named by their numbers, from 1. */
export const numberedNames = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => String(index + 1));

export const isTitle = (cells: string[]): boolean => cells.filter((cell) => cell.trim()).length < 2;

const withoutEmptyEnd = (cells: string[]): string[] => cells.slice(0, cells.findLastIndex((cell) => cell.trim()) + 1);

function isHeader(cells: string[], textKeys: readonly string[]): boolean {
  const endsInLetters = /,a,b(,c(,d(,e)?)?)?$/i.test(cells.join());
  const startsWithSentence = /[?.:？。]|(\S+\s+){3}/.test(cells[0] ?? "");
  return !startsWithSentence && (endsInLetters || cells.some((cell) => textKeys.includes(columnKey(cell))));
}

/** Whether a file's first rows begin with an item, which ends in an answer, and hold no header. */
export function beginsWithItem(firstRows: string[][], textKeys: readonly string[]): boolean {
  const rows = firstRows.map((row) => row.map((cell) => cell.trim()));
  const first = withoutEmptyEnd(rows.find((cells) => !isTitle(cells)) ?? []);
  const isItem = first.length > 1 && first.some(isProse) && isAnswer(first.at(-1) as string);
  return isItem && !rows.some((cells) => isHeader(cells, textKeys));
}

/** pandas writes 0, 1, 2 as the header of a frame whose columns have no names. */
export const isNumberedHeader = (cells: string[]): boolean =>
  /^,?(0,)?1(,\d+)*$/.test(cells.join()) && cells.length > 1;

/** The usual order is the question, its choices if any, and the answer. Gives nothing where the rows suggest another. */
export function usualColumns(rows: string[][]): Record<string, string> | undefined {
  const { length } = withoutEmptyEnd(rows[0]);
  if (
    !most(rows, ([first]) => isProse(first.trim())) ||
    !most(rows, (cells) => isAnswer(cells[length - 1]?.trim() ?? ""))
  )
    return undefined;
  const names = numberedNames(length);
  if (length === 2) return { text: "1", gold: "2" };
  // A passage or a subject before the question would move every choice along by one.
  const answers = new Set(rows.map((cells) => cells[length - 1]?.trim()));
  const hasSpareColumn = rows.length >= MANY_ROWS && answers.size > 1 && answers.size < length - 2;
  if (length === 3 || hasSpareColumn || most(rows, (cells) => /\?\s*$/.test(cells[1] ?? ""))) return undefined;
  return { text: "1", choices: names.slice(1, -1).join("+"), gold: String(length) };
}
