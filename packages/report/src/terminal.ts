import type { Finding, ResearchQuestion, Results, Table } from "@delibera/core";
import { glossesFor, outlineOf, type Section, SIMULATED_CAVEAT, textsIn, wordsOf } from "./findings.js";
import { printable } from "./printable.js";
import { counted } from "./tables/format.js";
import { explainMerge, idleLevels, mergeDuplicates } from "./tables/merge-duplicates.js";
import { DEFAULT_WIDTH, hanging, renderTextTable, wrap } from "./tables/text.js";

export { hanging, renderTextTable };

const SIGNS: Partial<Record<Finding["level"], string>> = { supported: "●", unsupported: "×", undecided: "?" };
/** An answer has a paragraph for each group, and a sweep may have hundreds. */
const MOST_LISTED = 12;

function listed(findings: readonly Finding[], width: number, most: number, signs: typeof SIGNS = {}): string[] {
  const lines = findings.slice(0, most).map(({ level, text }) => hanging(`  ${signs[level] ?? "-"} `, text, width));
  return findings.length > most ? [...lines, `  … and ${findings.length - most} more, which --all prints.`] : lines;
}

function questionBlock({ text, answers }: ResearchQuestion, width: number, most: number): string {
  return [wrap(text, width), ...listed(answers, width, most, SIGNS)].join("\n");
}

function sectionBlock({ kind, name, findings }: Section, width: number, most: number): string {
  const isUrgent = kind === "failure" || kind === "warning";
  return [name, ...listed(findings, width, isUrgent ? findings.length : most)].join("\n");
}

function tableBlocks(shown: readonly Table[], { tables }: Results, width: number): string[] {
  const duplicates = idleLevels(tables.find(({ isAudit, rows }) => isAudit && "sameAs" in (rows[0] ?? {}))?.rows ?? []);
  const merged = shown.map((table) => mergeDuplicates(table, duplicates));
  const isMerged = merged.some(({ rows }, index) => rows.length < shown[index].rows.length);
  return [
    ...merged.map((table) => renderTextTable(table, width)),
    isMerged ? wrap(explainMerge(duplicates), width) : "",
  ];
}

/** The first question with its answers, any warning, and the terms that `explained` lacks. */
export function renderAnswer(results: Results, width: number, explained: string): string {
  const { failures, questions, others } = outlineOf(results);
  const [asked, warnings] = [questions.slice(0, 1), others.filter(({ kind }) => kind === "warning")];
  const said = [...asked.flatMap(wordsOf), ...textsIn(warnings)];
  return [
    ...failures.map((section) => sectionBlock(section, width, MOST_LISTED)),
    ...asked.map((question) => questionBlock(question, width, MOST_LISTED)),
    ...warnings.map((section) => sectionBlock(section, width, MOST_LISTED)),
    wrap(glossesFor(said, results, explained).join(" "), width),
  ]
    .filter(Boolean)
    .join("\n");
}

/** The questions with their answers, the warnings, one table and the checks. `all` adds every other finding and table. */
export function renderTerminal(results: Results, width: number = DEFAULT_WIDTH, all = false): string {
  const { name, simulated, skipped } = results;
  const { failures, questions, others, checks, details, tables: opening } = outlineOf(results);
  const filled = results.tables.filter(({ rows }) => rows.length > 0);
  const tables = all ? filled.toSorted((first, second) => Number(!first.main) - Number(!second.main)) : opening;
  const later = all ? [...checks, ...details] : checks;
  const most = all ? Number.POSITIVE_INFINITY : MOST_LISTED;
  const blocksOf = (sections: Section[]): string[] => sections.map((section) => sectionBlock(section, width, most));
  const notes = all ? "" : tables.map(({ note }) => note).join();
  const glosses = glossesFor([...questions.flatMap(wordsOf), ...textsIn(others)], results, notes).join(" ");
  const rest = [...blocksOf(later), wrap(glossesFor(textsIn(later), results, notes + glosses).join(" "), width)];
  const tableText = tableBlocks(tables, results, width);
  const unshown = [
    [filled.length - tables.length, "more table"] as const,
    [all ? 0 : (details[0]?.findings.length ?? 0), "more finding"] as const,
  ].flatMap(([count, noun]) => (count > 0 ? counted(count, noun) : []));
  const blocks = [
    simulated ? `${printable(name)} (SIMULATED DATA)\n${wrap(SIMULATED_CAVEAT, width)}` : printable(name),
    ...blocksOf(failures),
    ...questions.map((question) => questionBlock(question, width, most)),
    ...blocksOf(others),
    wrap(glosses, width),
    ...(all ? [...rest, ...tableText] : [...tableText, ...rest]),
    ...skipped.map(({ analyzer, reason }) => wrap(`Skipped ${analyzer}: ${reason}.`, width)),
    unshown.length > 0 && wrap(`--all prints ${unshown.join(" and ")}, and the HTML report adds the figures.`, width),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
