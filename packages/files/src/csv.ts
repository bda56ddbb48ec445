import { InputError } from "@delibera/core";
import Papa from "papaparse";
import { checkLimit } from "./limits.js";
import { type BrokenRowHandler, fileError, refuseBrokenRow } from "./read-text.js";

const SEPARATORS = [",", "\t", ";", "|"];
/** A header of one column shows no separator, so a comma below it is text. */
const NO_SEPARATOR = "\x1f";
export const MOST_TITLE_LINES = 50;
const MOST_COLUMNS_LISTED = 30;
const CHUNK_CHARACTERS = 1 << 16;

/** A column's name without what people vary: `Agent ID`, `agent_id` and `agentId` have one key. */
export const columnKey = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, "");

export interface Header {
  /** Trimmed. A column without a name, such as a data frame's index, has the empty one. */
  names: string[];
  /** 0 where the file has no header. */
  line: number;
  separator: string;
  /** Where the rows begin in the text. */
  end: number;
}

export function listColumns(names: string[]): string {
  const listed = names.slice(0, MOST_COLUMNS_LISTED).map((name) => name.slice(0, 40));
  return `The columns are: ${listed.join(", ")}${names.length > listed.length ? ", …" : ""}.`;
}

export const repeatedColumn = (name: string): string => `two columns are named "${name}". Rename one.`;

export function checkDistinct(path: string, line: number, names: string[]): void {
  const twice = names.find((name, index) => name && names.indexOf(name) < index);
  if (twice) throw fileError(path, line, repeatedColumn(twice));
}

function* candidateHeaders(text: string): Generator<Header> {
  for (let line = 1, start = 0; line <= MOST_TITLE_LINES && start < text.length; line++) {
    const end = text.indexOf("\n", start) + 1 || text.length;
    const content = text.slice(start, end).replace("\n", "");
    start = end;
    for (const delimiter of SEPARATORS) {
      const [cells = []] = Papa.parse<string[]>(content, { delimiter, newline: "\n" }).data;
      const names = cells.map((name) => name.trim());
      yield { names, line, separator: names.length > 1 ? delimiter : NO_SEPARATOR, end };
    }
  }
}

/**
 * The header is the line, and its separator the one, that shows the most of the `expected` column keys; then the most
 * names. What stands above it is a title.
 */
export function chooseHeader<Candidate extends Pick<Header, "names" | "line">>(
  path: string,
  candidates: Iterable<Candidate>,
  expected: readonly string[],
): Candidate {
  let best: { header: Candidate; known: number; named: number } | undefined;
  for (const header of candidates) {
    const known = new Set(header.names.map(columnKey).filter((key) => expected.includes(key))).size;
    const named = header.names.filter(Boolean).length;
    const mayBeTitle = best && (best.named === 1 || best.header.line === header.line) && (known > 0 || !best.known);
    const isWider = mayBeTitle && known === best?.known && named > best.named;
    if (named > 0 && (!best || known > best.known || isWider)) best = { header, known, named };
  }
  if (!best) throw new InputError(`${path} is empty.`);
  const { names, line } = best.header;
  checkLimit("columns", names.length, `${path} has`);
  checkDistinct(path, line, names);
  return best.header;
}

export const findHeader = (path: string, text: string, expected: readonly string[]): Header =>
  chooseHeader(path, candidateHeaders(text), expected);

/** The first rows that have cells, by the separator that gives them the most equal numbers of cells. */
export function firstRows(text: string): { rows: string[][]; separator: string } {
  const options = {
    delimitersToGuess: SEPARATORS,
    newline: "\n",
    skipEmptyLines: "greedy",
    preview: MOST_TITLE_LINES,
  } as const;
  const { data, meta } = Papa.parse<string[]>(text.slice(0, CHUNK_CHARACTERS), options);
  return { rows: data, separator: meta.delimiter };
}

const isBlank = (cell: string): boolean => cell.trim() === "";

/** Empty rows hold no data. Nor do repeats of the header, which joined files have. */
export const holdsData = (cells: string[], names: string[]): boolean =>
  !cells.every(isBlank) && !cells.every((cell, index) => cell.trim() === (names[index] ?? ""));

function lineBreaksIn(cells: string[]): number {
  let count = 0;
  for (const cell of cells) if (cell.includes("\n")) count += cell.split("\n").length - 1;
  return count;
}

/** Visits each row of data below the header. */
export function scanCsv(
  path: string,
  text: string,
  { names, separator, end, line: headerLine }: Header,
  visit: (cells: string[], line: number) => void,
  onBroken: BrokenRowHandler = refuseBrokenRow(path),
): void {
  const hasQuotes = text.includes('"', end);
  const parser = new Papa.Parser({ delimiter: separator, newline: "\n" });
  const model = headerLine > 0 ? `the header on line ${headerLine}` : "the first";
  let line = headerLine + 1;
  let size = CHUNK_CHARACTERS;
  // In pieces, so that only a few rows are alive at a time.
  for (let start = end; start < text.length; ) {
    const isLast = start + size >= text.length;
    const piece = text.slice(start, start + size);
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(piece, start, !isLast);
    const misquoted = new Set(errors.map(({ row }) => row));
    for (let row = 0; row < data.length; row++) {
      const cells = data[row];
      const lineCount = 1 + (hasQuotes ? lineBreaksIn(cells) : 0);
      if (misquoted.has(row)) {
        onBroken('a cell starts with a quote that does not end it. Inside quotes, write " as "".', line, lineCount);
      } else if (cells.length > names.length && !cells.slice(names.length).every(isBlank)) {
        const counts = `this row has ${cells.length} cells, and ${model} has ${names.length}`;
        onBroken(`${counts}. Put quotes around a cell that holds ${JSON.stringify(separator)}.`, line, lineCount);
      } else if (holdsData(cells, names)) visit(cells, line);
      line += lineCount;
    }
    if (isLast) break;
    size = data.length > 0 ? CHUNK_CHARACTERS : size * 2;
    if (data.length > 0) start = meta.cursor;
  }
}

/** A row by its columns' names. Columns without a name are dropped, and cells that the row lacks are empty. */
export function recordOf(names: string[], cells: string[]): Record<string, string> {
  const record: Record<string, string> = {};
  for (let index = 0; index < names.length; index++) if (names[index]) record[names[index]] = cells[index] ?? "";
  return record;
}
