import { existsSync } from "node:fs";
import { InputError } from "@delibera/core";
import { formatCount } from "@delibera/stats";
import { readData } from "../read-text.js";
import { GOLD_FILE_ENDING, hasGoldColumn } from "./known-shapes.js";
import type { ItemOptions } from "./options.js";
import type { ItemRecords } from "./rows.js";

/** The file beside the items that holds their right answers, if they have none of their own. */
function usualGoldFile({ name, records }: ItemRecords): string | undefined {
  const path = name.replace(/\.\w+$/, "") + GOLD_FILE_ENDING;
  return existsSync(path) && !records.some(hasGoldColumn) ? path : undefined;
}

/** Gives the records a column `gold` from a file with one right answer on each line. Returns that file, if any. */
export function addGoldFile(source: ItemRecords, { goldFile, asWritten }: ItemOptions): string | undefined {
  const path = goldFile ?? (asWritten ? undefined : usualGoldFile(source));
  if (path === undefined) return undefined;
  const { name, records } = source;
  const lines = readData(path).trimEnd().split("\n");
  if (lines.length !== records.length) {
    const counts = `${formatCount(lines.length)} lines, and ${name} has ${formatCount(records.length)} items`;
    throw new InputError(`${path} has ${counts}. It needs one right answer for each item, in order, and no header.`);
  }
  for (const [index, record] of records.entries()) record.gold = lines[index];
  return path;
}
