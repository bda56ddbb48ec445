import { InputError, messageOf } from "@delibera/core";
import { checkLimit, LIMITS } from "./limits.js";
import { type BrokenRowHandler, fileError, refuseBrokenRow } from "./read-text.js";

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;

export type JsonRecord = Record<string, unknown>;

export interface NumberedRecord {
  record: JsonRecord;
  /** In a Parquet file or a workbook, the row's number. */
  line: number;
}

export const isRecord = (value: unknown): value is JsonRecord =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const holdsJson = (path: string, text: string): boolean =>
  /\.(jsonl?|ndjson)$/i.test(path) || /^\s*(\[\s*)?\{\s*"/.test(text);

/** Refuses data that is too deep or too large to walk, as YAML aliases can make a small file. */
export function checkShape(root: unknown, subject: string): void {
  let count = 0;
  const walk = (value: unknown, depth: number): void => {
    if (++count > LIMITS.settings) checkLimit("settings", count, subject);
    if (typeof value !== "object" || value === null) return;
    if (depth > LIMITS.nesting) throw new InputError(`${subject} more than ${LIMITS.nesting} levels of nesting.`);
    for (const key in value) walk((value as JsonRecord)[key], depth + 1);
  };
  walk(root, 1);
}

/** The line on which each entry of a valid JSON list of objects begins. */
function entryLines(text: string): number[] {
  const lines: number[] = [];
  let line = 1;
  let depth = 0;
  for (const [token] of text.matchAll(new RegExp(String.raw`${STRING}|[[\]{}\n]`, "g"))) {
    if (token === "\n") line++;
    else if (token === "]" || token === "}") depth--;
    else if ((token === "[" || token === "{") && depth++ === 1) lines.push(line);
  }
  return lines;
}

/** Makes null of words that Python writes and JSON lacks, outside strings. */
export function withNullFor(words: RegExp): (json: string) => string {
  const tokens = new RegExp(`${STRING}|${words.source}`, "g");
  return (json) =>
    words.test(json) ? json.replace(tokens, (token) => (token.startsWith('"') ? token : "null")) : json;
}

const withoutNaN = withNullFor(/NaN/);

/** A whole file that is one JSON value. */
export function parseJson(path: string, text: string): unknown {
  try {
    return JSON.parse(withoutNaN(text));
  } catch (error) {
    const position = Number(/position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    const line = text.slice(0, position).split("\n").length;
    throw fileError(path, line, `this is not valid JSON (${messageOf(error)}).`);
  }
}

/** Whether the text is one object, on one line or spread over many, as opposed to a list or JSON Lines. */
export function isOneObject(text: string): boolean {
  const [, first, next] = /^\s*(\{[^\n]*)\s*(\S?)/.exec(text) ?? [];
  return (
    first !== undefined && (next !== "{" || first.trimEnd().endsWith("[")) && (!next || !first.trimEnd().endsWith("}"))
  );
}

/** Visits each object of a JSON Lines file, or of one JSON list. */
export function scanJson(
  path: string,
  text: string,
  visit: (record: JsonRecord, line: number) => void,
  onBroken: BrokenRowHandler = refuseBrokenRow(path),
): void {
  const take = (value: unknown, line: number): void => {
    if (isRecord(value)) {
      checkShape(value, `${path}:${line}: this object has`);
      visit(value, line);
    } else onBroken("this is not a JSON object. Write one object on each line.", line, 1);
  };
  if (/^\s*\[/.test(text)) {
    const entries = parseJson(path, text) as unknown[];
    const lines = entryLines(text);
    for (const [index, entry] of entries.entries()) take(entry, lines[index] ?? 1);
    return;
  }
  for (let line = 1, start = 0; start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const content = text.slice(start, end).trim();
    start = end;
    if (!content || /^(#|\/\/)/.test(content)) continue;
    let value: unknown;
    try {
      value = JSON.parse(withoutNaN(content));
    } catch (error) {
      onBroken(`this is not valid JSON (${messageOf(error)}). Write one object on each line.`, line, 1);
      continue;
    }
    take(value, line);
  }
}
