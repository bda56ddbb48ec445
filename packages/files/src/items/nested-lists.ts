import { InputError, suggest } from "@delibera/core";
import { columnKey } from "../csv.js";
import { isRecord, type JsonRecord } from "../json-records.js";
import { CHOICES, hasGoldColumn, OWN_CHOICES, TEXT_PARTS } from "./known-shapes.js";
import { flag } from "./options.js";

const DEEPEST = 4;
/** A few keys that each hold items are splits, such as train and test. More are the ids of passages. */
const MOST_SPLITS = 10;
/** Lists of records that belong to one item, though their entries may have a `text`. */
const WITHIN_ITEM = [...OWN_CHOICES, ...CHOICES, "answers"].map(columnKey);
const QUESTION_LISTS = /^(questions|qas|problems)$/i;
const PASSAGES = TEXT_PARTS.filter((name) => name !== "text").map(columnKey);

const isNested = (value: unknown): boolean => typeof value === "object" && value !== null;

/** Turns `{a: [1, 2], b: [3, 4]}`, or the same with maps by row number in place of lists, into records. */
function zipColumns(columns: [string, unknown][]): JsonRecord[] {
  const lists = columns.map(([name, column]) => [name, Object.values(column as object)] as const);
  const { length } = lists[0][1];
  const parallel = lists.filter(([, list]) => list.length === length);
  return Array.from({ length }, (_, row) => Object.fromEntries(parallel.map(([name, list]) => [name, list[row]])));
}

/** Finds the records that are items, among lists and maps. It knows them by the keys that may name an item's text. */
export class NestedLists {
  constructor(
    private readonly path: string,
    private readonly textKeys: readonly string[],
  ) {}

  #hasText(record: JsonRecord): boolean {
    return Object.keys(record).some((name) => this.textKeys.includes(columnKey(name)));
  }

  /** The entries of a list, or of a map from ids to records. */
  #entries(value: unknown): JsonRecord[] {
    if (Array.isArray(value)) return value.map((entry) => (isRecord(entry) ? entry : { text: entry }));
    if (!isRecord(value)) return [];
    const isById = !this.#hasText(value) && Object.values(value).every(isRecord);
    return isById ? Object.entries(value).map(([id, record]) => withId(id, record as JsonRecord)) : [value];
  }

  /** The paths from a record to the deepest lists of records that have a text. */
  #pathsBelow(record: JsonRecord, depth = 1): string[][] {
    if (depth > DEEPEST) return [];
    return Object.entries(record).flatMap(([key, value]) => {
      if (!isNested(value) || WITHIN_ITEM.includes(columnKey(key))) return [];
      const [first] = Array.isArray(value) ? value : this.#entries(value);
      if (!isRecord(first)) return columnKey(key) === "questions" && "answers" in record ? [[key]] : [];
      const deeper = this.#innerLists(first, depth + 1).map((rest) => [key, ...rest]);
      return deeper.length > 0 ? deeper : this.#hasText(first) ? [[key]] : [];
    });
  }

  /** A record with a text of its own is the item, unless that text is a passage to its list of questions. */
  #innerLists(record: JsonRecord, depth = 1): string[][] {
    const paths = this.#pathsBelow(record, depth);
    return this.#hasText(record) ? paths.filter((keys) => QUESTION_LISTS.test(keys[keys.length - 1])) : paths;
  }

  /** The records at the path. Each also has the plain values of those around it, such as its passage, and their id with a number. */
  #descend(
    parent: JsonRecord,
    [key, ...rest]: string[],
    inherits: (name: string) => boolean = () => true,
  ): JsonRecord[] {
    const value = parent[key];
    const isParallel = Array.isArray(value) && !isRecord(value[0]) && this.textKeys.includes(columnKey(key));
    const siblings = Object.entries(parent).filter(([name]) => name !== key);
    const children = isParallel
      ? zipColumns([[key, value], ...siblings.filter(([, one]) => Array.isArray(one))])
      : this.#entries(value);
    const shared = siblings.filter(([name, one]) => !isNested(one) && inherits(name));
    return children.flatMap((child, index) => {
      const own = Object.keys(child).map(columnKey);
      const inherited = shared
        .filter(([name]) => !own.includes(columnKey(name)))
        .map(([name, one]) => [name, columnKey(name) === "id" && Array.isArray(value) ? `${one}-${index + 1}` : one]);
      const record = { ...Object.fromEntries(inherited), ...child };
      return rest.length > 0 ? this.#descend(record, rest) : [record];
    });
  }

  #choose(first: JsonRecord, found: string[][], from?: string): string[] | undefined {
    const paths = found.map((keys) => keys.join("."));
    if (from !== undefined) {
      const keys = Object.hasOwn(first, from) ? [from] : from.split(".");
      if (this.#descend(first, keys).length > 0) return keys;
      throw new InputError(`${this.path} has no list at "${from}". ${suggest(from, paths)}`);
    }
    if (paths.length <= 1) return found[0];
    const flags = paths.slice(0, MOST_SPLITS).map((path) => flag("--set", `items.from=${path}`));
    throw new InputError(`${this.path} holds several lists of items. Choose one with ${flags.join(" or ")}.`);
  }

  /** Of a file that is one object: a wrapped list, a map by id, a data frame by column, or a single item. */
  inObject(root: JsonRecord, from?: string): JsonRecord[] {
    const { columns, data } = root;
    if (Array.isArray(columns) && Array.isArray(data) && Array.isArray(data[0]))
      return data.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
    const entries = Object.entries(root);
    const isColumn = (value: unknown): boolean =>
      isNested(value) && typeof Object.values(value as object)[0] !== "object";
    const text = entries.find(([name]) => this.textKeys.includes(columnKey(name)));
    const sizes = new Set(entries.map(([, value]) => (isNested(value) ? Object.keys(value as object).length : 0)));
    if (from === undefined && text && isColumn(text[1]) && sizes.size === 1) return zipColumns(entries);
    const byId = this.#entries(root);
    const holdsItems = byId.length > MOST_SPLITS && this.#innerLists(byId[0]).length > 0;
    if (from === undefined && byId.length > 1 && (holdsItems || this.#hasText(byId[0])))
      return this.inRecords(byId).flat();
    const isItem = text && hasGoldColumn(root);
    const keys =
      this.#choose(root, isItem ? this.#innerLists(root) : this.#pathsBelow(root), from) ??
      (text ? undefined : onlyList(entries));
    // What else a wrapper holds describes the file, and not its items.
    const inherits = (name: string): boolean => PASSAGES.includes(columnKey(name));
    return keys ? this.#descend(root, keys, inherits) : byId;
  }

  /** The items that each of a file's records holds: as a rule itself, but a passage may have a list of questions. */
  inRecords(records: JsonRecord[], from?: string): JsonRecord[][] {
    const first = records.find((record) => Object.keys(record).length > 0) ?? {};
    const keys = this.#choose(first, this.#innerLists(first), from);
    return records.map((record) => {
      const inner = keys ? this.#descend(record, keys) : [];
      return inner.length > 0 ? inner : [record];
    });
  }
}

function withId(id: string, record: JsonRecord): JsonRecord {
  return Object.keys(record).some((name) => columnKey(name) === "id") ? record : { id, ...record };
}

/** With no known name for the text, the one list of records is taken, so that the message can list its columns. */
function onlyList(entries: [string, unknown][]): string[] | undefined {
  const lists = entries.filter(([, value]) => Array.isArray(value) && isRecord(value[0]));
  return lists.length === 1 ? [lists[0][0]] : undefined;
}
