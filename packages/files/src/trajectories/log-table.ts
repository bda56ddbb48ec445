import { closeSync, openSync, readSync } from "node:fs";
import {
  type ImportedLog,
  type Importer,
  InputError,
  joinList,
  type LoggedAnswer,
  messageOf,
  nameOf,
  type PluginReference,
  type PluginRegistry,
  type Selection,
} from "@delibera/core";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { Column } from "../column.js";
import { isRecord, scanJson, withNullFor } from "../json-records.js";
import { Table } from "../read-table.js";
import { cleanText, readData, unreadable } from "../read-text.js";
import { ROLES } from "./options.js";

const START_BYTES = 1_000_000;
const withFiniteNumbers = withNullFor(/NaN|-?Infinity/);

/** What an importer recognizes a file by. */
export function startOf(path: string): string {
  const bytes = Buffer.allocUnsafe(START_BYTES);
  try {
    const file = openSync(path, "r");
    try {
      const start = bytes.subarray(0, readSync(file, bytes));
      return new TextDecoder(getBOMEncoding(start) ?? "utf-8").decode(start).replace(/^\s*```.*/, "");
    } finally {
      closeSync(file);
    }
  } catch (error) {
    throw unreadable(path, error);
  }
}

function parseJson(path: string, text: string): unknown {
  const json = withFiniteNumbers(text);
  try {
    return JSON.parse(json);
  } catch (error) {
    if (!/^\s*\{.*\}\s*\n\s*\{/.test(json))
      throw new InputError(`${path} is not valid JSON (${messageOf(error)}). Was it cut short?`);
  }
  const records: unknown[] = [];
  scanJson(path, json, (record) => void records.push(record));
  return records;
}

/** An importer's answers have no lines, so an error names the answer. */
class LogTable extends Table {
  constructor(
    path: string,
    private readonly answers: LoggedAnswer[],
  ) {
    super(path, answers.length);
  }

  override error(row: number, problem: string): InputError {
    const { item, round, agent } = this.answers[row];
    return new InputError(`${this.path}, item ${item}, round ${round}, agent ${agent}: ${problem}`);
  }
}

export function tableOfLog(path: string, { answers, kind }: ImportedLog): Table {
  const table = new LogTable(path, answers);
  const columns = new Map<string, Column>();
  const put = (row: number, name: string, cell: unknown, isNumeric = false): void => {
    if (cell === undefined) return;
    const column = columns.get(name) ?? table.addColumn(new Column(name, isNumeric, cleanText));
    columns.set(name, column);
    column.set(row, String(cell ?? ""));
  };
  for (const { value, neighbours, attributes = {}, ...fields } of answers) {
    const row = table.addRow(table.rowCount + 1);
    for (const [name, cell] of Object.entries(fields)) put(row, name, cell);
    for (const [name, cell] of Object.entries(attributes))
      put(row, ROLES.some((role) => role === name) ? `attribute.${name}` : name, cell);
    put(row, "neighbours", neighbours && joinList(neighbours));
    if (isRecord(value)) for (const [name, cell] of Object.entries(value)) put(row, `value.${name}`, cell, true);
    else put(row, "value", value, kind !== "choice");
  }
  return table;
}

async function findImporter(path: string, registry: PluginRegistry): Promise<[string, Importer] | undefined> {
  const start = startOf(path);
  const found: [string, Importer][] = [];
  for (const plugin of registry.ofKind("importer")) {
    // One that needs options runs only when it is named.
    const options = plugin.options.safeParse({});
    if (!options.success) continue;
    const selection: Selection<"importer"> = { plugin, options: options.data };
    const importer = await registry.create(selection, undefined);
    if (importer.recognizes(start)) found.push([plugin.name, importer]);
  }
  if (found.length > 1) {
    const flags = found.map(([name]) => `--importer ${name}`).join(" or ");
    throw new InputError(`Several importers recognize ${path}. Choose with ${flags}.`);
  }
  return found[0];
}

/** The log as the importer that is named, or else the one that recognizes it, reads it. Undefined if none does. */
export async function readLog(
  path: string,
  registry: PluginRegistry,
  named?: PluginReference,
): Promise<ImportedLog | undefined> {
  const found: [string, Importer] | undefined = named
    ? [nameOf(named), await registry.create(registry.select("importer", named), undefined)]
    : await findImporter(path, registry);
  if (!found) return undefined;
  const [name, importer] = found;
  const text = readData(path, "tableBytes");
  const log = await importer.read({ path, text: () => text, json: () => parseJson(path, text) });
  if (log.answers.length === 0) throw new InputError(`The importer "${name}" found no answers in ${path}.`);
  return { ...log, notes: [`Read by the importer "${name}".`, ...(log.notes ?? [])] };
}
