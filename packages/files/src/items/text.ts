import { InputError } from "@delibera/core";
import { columnKey, listColumns } from "../csv.js";
import { isRecord } from "../json-records.js";
import { cellOf } from "../read-rows.js";
import { CLAIMS, TEXT, TEXT_PARTS } from "./known-shapes.js";
import type { ItemUse } from "./options.js";
import { isEmpty, type Rows, type Selection } from "./rows.js";

const PARAGRAPH_BREAK = "\n\n";
/** Three words, or as much of a script that has no spaces. A column `context` may also hold a label, such as "work". */
const PROSE = /\S\s+\S+\s+\S|\P{ASCII}{8}/u;

export const textOf = (value: unknown): string =>
  Array.isArray(value) ? value.map(textOf).filter(Boolean).join(PARAGRAPH_BREAK) : cellOf(value);

export const holdsText = ({ values }: Selection): boolean =>
  !isRecord([values.find((value) => !isEmpty(value))].flat()[0]);

function holdsProse({ values }: Selection): boolean {
  const filled = values.filter((value) => !isEmpty(value));
  return filled.filter((value) => PROSE.test(textOf(value))).length >= filled.length / 2;
}

export interface Texts {
  /** The column that holds the question itself. */
  main: Selection;
  /** All that was joined, `main` included. */
  parts: Selection[];
  /** Empty for an item that has no question. */
  texts: string[];
  /** Columns that look like a passage, and are not in the text. */
  apart: string[];
}

function findMain(rows: Rows): Selection {
  for (const selection of rows.known(TEXT)) if (holdsText(selection)) return selection;
  const fix = "Name it with --column text=NAME, or by its number, as text=1, if the file has no header.";
  throw new InputError(`No column of ${rows.source.name} holds the item's text. ${fix} ${listColumns(rows.paths())}`);
}

/** The items' texts. A passage is joined to its question, unless the scenario shows it itself or names the text. */
export function findTexts(rows: Rows, given: string | undefined, { named, hasOwnTask }: ItemUse): Texts {
  const main = given ? rows.require(given, "text") : findMain(rows);
  const questions = main.values.map(textOf);
  const isMissing = ({ values }: Selection, row: number): boolean => !questions[row].includes(textOf(values[row]));
  const passagesAmong = (paths: string[]): Selection[] =>
    [...rows.known(paths)]
      .filter((part) => !main.columns.includes(part.columns[0]) && holdsProse(part))
      .filter((part) => questions.some((_, row) => isMissing(part, row)));
  const place = TEXT_PARTS.findIndex((path) => columnKey(path) === columnKey(main.path));
  const split = place < 0 ? TEXT_PARTS.indexOf("question") + 1 : place;
  const [before, after] = [TEXT_PARTS.slice(0, split), TEXT_PARTS.slice(split)].map(passagesAmong);

  const isQuestion = [...before, main, ...after].some(({ path }) => path === "question");
  const mayStateAnswer = ({ path }: Selection): boolean =>
    CLAIMS.includes(path) && isQuestion && !before.some((part) => part.path.startsWith("premise"));
  const isKeptApart = (part: Selection): boolean =>
    !holdsText(part) || named?.has(part.columns[0]) === true || mayStateAnswer(part);
  const isJoined = (part: Selection): boolean => part === main || !(given || hasOwnTask || isKeptApart(part));
  const all = [...before, main, ...after];
  const parts = all.filter(isJoined);
  const join = (question: string, row: number): string =>
    question && textOf(parts.map((part) => (part === main || isMissing(part, row) ? part.values[row] : "")));
  const columnsOf = (some: Selection[]): string[] => [...new Set(some.map(({ columns }) => columns[0]))];
  const apart = columnsOf(all).filter((name) => !columnsOf(parts).includes(name));
  return { main, parts, apart, texts: parts.length === 1 ? questions : questions.map(join) };
}
