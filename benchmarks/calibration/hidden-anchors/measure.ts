import type { Analyzer, Row, StudyData } from "@delibera/core";
import { plugins } from "@delibera/hidden-anchors";
import { groupBy, mean } from "@delibera/stats";
import { type Design, studyOf, syntheticRuns } from "./synthetic.js";

/** The paper's number of items per family. */
const FAMILY_SIZE = 10;

/** The tables of one of the two analyzers, by name. */
export async function tablesOf(name: "hull" | "anchor", data: StudyData, options = {}): Promise<Record<string, Row[]>> {
  const plugin = plugins.find((candidate) => candidate.name === name);
  const analyzer = (await plugin?.create(plugin.options.parse(options), undefined)) as Analyzer;
  const { tables } = await analyzer.analyze(data);
  return Object.fromEntries(tables.map(({ name, rows }) => [name, rows]));
}

function meanOf(rows: Row[], column: string): number | null {
  return mean(rows.filter((row) => row[column] !== null).map((row) => Number(row[column])));
}

function shareOf(rows: Row[], passes: (row: Row) => boolean): number | null {
  return mean(rows.map((row) => Number(passes(row))));
}

/** What the analyzers say of items with known dynamics, taken in families of ten. */
export async function measure(design: Design, items: number, seed: number): Promise<Record<string, number | null>> {
  const byItem = [...groupBy(syntheticRuns(design, items, seed), ({ item }) => item).values()];
  const data = studyOf(
    byItem.flatMap((runs, item) => runs.map((run) => ({ ...run, condition: `f${Math.floor(item / FAMILY_SIZE)}` }))),
  );
  const { anchorTest, anchorVerdicts, anchorRuns } = await tablesOf("anchor", data, { bootstrap: 0, maxRows: 0 });
  const { escapeRates } = await tablesOf("hull", data, { tolerances: [0.1] });
  const drifts = anchorTest.filter(({ drift }) => drift !== null);
  return {
    rejects: shareOf(anchorTest, ({ p }) => p !== null && Number(p) <= 0.05),
    itemAnchor: shareOf(anchorTest, ({ verdict }) => verdict === "anchor"),
    familyAnchor: shareOf(anchorVerdicts, ({ verdict }) => verdict === "anchor"),
    familyNoMemory: shareOf(anchorVerdicts, ({ verdict }) => verdict === "no memory"),
    plainBeta: meanOf(anchorRuns, "meanBeta"),
    beta: meanOf(anchorVerdicts, "beta"),
    drifts: design.truth === "anchor" ? shareOf(drifts, ({ drift }) => drift === "internalisation") : null,
    escape: meanOf(escapeRates, "rate"),
    noiseEscape: meanOf(escapeRates, "noiseRate"),
  };
}
