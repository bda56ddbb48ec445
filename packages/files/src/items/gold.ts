import { InputError, suggest } from "@delibera/core";
import { cellOf } from "../read-rows.js";
import { GOLD, GOLD_MARKERS, OWN_GOLD, POSSIBLE_GOLD } from "./known-shapes.js";
import { flag } from "./options.js";
import type { Rows, Selection } from "./rows.js";

const GOLD_FORMS = ["text", "letter", "index0", "index1", "thousands", "decimal-comma"] as const;
export type GoldForm = (typeof GOLD_FORMS)[number];

/** A column of right answers, before they are matched with choices or read as numbers. */
export interface GoldColumn extends Selection {
  /** Empty where an item has none. A list of several answers stands as JSON. */
  texts: string[];
  /** The answer is what follows this in each cell. */
  marker?: string;
  /** As the user stated it. */
  form?: GoldForm;
  /** Whether the name is Delibera's own or the user's, a benchmark's, or one that may mean something else. */
  naming: "own" | "known" | "possible";
}

const STATED = new RegExp(`^(.+?)(?::(${GOLD_FORMS.join("|")}))?(?::after:(.+))?$`, "s");

/** Several answers that are all the same are one. */
function textOf(value: unknown): string {
  if (!Array.isArray(value)) return cellOf(value);
  const distinct = [...new Set(value.map(cellOf))];
  return distinct.length > 1 ? cellOf(value) : (distinct[0] ?? "");
}

/** What follows the last marker: a group in braces, or else the rest of the line. */
function afterMarker(text: string, marker: string): string {
  const at = text.lastIndexOf(marker);
  if (at < 0) return text;
  const rest = text.slice(at + marker.length).trimStart();
  // LaTeX needs no braces around one character.
  if (marker === "\\boxed" && /^\w\.?\$/.test(rest)) return rest[0];
  if (!rest.startsWith("{")) return rest.split("\n", 1)[0].replace(/^:\s*|\.?\s*$/g, "");
  let depth = 0;
  const end = rest.split("").findIndex((character) => {
    depth += Number(character === "{") - Number(character === "}");
    return depth === 0;
  });
  return rest.slice(1, end).trim();
}

function columnOf(selection: Selection, naming: GoldColumn["naming"], markers: string[], form?: GoldForm): GoldColumn {
  const cells = selection.values.map(textOf);
  const filled = cells.filter(Boolean);
  const marker = markers.find((one) => filled.filter((cell) => cell.includes(one)).length >= filled.length / 2);
  const texts = marker ? cells.map((cell) => afterMarker(cell, marker)) : cells;
  return { ...selection, texts, form, marker, naming: marker && naming === "possible" ? "known" : naming };
}

/** Reads `PATH`, `PATH:FORM` or `PATH:after:MARKER`. */
export function statedGold(rows: Rows, stated: string): GoldColumn {
  const [, path, form, marker] = rows.column(stated) ? [stated, stated] : (STATED.exec(stated) as string[]);
  const [, column, unknown] = (!rows.column(path) && /^(.*):(.*)$/.exec(path)) || [];
  if (column && rows.column(column))
    throw new InputError(
      `gold=${stated}: "${unknown}" is no form. ${suggest(unknown, [...GOLD_FORMS, "after:MARKER"])}`,
    );
  const selection = rows.require(path, "right answer");
  const markers = marker ? [marker] : form === "text" ? [] : GOLD_MARKERS;
  const gold = columnOf(selection, "own", markers, form as GoldForm | undefined);
  if (marker && !gold.marker)
    throw rows.source.error(0, `most cells of ${selection.path} lack the marker "${marker}".`);
  return gold;
}

/** The columns that may hold the right answers, the likeliest first. A column with no value in any row is passed over. */
export function goldColumns(rows: Rows, cutsAtMarkers: boolean): GoldColumn[] {
  const isLeftEmpty = OWN_GOLD.some((name) => rows.column(name)) && rows.known(OWN_GOLD).next().done;
  const namings = [
    ["own", OWN_GOLD],
    ["known", GOLD.slice(OWN_GOLD.length)],
    ["possible", isLeftEmpty ? [] : POSSIBLE_GOLD],
  ] as const;
  return namings.flatMap(([naming, paths]) =>
    Array.from(rows.known(paths), (selection) => columnOf(selection, naming, cutsAtMarkers ? GOLD_MARKERS : [])),
  );
}

/** A column of class numbers, first by the names that its file gives them. The number -1 marks a withheld answer. */
export function withClassNames(gold: GoldColumn, { source }: Rows): GoldColumn[] {
  const names = source.classes?.get(gold.path);
  if (!names) return [gold];
  const texts = gold.texts.map((text) => (text === "-1" ? "" : text));
  if (gold.form) return [{ ...gold, texts }];
  const named = texts.map((text) => text && (names[Number(text)] ?? text));
  return [
    { ...gold, texts: named },
    { ...gold, texts },
  ];
}

/** The flag that states how a column's answers are written. */
export function goldFlag({ path, marker }: GoldColumn, form: GoldForm): string {
  return flag("--column", `gold=${path}:${form}${marker ? `:after:${marker}` : ""}`);
}
