// How a written answer names a choice. Items files and tasks must agree on it.

export const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/** A choice's text without letter case and spacing. */
export const choiceKey = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, " ");

/** The place that `B`, `(b)` or `B.` names among `count` choices, or `B. Paris` when `placeOf` has Paris there. */
export function placeOfLetter(
  answer: string,
  count: number,
  placeOf: (text: string) => number | undefined,
): number | undefined {
  const [, letter, text] = /^\(?([a-z])(?:[.):]\s*(.*))?$/is.exec(answer.trim()) ?? [];
  const place = letter ? LETTERS.indexOf(letter.toUpperCase()) : count;
  return place < count && (!text || placeOf(text) === place) ? place : undefined;
}
