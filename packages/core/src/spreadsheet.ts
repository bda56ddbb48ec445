/** Text that a spreadsheet would run as a formula, with any apostrophes before it so that the guard can be undone. */
const FORMULA = /^'*[=+\-@\t\r]/;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Puts an apostrophe before text that would be a formula. A negative number stays a number. */
export function guardCell(text: string): string {
  return FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
}

export function unguardCell(text: string): string {
  return text.startsWith("'") && guardCell(text.slice(1)) === text ? text.slice(1) : text;
}

/** Several names in one cell, joined by `|`. A name's own `|` or backslash gets a backslash before it. */
export function joinList(names: readonly string[]): string {
  return names.map((name) => name.replace(/[\\|]/g, "\\$&")).join("|");
}

export function splitList(cell: string): string[] {
  return (cell.match(/(?:\\[\\|]|[^|])+/g) ?? []).map((name) => name.replace(/\\([\\|])/g, "$1"));
}
