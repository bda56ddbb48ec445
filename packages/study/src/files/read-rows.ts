import { InputError } from "@delibera/core";
import Papa from "papaparse";
import { readText } from "./read-text.js";

export type FileRow = Record<string, string | string[]>;

const normalName = (name: string): string => name.trim().toLowerCase();

/** Reads a CSV, TSV or JSON Lines file. Column names come back in lower case. */
export function readRows(path: string): FileRow[] {
  const text = readText(path);
  if (!/\.(jsonl|ndjson)$/i.test(path)) {
    return Papa.parse<FileRow>(text, { header: true, skipEmptyLines: "greedy", transformHeader: normalName }).data;
  }
  return text.split("\n").flatMap((line, index): FileRow[] => {
    if (line.trim() === "") return [];
    try {
      const entries = Object.entries(JSON.parse(line));
      return [
        Object.fromEntries(
          entries.map(([name, value]) => [
            normalName(name),
            Array.isArray(value) ? value.map(String) : String(value ?? ""),
          ]),
        ),
      ];
    } catch {
      throw new InputError(`${path}:${index + 1}: this line is not a JSON object.`);
    }
  });
}
