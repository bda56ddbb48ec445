import { basename } from "node:path";
import { InputError, type Item } from "@delibera/core";
import { formatCount } from "@delibera/stats";
import { type Answers, findAnswers } from "./answers.js";
import { buildDrafts, findIds } from "./build-items.js";
import { holdsLists } from "./choice-sources.js";
import { drawDecoys } from "./decoys.js";
import type { Way } from "./gold-choices.js";
import { addGoldFile } from "./gold-file.js";
import { CHOICES, OWN_CHOICES, WRONG } from "./known-shapes.js";
import { checkAnswersHidden } from "./leaked-gold.js";
import { leaveOut, listIds } from "./leave-out.js";
import type { ItemOptions, ItemUse } from "./options.js";
import { orderChoices } from "./order-choices.js";
import { readRecords } from "./read-records.js";
import { type ItemRecords, Rows } from "./rows.js";
import { drawSample } from "./sample.js";
import { findTexts, type Texts } from "./text.js";

export interface ReadItems {
  /** Every usable item, in the file's order. */
  all: Item[];
  /** The sample, or else all. */
  chosen: Item[];
  /** Where each part of an item came from, in words. */
  origins: { text: string; choices?: string; gold?: string };
  /** The columns that are part of the id, the text, the choices or the right answer. */
  used: string[];
  /** Other columns that look like a passage or like choices. */
  passages: string[];
  options: string[];
  notes: string[];
}

const HOW_WRITTEN: Partial<Record<Way, string>> = {
  letter: ", as a label",
  index0: ", counted from 0",
  index1: ", counted from 1",
};

const columnsIn = ({ columns }: ItemOptions): Record<string, string> =>
  Object.fromEntries(Object.entries(columns ?? {}).map(([role, path]) => [role, String(path ?? "").trim()]));

function originsOf({ parts }: Texts, { gold, choices }: Answers): ReadItems["origins"] {
  const how = `${gold?.marker ? `, after ${gold.marker}` : ""}${HOW_WRITTEN[choices?.reading?.way ?? "text"] ?? ""}`;
  const marked = choices?.reading ? choices.source.path : undefined;
  return {
    text: parts.map(({ path }) => path).join("+"),
    choices: choices?.source.path,
    gold: gold ? gold.path + how : marked,
  };
}

/** Columns that look like choices, where the items have none or only their letters. */
function unreadOptions(rows: Rows, { gold, choices }: Answers): string[] {
  const areLetters = (texts: string[]): boolean => texts.every((text) => /^\(?[a-z]?\)?$/i.test(text));
  if (choices && !choices.lists.every(({ texts }) => areLetters(texts))) return [];
  const known = [...rows.known([...OWN_CHOICES, ...CHOICES, ...WRONG])].filter(({ path }) => path !== "a");
  // Right answers that are letters point to choices, whatever their column is called.
  const lists = gold && areLetters(gold.texts) ? [...rows.known(rows.names)].filter(holdsLists) : [];
  return [...new Set([...known, ...lists].flatMap(({ columns }) => columns))];
}

/** Makes items of records, by the mapping given and, where it is silent, by the shapes that benchmarks usually have. */
export function itemsFrom(source: ItemRecords, options: ItemOptions = {}, asked: ItemUse = {}): ReadItems {
  const use = options.asWritten ? { ...asked, expects: undefined, hasOwnTask: true } : asked;
  const notes = source.columns ? ["The file has no header, so its columns are named by their numbers."] : [];
  const columns = { ...source.columns, ...columnsIn(options) };
  const [firstBroken] = source.broken ?? [];
  if (source.broken?.size === source.records.length) throw source.error(firstBroken[0], firstBroken[1].problem);
  const rows = new Rows(source);
  // A column that the scenario shows under another name is no more joined to the text than one that it names.
  const renamed = [...(use.named ?? [])].flatMap((name) => rows.column(columns[`item.${name}`] ?? "") ?? []);
  const texts = findTexts(rows, columns.text, { ...use, named: new Set([...(use.named ?? []), ...renamed]) });
  const ids = findIds(rows, columns.id, notes);
  const answers = findAnswers(rows, texts, columns, use);
  const everyRow = buildDrafts({ rows, columns, use, ids, texts, answers });
  const drafts = leaveOut(everyRow, source, options.maxLeftOut ?? undefined, notes);
  const { gold, choices } = answers;
  if (gold && use.expects) {
    const shown = { ...texts, texts: choices?.source.texts ?? texts.texts };
    notes.push(...checkAnswersHidden(rows, shown, gold.texts, Boolean(columns.text)));
  }
  if (choices) notes.push(...orderChoices(drafts, choices.source, options.shuffle ?? undefined, use));
  else if (options.shuffle) throw new InputError("`items.shuffle` is set, but the items have no choices of their own.");
  notes.push(...drawDecoys(drafts, use));
  const unanswered = drafts.filter(({ item }) => item.gold === undefined);
  if (use.expects && unanswered.length > 0 && unanswered.length < drafts.length) {
    const counts = `${formatCount(unanswered.length)} of ${formatCount(drafts.length)} items`;
    notes.push(`${counts} have no right answer, and do not count towards accuracy: ${listIds(unanswered)}.`);
  }

  const all = drafts.map(({ item }) => item);
  const used = [ids, ...texts.parts, gold, choices?.source].flatMap((part) => part?.columns ?? []).concat(renamed);
  return {
    all,
    chosen: drawSample(all, rows, options, use.seed ?? 0, notes),
    origins: originsOf(texts, answers),
    used,
    passages: texts.apart.filter((name) => !renamed.includes(name)),
    options: unreadOptions(rows, answers).filter((name) => !used.includes(name)),
    notes,
  };
}

export async function readItems(path: string, options: ItemOptions = {}, use: ItemUse = {}): Promise<ReadItems> {
  const source = await readRecords(path, columnsIn(options), options.from ?? undefined);
  const goldFile = addGoldFile(source, options);
  const read = itemsFrom(source, options, use);
  if (goldFile) read.notes.unshift(`The right answers are the lines of ${basename(goldFile)}.`);
  return read;
}
