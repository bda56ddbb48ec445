// When two short answers are the same. In doubt they differ.
import { type Item, plainText } from "@delibera/core";
import { remembered } from "@delibera/stats";
import { valueKey } from "./formula.js";
import { impliedUnits, quantityIn } from "./units.js";

/** Spellings that change no meaning. */
const RESPELLINGS: [RegExp, string][] = [
  [/\\\\/g, " \\row "],
  [/\\?\$|\\[()[\]]|\\(?:left|right|displaystyle|q?quad)\b|^\*\*|\*\*$/g, ""],
  [/(?<=[1-9]\d*)(?:\{,\}|,\\! ?)(?=\d{3}(?!\d))/g, ""],
  [/\{,\}/g, "."],
  [/\\[,;:! ]|~/g, " "],
  [/\\[dtc]frac/g, "\\frac"],
  [/\\%|(?<=\d) ?percent\b/g, "%"],
  [/[−–]/g, "-"],
  [/’/g, "'"],
  [/\\cdot(?![a-z])|\\times|[×·]/g, "*"],
  [/\\div|÷/g, "/"],
  [/\*\*/g, "^"],
  [/²/g, "^{2}"],
  [/³/g, "^{3}"],
  [/½/g, "\\frac{1}{2}"],
  [/√|(?<![\\a-z])sqrt/g, "\\sqrt "],
  [/π|(?<![\\a-zA-Z])pi\b/g, "\\pi "],
  [/∞|\binf(?:inity)?\b/g, "\\infty "],
  [/∪/g, "\\cup "],
  [/±/g, "\\pm "],
  [/\\leq?(?![a-z])|<=/g, "≤"],
  [/\\geq?(?![a-z])|>=/g, "≥"],
  [/\\lt(?![a-z])/g, "<"],
  [/\\gt(?![a-z])/g, ">"],
  [/\^ ?\{?\\circ\}?/g, "°"],
  [/_ ?\{(\w)\}/g, "_$1"],
  [/\s+/g, " "],
  [/^ ?["“]?|\.?["”]?\.? ?$/g, ""],
];

const respelled = (answer: string): string =>
  RESPELLINGS.reduce(
    (text, [pattern, spelling]) => text.replace(pattern, spelling),
    plainText(answer.normalize()),
  ).trim();

const THOUSANDS = /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const MIXED_NUMBER = /^(-?)(\d+)(?: ?(\\frac ?(?:\{\d+\}|\d) ?(?:\{\d+\}|\d))| (\d+\/\d+))$/;
const NO_FORMULA = new RegExp(
  [
    // Dates, spans of years and scores.
    String.raw`^\d+(?: ?- ?\d+)+$|^\d+/\d+/\d+$`,
    "^[a-zA-Z ]+$",
    // These look like products: 2e-3, a function's value, and a mixed number within a formula.
    String.raw`\d[eE][-+]\d`,
    String.raw`(?<![a-z])ln\b|(?<![a-zA-Z])(?:[fgh]\(|[a-zA-Z]\(\d+\))`,
    String.raw`\d ?\\frac ?\{?\d+\}? ?\{?\d`,
  ].join("|"),
);
/** Such as x, \theta, a_1, f(x) or (p, q). */
const NAME = String.raw`(?:\\[a-z]+|[a-zA-Z])(?:_\w|\([a-z]\))?|\([a-z](?:, ?[a-z])+\)`;
const ASSIGNMENT = new RegExp(String.raw`^(${NAME}) ?(?:=|\\in\b) ?(.+)$`);
const ASSIGNED = new RegExp(String.raw`(${NAME}) ?(?:=|\\in\b)`, "g");
const MIRRORED: Record<string, string> = { ">": "<", "≥": "≤" };
const ASKS_FOR_SET = /\b(?:all|roots|solutions|solve|values|any order|commas)\b/i;
const ASKS_FOR_ORDER =
  /\b(?:(?:in|de)creasing|(?:a|de)scending|(?<!any )order(?:ed)?|respectively|arrange|to greatest|(?:of|for) \$?[a-z]\$?(?:,| and) \$?[a-z])\b/i;

/** Splits at the separators that stand outside all brackets. */
function split(text: string, separator: RegExp): string[] {
  const parts = [""];
  let depth = 0;
  for (const [index, piece] of text.split(new RegExp(`(${separator.source})`)).entries()) {
    if (index % 2 === 1 && depth === 0) parts.push("");
    else parts[parts.length - 1] += piece;
    depth += (piece.match(/[([{]/g) ?? []).length - (piece.match(/[)\]}]/g) ?? []).length;
  }
  return parts.map((part) => part.trim());
}

/** Letter case counts in a formula, and not in words. */
function textKey(text: string): string {
  const compact = text
    .replace(/\^ ?\{(\w)\}/g, "^$1")
    .replace(/(?<![\p{L}\p{N}]) | (?![\p{L}\p{N}])|(?<=\d) (?=\p{L})/gu, "");
  return JSON.stringify(
    /[\\^_=]/.test(text)
      ? compact
      : compact.toLowerCase().replace(/^the |(?<=\p{L}{2})!$|^\((?=\p{L}\)$)|(?<=^\(\p{L})\)$/gu, ""),
  );
}

const formulaOf = (text: string): string =>
  (THOUSANDS.test(text) ? text.replaceAll(",", "") : text).replace(MIXED_NUMBER, "$1($2+$3$4)");

function scalarKey(text: string): string {
  const formula = formulaOf(text);
  return (NO_FORMULA.test(formula) ? undefined : valueKey(formula)) ?? textKey(text);
}

/** `parts` are the sides, with the signs between them. */
function relationKey(parts: string[]): string {
  const last = parts.at(-1) as string;
  // 64 + 48 = 112 is a working, and its result.
  if (/^[^\p{L}<>≤≥]*$/u.test(parts.join("").replace(/\\(?:frac|sqrt|pi)/g, ""))) return scalarKey(last);
  const isMirrored = parts.every((part, at) => at % 2 === 0 || part in MIRRORED);
  const keys = parts.map((part, at) => (at % 2 === 0 ? scalarKey(part) : isMirrored ? MIRRORED[part] : part));
  return `relation(${isMirrored ? keys.reverse() : keys})`;
}

/** The keys of the answers to one item. Its question and right answer show what goes without saying. */
export function answerKeys({ text: question, gold = "" }: Pick<Item, "text" | "gold">): (answer: string) => string {
  const right = respelled(gold);
  const variable = ASSIGNMENT.exec(right)?.[1] ?? (gold ? undefined : "x");
  const isSet = ASKS_FOR_SET.test(question) && !ASKS_FOR_ORDER.test(question);
  const isImplied = impliedUnits(question, right, /\\(?:text|math|mbox)/.test(gold));

  function quantityKey(text: string): string {
    const quantity = quantityIn(text);
    if (!quantity) return scalarKey(text.replace(/ ?°$/, ""));
    const { amount, unit, power, isUnit } = quantity;
    if (isImplied(quantity)) return scalarKey(amount);
    if (unit === "%") return scalarKey(`(${formulaOf(amount)})/100`);
    return isUnit ? `${scalarKey(amount)} ${unit}^${power}` : scalarKey(text);
  }
  /** `implied` is the variable whose "x =" is left out. */
  function keyOf(text: string, implied?: string): string {
    const keysOf = (parts: string[]): string[] => parts.map((part) => keyOf(part, implied));
    const unordered = (parts: string[]): string => `{${keysOf(parts.flatMap(bothSigns)).sort()}}`;
    if (THOUSANDS.test(text.replace(/ \p{L}.*/u, ""))) return quantityKey(text);
    const list = split(text, /, ?(?:and |or )?|(?<=[\d)}]) (?:and|or) /);
    const joint = /[<>≤≥].* or /.test(text) ? "or" : "";
    if (list.length > 1) return joint + (isSet ? unordered(list) : `<${keysOf(list)}>`);
    const [, name, value] = ASSIGNMENT.exec(text) ?? [];
    if (value && name === implied) return keyOf(value);
    const set = (/^\\\{((?:(?!\\\}).)*)\\\}$/.exec(text) ?? /^\{([^{}]*,[^{}]*)\}$/.exec(text))?.[1];
    if (set) return unordered(split(set, /,/));
    if (bothSigns(text).length > 1) return unordered([text]);
    const union = split(text, /\\cup/);
    if (union.length > 1) return `union${unordered(union)}`;
    if (/[=<>≤≥]/.test(text)) return relationKey(text.split(/ ?([=<>≤≥]) ?/));
    const matrix = /^\\begin\{[pb]matrix\}(.*?)(?:\\row )? ?\\end\{[pb]matrix\}$/.exec(text)?.[1];
    if (matrix) return `matrix(${matrix.split("\\row").map((row) => `(${split(row, /&/).map(scalarKey)})`)})`;
    const entries = /^[([].*[)\]]$/.test(text) ? split(text.slice(1, -1), /,/) : [];
    return entries.length > 1 ? `${text[0]}${keysOf(entries)}${text.at(-1)}` : quantityKey(text);
  }
  function answerKey(answer: string): string {
    const text = respelled(answer);
    const [name, another] = new Set(Array.from(text.matchAll(ASSIGNED), ([, one]) => one));
    // In "x = 1, y = 2" the names matter.
    return keyOf(text, another ? undefined : (variable ?? name));
  }
  // Each reply is set against every answer that its writer was shown, and a formula may take milliseconds.
  const keys = new Map<string, string>();
  return (answer) => remembered(keys, answer, () => answerKey(answer));
}

function bothSigns(text: string): string[] {
  const parts = text.split("\\pm");
  return parts.length === 2 ? [parts.join("+"), parts.join("-")] : [text];
}
