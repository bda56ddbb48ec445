import { LETTERS } from "@delibera/core";
import { columnKey } from "../csv.js";
import { isRecord, type JsonRecord } from "../json-records.js";
import { cellOf } from "../read-rows.js";
import { withLiteralParsed } from "./literal.js";

/** One item's choices, as its file gives them. */
export interface Choices {
  texts: string[];
  /** The file's own labels for them, such as 1, 2, 3. */
  keys?: string[];
  /** A score for each, where the file marks the right one in place of naming it. */
  scores?: unknown[];
  /** A task reads this form itself: a list of texts, or texts joined by `|`. */
  isPlain?: boolean;
}

const TEXT_KEYS = ["text", "texts", "content", "option", "choice", "answer", "value"];
const LABEL_KEYS = ["label", "labels", "key", "letter", "id"];
const LABEL_PREFIX = /^(?:\(([a-z]|\d+)\)|([a-z])\s?[.):：．]|(\d+)(?:\)|[.:](?=\s)))\s*(?=\S)/i;
/** `(A)`, `A)`, `A.` and `A:`, first at the start of a line and then anywhere. */
const INLINE_LABELS = ["^[ \\t]*", "(?<=^|[\\s,;])"].flatMap((before) =>
  ["\\(([a-z])\\)", "([a-z]) ?\\)(?: ?\\1 ?\\))?", "([a-z])\\.(?=\\s)", "([a-z]):"].map(
    (label) => new RegExp(before + label, "gim"),
  ),
);

/** Whether the labels run A, B, C, or 1, 2, 3, or 0, 1, 2. */
function isSequence(labels: string[]): boolean {
  return labels.every(
    (label, index) => label.toUpperCase() === LETTERS[index] || label === String(index + (labels[0] === "0" ? 0 : 1)),
  );
}

/** The choices without the labels that their texts begin with, if all do. */
export function withoutPrefixes({ texts, scores }: Choices): Choices | undefined {
  if (texts.length < 2 || !LABEL_PREFIX.test(texts[0])) return undefined;
  const matches = texts.map((text) => LABEL_PREFIX.exec(text));
  const keys = matches.map((match) => match?.slice(1).find(Boolean) ?? "");
  if (!isSequence(keys)) return undefined;
  const stripped = { keys, scores, texts: texts.map((text, index) => text.slice(matches[index]?.[0].length)) };
  // Some published items have their labels twice.
  return stripped.texts[0].startsWith(matches[0]?.[0] as string) ? (withoutPrefixes(stripped) ?? stripped) : stripped;
}

/** Finds lettered choices within a text, and gives what stands before and after them. */
export function findLettered(text: string): { before: string; texts: string[]; after: string } | undefined {
  for (const pattern of INLINE_LABELS) {
    let longest: RegExpExecArray[] = [];
    let run: RegExpExecArray[] = [];
    for (const match of text.matchAll(pattern)) {
      const place = LETTERS.indexOf(match[1].toUpperCase());
      if (place === 0) run = [];
      if (place === run.length) run.push(match);
      if (run.length >= longest.length) longest = run;
    }
    if (longest.length < 2) continue;
    const starts = longest.map((match) => match.index + match[0].length);
    // The last choice ends with its line or, where the others span lines, with its paragraph.
    const spansLines = longest
      .slice(1)
      .some((next, index) => text.slice(starts[index], next.index).trim().includes("\n"));
    const lineEnd = text.indexOf(spansLines ? "\n\n" : "\n", starts.at(-1));
    const end = lineEnd < 0 ? text.length : lineEnd;
    const texts = starts.map((start, index) =>
      text
        .slice(start, longest[index + 1]?.index ?? end)
        .replace(/[\s,;]+$/, "")
        .trim(),
    );
    return { before: text.slice(0, longest[0].index), texts, after: text.slice(end) };
  }
  return undefined;
}

const fieldAmong = (record: JsonRecord, keys: string[]): unknown =>
  keys.flatMap((key) => Object.keys(record).filter((name) => columnKey(name) === key)).map((name) => record[name])[0];

function fromText(text: string): Choices {
  const split = (separator: string): string[] => text.split(separator).map(cellOf);
  const piped = { texts: split("|"), isPlain: true };
  if (!text || withoutPrefixes(piped)) return piped;
  const lettered = findLettered(text);
  if (lettered && !lettered.before && !lettered.after) return { texts: lettered.texts, keys: [...LETTERS] };
  return piped.texts.length > 1 ? piped : { texts: split(text.includes("\n") ? "\n" : ";").filter(Boolean) };
}

function fromList(list: unknown[]): Choices {
  if (!list.some(isRecord)) return { texts: list.map(cellOf), isPlain: true };
  const column = (keys: string[]): string[] =>
    list.map((entry) => cellOf(isRecord(entry) ? fieldAmong(entry, keys) : entry));
  const keys = column(LABEL_KEYS);
  return { texts: column(TEXT_KEYS), keys: keys.every(Boolean) ? keys : undefined };
}

/** Parallel lists of labels and texts, a map from labels to texts, or a map from texts to scores. */
function fromMap(map: JsonRecord, holdsScores: boolean): Choices {
  const entries = Object.entries(map).filter(([, value]) => value !== null);
  if (entries.some(([, value]) => Array.isArray(value))) {
    const [texts, keys] = [[...TEXT_KEYS, "choices"], LABEL_KEYS].map((names) => fieldAmong(map, names));
    const labels = Array.isArray(keys) ? keys.map(cellOf) : undefined;
    return {
      texts: Array.isArray(texts) ? texts.map(cellOf) : [],
      keys: labels && isSequence(labels) ? labels : undefined,
    };
  }
  const areNumbers = entries.every(([, value]) => typeof value === "number" || typeof value === "boolean");
  const isScored = areNumbers && (holdsScores || !isSequence(entries.map(([key]) => key).sort()));
  if (isScored) return { texts: entries.map(([text]) => cellOf(text)), scores: entries.map(([, score]) => score) };
  if (entries.every(([key]) => key.length === 1)) entries.sort(([a], [b]) => a.localeCompare(b));
  return { texts: entries.map(([, text]) => cellOf(text)), keys: entries.map(([key]) => key) };
}

/** Reads choices in any of their usual forms. Empty ones at the end are those that this item does not have. */
export function choicesIn(cell: unknown, holdsScores = false): Choices {
  const value = withLiteralParsed(cell);
  const choices = Array.isArray(value)
    ? fromList(value)
    : isRecord(value)
      ? fromMap(value, holdsScores)
      : fromText(cellOf(value));
  while (choices.texts.at(-1) === "") choices.texts.pop();
  if (value !== cell) choices.isPlain = false;
  return choices;
}
