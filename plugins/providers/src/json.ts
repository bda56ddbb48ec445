import { ProviderError } from "@delibera/core";

/** Undefined for text that is no JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function writeJsonLines(rows: object[]): string {
  return rows.map((row) => `${JSON.stringify(row)}\n`).join("");
}

/** A damaged or empty download fails as a whole. To count its calls as missing would pay for them twice. */
export function readJsonLines(text: string): unknown[] {
  const rows = text.split("\n").flatMap((line) => (line.trim() ? [parseJson(line)] : []));
  if (rows.length === 0 || rows.includes(undefined))
    throw new ProviderError("transient", "The batch's results arrived damaged.");
  return rows;
}
