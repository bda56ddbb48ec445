import { InputError } from "@delibera/core";
import { formatCount } from "@delibera/stats";

const MEGABYTE = 1_000_000;

/** Far above real use. Each is checked before anything of that size is built. */
export const LIMITS = {
  /** The longest string that Node can hold is a little over this. */
  tableBytes: 500 * MEGABYTE,
  /** A Parquet file or a workbook, once it is decompressed. */
  unpackedBytes: 500 * MEGABYTE,
  /** Rows and values of a Parquet file or a workbook. Each is an object in memory, however well it was compressed. */
  rows: 5_000_000,
  values: 50_000_000,
  /** Prompts, lists and graphs. */
  textBytes: 100 * MEGABYTE,
  /** GraphML and GEXF. Their parser takes fifty times as much memory, and Node allows about 4 GB. */
  xmlGraphBytes: 75 * MEGABYTE,
  scenarioBytes: 2 * MEGABYTE,
  bundleBytes: 20_000 * MEGABYTE,
  columns: 10_000,
  /** Rows times columns of a file, and rounds times agents times dimensions of its runs. */
  cells: 250_000_000,
  nesting: 64,
  aliases: 1_000,
  /** In one scenario, with its aliases written out. */
  settings: 2_000_000,
  /** Over all conditions. */
  agents: 5_000_000,
  "prompted agents": 200_000,
  edges: 30_000_000,
  /** In an edge list without a header. */
  "lines of edges": 3_000_000,
  rounds: 100_000,
  /** Between the first and last round of a trajectory file. */
  "rounds without a row": 100,
  replicates: 100_000,
  conditions: 10_000,
  deliberations: 100_000_000,
  calls: 100_000_000,
} as const;

/** `subject` leads up to the count, as in "The factors make". */
export function checkLimit(limit: keyof typeof LIMITS, count: number, subject: string, fix = ""): void {
  if (count <= LIMITS[limit]) return;
  const unit = limit.endsWith("Bytes") ? "bytes" : limit;
  const message = `${subject} ${formatCount(count)} ${unit}, and the limit is ${formatCount(LIMITS[limit])}. ${fix}`;
  throw new InputError(message.trim());
}
