import { InputError, suggest, TRAJECTORY_COLUMNS } from "@delibera/core";
import { Column } from "../column.js";
import { columnKey, listColumns } from "../csv.js";
import { roundNumber } from "../numbers.js";
import { loadTable, type Table } from "../read-table.js";
import { type ImportOptions, ROLES, type Role } from "./options.js";
import { restoreDots } from "./restore-dots.js";

export type Axis = "round" | "agent" | "dimension";

/** Which column plays which part. */
export interface Layout {
  table: Table;
  roles: Partial<Record<Role, Column>>;
  /** One column in a long file, and one per label in a wide one. */
  values: Column[];
  wide?: { axis: Axis; labels: string[] };
  /** The columns that were joined to make the condition. */
  factors: string[];
  /** An export's `meta.` columns, by the rest of their key. */
  meta: Partial<Record<string, Column>>;
  others: Column[];
  /** An importer made the table, so its labels and lists are spelt as they are meant. */
  isImported: boolean;
}

/** Other spellings of a role's name. A different word is never taken for one: that is for `--column`. */
function spellingsOf(role: Role): string[] {
  const others: Partial<Record<Role, string[]>> = {
    neighbours: ["neighbors", "neighbour", "neighbor"],
    replicate: ["rep", "replication"],
  };
  if (role === "series") return [role];
  return [role, ...["id", "name", "number", "index"].map((suffix) => role + suffix), ...(others[role] ?? [])];
}

/** The label that a pattern gives a column: its name, or the part that `*` stands for. */
function labelFrom(pattern: string, name: string): string | undefined {
  const [start, end] = pattern.toLowerCase().split("*");
  if (end === undefined) return columnKey(name) === columnKey(pattern) ? name : undefined;
  const lower = name.toLowerCase();
  const fits = lower.startsWith(start) && lower.endsWith(end) && name.length > start.length + end.length;
  return fits ? name.slice(start.length, name.length - end.length) : undefined;
}

const namesRound = (name: string): boolean => /^\D/.test(name) && roundNumber(name) !== undefined;

export async function openTable(path: string, { columns = {}, wide = {} }: ImportOptions): Promise<Table> {
  const value = columns.value || "value";
  const patterns = [
    value,
    `${value}.*`,
    "meta.row",
    "meta_row",
    ...Object.values(wide).flatMap((names) => names ?? []),
  ];
  const given = Object.values(columns).flatMap((name) => name?.split("+") ?? []);
  const isKey = (name: string): boolean =>
    given.includes(name) || TRAJECTORY_COLUMNS.some((role) => role === columnKey(name));
  const table = await loadTable(path, {
    expected: [...TRAJECTORY_COLUMNS.flatMap(spellingsOf), ...[...given, ...patterns].map(columnKey)].filter(Boolean),
    isNumeric: (name) =>
      labelFrom(value, name) !== undefined ||
      (!isKey(name) && (namesRound(name) || patterns.some((pattern) => labelFrom(pattern, name) !== undefined))),
  });
  return restoreDots(table);
}

function findColumn(table: Table, among: Column[], keys: string[]): Column | undefined {
  for (const key of keys) {
    const found = among.filter(({ name }) => columnKey(name) === key);
    if (found.length > 1)
      throw new InputError(`${table.path} has the columns "${found[0].name}" and "${found[1].name}". Rename one.`);
    if (found.length > 0) return found[0];
  }
  return undefined;
}

function noSuchColumn(table: Table, name: string): InputError {
  return new InputError(`${table.path} has no column "${name}". ${suggest(name, table.names)}`);
}

/** Finds the columns of a wide file: those named by `--wide`, else `value.flu` and its like, else `round_1` and so on. */
function findWide(layout: Layout, options: ImportOptions): void {
  const { table, roles, others } = layout;
  const given = Object.entries(options.wide ?? {}).filter(([, patterns]) => patterns) as [Axis, string[]][];
  if (given.length > 1) throw new InputError("--wide takes one of dimension, round and agent.");
  const nested = `${options.columns?.value || "value"}.*`;
  let [spread] = given;
  if (!spread && !roles.dimension && others.some(({ name }) => labelFrom(nested, name)))
    spread = ["dimension", [nested]];
  if (!spread && !roles.round && !roles.value) spread = ["round", others.map(({ name }) => name).filter(namesRound)];
  if (!spread || spread[1].length === 0) return;

  const [axis, patterns] = spread;
  const { value } = roles;
  const clash = roles[axis] ?? (value?.codes.some((_, row) => value.text(row)) ? value : undefined);
  if (clash) throw new InputError(`${table.path} has a column for each ${axis}, and a column "${clash.name}" too.`);
  const labels = new Map<Column, string>();
  for (const pattern of patterns) {
    const matching = others.filter(({ name }) => labelFrom(pattern, name));
    if (matching.length === 0) throw noSuchColumn(table, pattern);
    for (const column of matching) labels.set(column, labelFrom(pattern, column.name) as string);
  }
  layout.values = [...labels.keys()];
  layout.others = others.filter((column) => !labels.has(column));
  // Columns such as `before,after` are rounds in the order given.
  const isNamed = axis === "round" && [...labels.values()].every((label) => roundNumber(label) === undefined);
  const inOrder = isNamed && patterns.length === labels.size;
  layout.wide = { axis, labels: [...labels.values()].map((label, index) => (inOrder ? String(index) : label)) };
}

export function readLayout(table: Table, options: ImportOptions, isImported = false): Layout {
  const layout: Layout = { table, roles: {}, values: [], factors: [], meta: {}, others: table.columns, isImported };
  const { roles } = layout;
  const take = (column: Column | undefined): Column | undefined => {
    layout.others = layout.others.filter((other) => other !== column);
    return column;
  };
  const exactly = (name: string): Column | undefined =>
    table.columns.find((column) => column.name === name) ?? findColumn(table, table.columns, [columnKey(name)]);

  for (const role of ROLES) {
    const name = options.columns?.[role];
    if (name === "") take(findColumn(table, layout.others, spellingsOf(role)));
    if (!name) continue;
    const parts = (exactly(name) ? [name] : name.split("+")).map((part) => exactly(part.trim()));
    const isNested = role === "value" && table.columns.some((column) => labelFrom(`${name}.*`, column.name));
    if (!parts.every((part) => part !== undefined)) {
      if (isNested) continue;
      throw noSuchColumn(table, name.split("+")[parts.indexOf(undefined)]);
    }
    const joined = (row: number): string => parts.map((part) => part.text(row)).join("/");
    roles[role] = parts.length === 1 ? take(parts[0]) : Column.of(name, table.rowCount, joined);
    if (role === "condition") layout.factors = parts.map((part) => part.name);
  }
  for (const role of TRAJECTORY_COLUMNS) {
    if (options.columns?.[role] === undefined) roles[role] = take(findColumn(table, layout.others, spellingsOf(role)));
  }
  for (const column of layout.others) {
    if (/^meta\./i.test(column.name)) layout.meta[columnKey(column.name).slice("meta.".length)] = take(column);
  }
  if (roles.value) layout.values = [roles.value];
  findWide(layout, options);

  const lacking = (["round", "agent", "value"] as const).find((role) =>
    role === "value" ? layout.values.length === 0 : !roles[role] && layout.wide?.axis !== role,
  );
  if (!lacking) return layout;
  const axis = lacking === "value" ? "dimension" : lacking;
  throw new InputError(
    `${table.path} has no column "${lacking}". Name it with --column ${lacking}=NAME or, if each ${axis} has a column of ` +
      `its own, with --wide ${axis}=NAME,NAME. ${listColumns(table.names)}`,
  );
}
