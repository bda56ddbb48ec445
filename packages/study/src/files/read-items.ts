import { InputError, type Item } from "@delibera/core";
import { type FileRow, readRows } from "./read-rows.js";

const TEXT_COLUMNS = ["text", "question", "statement", "prompt"];
const GOLD_COLUMNS = ["gold", "answer", "label"];

/** An item without an id is named by its position, from 1. */
export function itemsFrom(rows: FileRow[], source: string): Item[] {
  if (rows.length === 0) throw new InputError(`${source} holds no items.`);
  const columns = new Set(rows.flatMap(Object.keys));
  const textColumn = TEXT_COLUMNS.find((name) => columns.has(name));
  const goldColumn = GOLD_COLUMNS.find((name) => columns.has(name)) ?? "gold";
  if (!textColumn)
    throw new InputError(`${source} has no column for the item's text. Name one ${TEXT_COLUMNS.join(", ")}.`);
  const seen = new Set<string>();
  return rows.map(({ id = "", [textColumn]: text = "", [goldColumn]: gold = "", ...fields }, index) => {
    const item: Item = { id: String(id).trim() || String(index + 1), text: String(text).trim(), fields };
    if (String(gold).trim()) item.gold = String(gold).trim();
    if (!item.text) throw new InputError(`${source}: item "${item.id}" has no text.`);
    if (seen.has(item.id)) throw new InputError(`${source}: two items have the id "${item.id}".`);
    seen.add(item.id);
    return item;
  });
}

export function readItems(path: string): Item[] {
  return itemsFrom(readRows(path), path);
}
