import { type Choices, choicesIn, findLettered, withoutPrefixes } from "./choice-forms.js";
import { ANSWER_SETS, CHOICES, OWN_CHOICES, WRONG } from "./known-shapes.js";
import { withLiteralParsed } from "./literal.js";
import { isEmpty, most, type Rows, type Selection } from "./rows.js";
import type { Texts } from "./text.js";

/** One place where a file may have its choices. */
export interface ChoiceSource {
  /** For the reader: a path, or words. */
  path: string;
  columns: string[];
  /** For each item, given the right answers' texts. */
  lists(golds: string[]): Choices[] | undefined;
  /** A task reads these columns itself. */
  isOwn?: boolean;
  /** The file gives the choices no order, or one that gives the answer away. */
  isUnordered?: boolean;
  /** The right answer is one of the choices only once it is added to them. */
  needsGold?: boolean;
  /** No name says that these are choices, so they count only if the right answers fit them. */
  isGuess?: boolean;
  /** Small numbers fit any list, as class numbers do a list of tags, so they prove nothing. */
  refusesPositions?: boolean;
  /** The items' texts without the choices, where they stood in it. */
  texts?: string[];
}

const MOST_SHARED_LABELS = 20;
/** Answers that repeat this often on average are labels from a closed list. */
const LEAST_REPEATS = 4;
const SCORED = /score|target/;
const CHOICE_WORD = /answer|choice|option|ending/;
const WORD = /\p{L}[\p{L} _-]*\p{L}|\p{Lo}/u;
const OPTIONS_HEADING = /\s*(\b(answer )?(options|choices):)?\s*$/i;

export const holdsLists = ({ values }: Selection): boolean =>
  most(values, (value) => value !== null && typeof withLiteralParsed(value) === "object");

/** One item's choices may begin with letters by chance, as A. thaliana and B. subtilis do. Most items' do not. */
function withoutCommonPrefixes(lists: Choices[]): Choices[] {
  const stripped = lists.map(withoutPrefixes);
  return most(stripped, Boolean) ? stripped.map((choices, row) => choices ?? lists[row]) : lists;
}

export function listedChoices({ path, columns, values }: Selection, keepsPrefixes = false): ChoiceSource {
  let lists = values.map((value) => choicesIn(value, SCORED.test(path)));
  // A right answer may be the name of its column, as `option2` is.
  if (columns.length > 1 && columns.every((name) => /\D./.test(name)))
    for (const choices of lists) choices.keys = columns;
  if (!keepsPrefixes) lists = withoutCommonPrefixes(lists);
  const isOwn = columns[0] === "a" ? /^a(\+[b-z])+$/.test(path) : OWN_CHOICES.includes(path);
  return { path, columns, isOwn, isUnordered: lists.some(({ scores }) => scores), lists: () => lists };
}

export function rightAndWrong({ path, columns, values }: Selection): ChoiceSource {
  // A column named in the singular holds one answer, whatever separators its text has.
  const wrongs = (row: number): string[] => {
    const value = values[row];
    return choicesIn(path.endsWith("s") || Array.isArray(value) ? value : [value]).texts.filter(Boolean);
  };
  return {
    path: `the right answer and ${path}`,
    columns,
    isUnordered: true,
    needsGold: true,
    lists: (golds) => golds.map((gold, row) => ({ texts: [gold, ...new Set(wrongs(row))], scores: [1] })),
  };
}

/** A task takes each item's `choices`, or else its `labels`, or else its columns A, B, C. */
function ownChoices(rows: Rows): Selection | undefined {
  const [first, ...others] = [...rows.known(OWN_CHOICES)].filter(({ path }) => path !== "a");
  if (others.length === 0) return first;
  const values = first.values.map((value, row) =>
    isEmpty(value) ? others.map((other) => other.values[row]).find((one) => !isEmpty(one)) : value,
  );
  return { ...first, values };
}

const offersChoice = (source: ChoiceSource): boolean =>
  source.lists([])?.some(({ texts }) => texts.length > 1) === true;

/** The choices in columns whose names say so, the likeliest first. */
export function* namedChoices(rows: Rows, isFree: (selection: Selection) => boolean): Generator<ChoiceSource> {
  const own = ownChoices(rows);
  const ownSource = own && listedChoices(own);
  // Training code calls an item's one class `labels`.
  if (ownSource && (ownSource.path !== "labels" || offersChoice(ownSource))) yield ownSource;
  for (const selection of rows.known(CHOICES)) {
    if (!isFree(selection)) continue;
    const source = listedChoices(selection);
    if (offersChoice(source)) yield source;
  }
  for (const selection of rows.known(WRONG)) if (isFree(selection)) yield rightAndWrong(selection);
}

function choicesInText(texts: string[]): ChoiceSource | undefined {
  const found = texts.map(findLettered);
  if (!most(found, Boolean)) return undefined;
  return {
    path: "the end of the text",
    columns: [],
    isGuess: true,
    texts: found.map((one, row) => (one ? (one.before.replace(OPTIONS_HEADING, "") + one.after).trim() : texts[row])),
    lists: () => found.map((one) => ({ texts: one?.texts ?? [] })),
  };
}

/** Yes and no, or a few words that the right answers repeat. Letters and numbers stand for choices given elsewhere. */
function sharedLabels(golds: string[], isLabel: (text: string) => boolean): Choices[] | undefined {
  const filled = golds.filter(Boolean);
  const distinct = [...new Set(filled.map((gold) => gold.toLowerCase()))].sort();
  const areLabels =
    distinct.length > 1 &&
    distinct.length <= Math.min(MOST_SHARED_LABELS, filled.length / LEAST_REPEATS) &&
    distinct.every(isLabel);
  const known = ANSWER_SETS.find((set) => distinct.every((label) => set.includes(label)));
  const texts = known ?? (areLabels ? distinct : undefined);
  return texts && filled.length > 0 ? golds.map(() => ({ texts })) : undefined;
}

/** Where else the choices may be, for a task that cannot do without them. */
export function* guessedChoices(rows: Rows, { texts, parts }: Texts): Generator<ChoiceSource> {
  const inText = choicesInText(texts);
  if (inText) yield inText;
  const others = rows.names.filter((name) => !parts.some(({ columns }) => columns.includes(name)));
  for (const selection of rows.known(others)) {
    if (holdsLists(selection))
      yield { ...listedChoices(selection), isGuess: true, refusesPositions: !CHOICE_WORD.test(selection.path) };
  }
  // "Option B", or a column's name, points to a choice that the agents would never see.
  const isPointer = (label: string): boolean =>
    (rows.column(label) !== undefined || CHOICE_WORD.test(label)) && !texts[0].toLowerCase().includes(label);
  const isLabel = (text: string): boolean => WORD.test(text) && !isPointer(text.toLowerCase());
  for (const [column, names] of rows.source.classes ?? []) {
    if (!names.every(isLabel)) continue;
    const lists = texts.map(() => ({ texts: names }));
    yield { path: `the classes of ${column}`, columns: [], isGuess: true, refusesPositions: true, lists: () => lists };
  }
  yield {
    path: "the file's right answers",
    columns: [],
    isGuess: true,
    lists: (golds) => sharedLabels(golds, isLabel),
  };
}
