import { choiceKey, LETTERS, placeOfLetter } from "@delibera/core";
import type { Choices } from "./choice-forms.js";
import type { GoldColumn } from "./gold.js";
import { withLiteralParsed } from "./literal.js";

/** `mixed` is text in some items and a letter in others. `marks` is a 1 for the right choice among 0s. */
export type Way = "text" | "letter" | "index0" | "index1" | "mixed" | "marks";

/** One way to read a column of right answers. */
export interface Reading {
  way: Way;
  /** The place of each item's right choice: NONE where it names none, or has no answer or no choices. */
  places: Int32Array;
  misfits: number;
}

export const NONE = -1;
const NAMED_LETTER = /^(?:option|choice|answer)[\s_:]*\(?([a-z])\)?\.?$/i;
/** A reading whose misfits exceed the best one's by at most this share of the items is as good. */
const NEAR_TIE = 0.01;

/** As tasks match a choice: letter case and spacing do not matter, unless they alone tell choices apart. */
function byText(gold: string, { texts }: Choices): number {
  const exact = texts.indexOf(gold);
  if (exact >= 0) return exact;
  const keys = texts.map(choiceKey);
  return new Set(keys).size < keys.length ? NONE : keys.indexOf(choiceKey(gold));
}

const byPlainLetter = (gold: string, choices: Choices): number =>
  placeOfLetter(gold, choices.texts.length, (text) => byText(text, choices)) ?? NONE;

function byLetter(gold: string, choices: Choices): number {
  const own = choices.keys?.findIndex((key) => choiceKey(key) === choiceKey(gold)) ?? NONE;
  if (own !== NONE) return own < choices.texts.length ? own : NONE;
  return byPlainLetter(NAMED_LETTER.exec(gold)?.[1] ?? gold, choices);
}

function byIndex(first: number): (gold: string, choices: Choices) => number {
  return (gold, { texts }) => {
    const place = Number(gold) - first;
    return Number.isInteger(place) && place >= 0 && place < texts.length ? place : NONE;
  };
}

export function markedPlace(marks: unknown[]): number {
  const isRight = marks.map((mark) => mark === 1 || mark === true);
  return isRight.indexOf(true) === isRight.lastIndexOf(true) ? isRight.indexOf(true) : NONE;
}

const WAYS: Record<Way, (gold: string, choices: Choices) => number> = {
  letter: byLetter,
  index0: byIndex(0),
  index1: byIndex(1),
  marks(gold, { texts }) {
    const marks = /^\[\s*(0|1|true|false)\b/i.test(gold) && withLiteralParsed(gold);
    return Array.isArray(marks) && marks.length === texts.length && marks.every((mark) => Number(mark) <= 1)
      ? markedPlace(marks)
      : NONE;
  },
  text: byText,
  mixed(gold, choices) {
    const [text, letter] = [byText(gold, choices), byPlainLetter(gold, choices)];
    return text === NONE || letter === NONE || text === letter ? Math.max(text, letter) : NONE;
  },
};

/** Whether a task, given this answer as it stands, finds the same choice. */
export const isReadByTasks = (gold: string, choices: Choices, place: number): boolean =>
  (choices.texts.length <= LETTERS.length && byPlainLetter(gold, choices) === place) || byText(gold, choices) === place;

/** Gives up once the misfits pass `most`. */
function read(way: Way, golds: string[], lists: Choices[], most: number): Reading | undefined {
  const places = new Int32Array(golds.length).fill(NONE);
  let misfits = 0;
  for (let row = 0; row < golds.length; row++) {
    if (!golds[row] || lists[row].texts.length === 0) continue;
    places[row] = WAYS[way](golds[row], lists[row]);
    if (places[row] === NONE && ++misfits > most) return undefined;
  }
  return { way, places, misfits };
}

/** The first of text, letters and a mix of both by which every value names a choice. */
export function wholeReading(values: string[], lists: Choices[]): Reading | undefined {
  return (["text", "letter", "mixed"] as const).map((way) => read(way, values, lists, 0)).find(Boolean);
}

/** The reading that fits most items, however few. It shows which items are at fault in a file that none fits. */
export function nearestReading({ texts, form }: GoldColumn, lists: Choices[]): Reading {
  const ways: Way[] = form && form in WAYS ? [form as Way] : ["text", "letter"];
  const readings = ways.map((way) => read(way, texts, lists, texts.length) as Reading);
  return readings.sort((a, b) => a.misfits - b.misfits)[0];
}

const disagree = (a: Reading, b: Reading, row: number): boolean =>
  a.places[row] !== b.places[row] && a.places[row] !== NONE && b.places[row] !== NONE;

/** The readings that fit the whole file best: none if most answers name no choice, and several if it is ambiguous. */
export function fittingReadings({ texts: golds, form }: GoldColumn, lists: Choices[], isOwn = false): Reading[] {
  const count = golds.filter((gold, row) => gold && lists[row].texts.length > 0).length;
  const slack = Math.floor(count * NEAR_TIE);
  let fewest = count / 2;
  const readings = (Object.keys(WAYS) as Way[]).flatMap((way) => {
    const isFutile = way === "mixed" && fewest === 0;
    const reading = count > 0 && !isFutile && (form ?? way) === way && read(way, golds, lists, fewest + slack);
    if (reading) fewest = Math.min(fewest, reading.misfits);
    return reading || [];
  });
  const best = readings.filter(({ misfits }) => misfits <= fewest + slack);
  const [text, letter, mixed] = (["text", "letter", "mixed"] as const).map((way) =>
    best.find((one) => one.way === way),
  );
  const indices = best.filter(({ way }) => way.startsWith("index"));
  const agree = (a: Reading, b: Reading): boolean => !golds.some((_, row) => disagree(a, b, row));
  if (letter && lists.some(({ keys }) => keys)) return text && !agree(text, letter) ? [text, letter] : [letter];
  if (indices.length > 0 && text) return indices.some((index) => agree(index, text)) ? [text] : [text, ...indices];
  if (indices.length > 0) return indices;
  // A choice may itself be a letter, as a vitamin is. In Delibera's own columns, text wins where it fits as many items.
  if (!isOwn && text && letter && !agree(text, letter)) return [text, letter];
  const plain = [text, letter, mixed].filter((one) => one !== undefined).toSorted((a, b) => a.misfits - b.misfits);
  return plain.length > 0 ? plain.slice(0, 1) : best;
}
