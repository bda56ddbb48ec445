import { hash } from "node:crypto";
import { gzipSync } from "node:zlib";
import { InputError, type Results, type StudyData, suggest } from "@delibera/core";
import { describeDesign } from "../design/design.js";
import { RECORD_FORMATS, tableLines } from "../tables/records.js";
import { indexCounts, withCountedOutcomes } from "./counts.js";
import { CSV_ID, INDEX_ID, type Index, PAYLOAD_ID, type Payload, poolId, type RunEntry } from "./payload.js";
import { poolTranscripts } from "./transcripts.js";

export interface PageSettings extends Pick<Payload, "revision" | "runState" | "description"> {
  /** The built browser code. */
  script: string;
  style: string;
  version: string;
  /** The items whose transcripts go in. The default is as many as fit. */
  items?: readonly string[];
}

const MOST_ROWS = 20_000;

/** All that comes from a study reaches the page as base64, so none of it can be read as markup. */
function block(id: string, json: string): string {
  const packed = gzipSync(json, { level: 4 });
  return `<script type="application/gzip" id="${id}">${packed.toString("base64")}</script>\n`;
}

/** A table that a figure draws from is kept whole, since a figure of part of it would mislead. */
function withShortTables(results: Results): Pick<Payload, "results" | "rowCounts"> {
  const drawn = new Set(results.figures.flatMap(({ marks }) => marks.map(({ data }) => data)));
  const cut = results.tables.filter(({ name, rows }) => rows.length > MOST_ROWS && !drawn.has(name));
  const tables = results.tables.map((table) =>
    cut.includes(table) ? { ...table, rows: table.rows.slice(0, MOST_ROWS) } : table,
  );
  return {
    results: { ...results, tables },
    rowCounts: Object.fromEntries(cut.map(({ name, rows }) => [name, rows.length])),
  };
}

/** The whole report, as one HTML document that needs no other file and no network. It comes in pieces, to spare a copy. */
export function renderPage(data: StudyData, results: Results, settings: PageSettings): string[] {
  const { script, style, version, revision, runState, description = data.description } = settings;
  const kept = new Map<string, Pick<Index, "finals"> & { entries: RunEntry[] }>();
  const poolBlocks: string[] = [];
  // Each item is compressed as soon as it is whole, so that the transcripts are never all in memory.
  for (const pool of poolTranscripts(data, settings.items)) {
    kept.set(pool.item, { entries: pool.entries, finals: pool.finals });
    poolBlocks.push(block(poolId(poolBlocks.length), pool.toJson()));
  }
  const unknown = settings.items?.find((id) => !kept.has(id));
  if (unknown !== undefined) {
    const known = new Set(Array.from(data.runs(), ({ item }) => item));
    if (!known.has(unknown))
      throw new InputError(`No deliberation is on item "${unknown}". ${suggest(unknown, known)}`);
  }
  const all = [...kept.values()];
  const items = new Map(data.items.map((item) => [item.id, item]));
  const payload: Payload = {
    ...withShortTables(results),
    version,
    revision,
    runState,
    description,
    design: describeDesign(data, version),
    conditions: data.conditions.map(({ name, levels, spec }) => ({ name, levels, settings: spec })),
    items: [...kept.keys()].map((id) => ({ id, text: items.get(id)?.text, gold: items.get(id)?.gold })),
    runs: withCountedOutcomes(
      results.tables,
      all.flatMap(({ entries }) => entries),
    ),
  };
  const csvFiles = payload.results.tables.map((table) => [
    table.name,
    [...tableLines(table, results.simulated, RECORD_FORMATS.csv)].join(""),
  ]);
  const index: Index = {
    counts: indexCounts(payload.results.tables, payload.runs),
    finals: all.flatMap(({ finals }) => finals),
  };
  const blocks = [
    block(PAYLOAD_ID, JSON.stringify(payload)),
    block(CSV_ID, JSON.stringify(Object.fromEntries(csvFiles))),
    block(INDEX_ID, JSON.stringify(index)),
    ...poolBlocks,
  ];
  const policy = [
    "default-src 'none'",
    `script-src 'sha256-${hash("sha256", script, "base64")}'`,
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    ...(revision === undefined ? [] : ["connect-src 'self'"]),
  ];
  const head = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Delibera report${results.simulated ? " (simulated data)" : ""}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="report"></div>
<noscript>This report needs JavaScript. "delibera export" writes its tables and figures as plain files.</noscript>
`;
  return [head, ...blocks, `<script>${script}</script>\n</body>\n</html>\n`];
}
