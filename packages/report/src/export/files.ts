import { InputError, type Results, type Row, type StudyData, suggest } from "@delibera/core";
import { describeDesign } from "../design/design.js";
import { choicesOf } from "../figures/select.js";
import { fileStem } from "../file-name.js";
import { glossesFor, markedTitle, methodsOf, outlineOf, textsOf } from "../findings.js";
import { formatCount } from "../tables/format.js";
import { renderLatex } from "../tables/latex.js";
import { escapeLatex } from "../tables/latex-text.js";
import { escapeMarkdown, renderMarkdown } from "../tables/markdown.js";
import { tableRecords } from "../tables/records.js";
import { answerTable } from "./answers.js";
import { columnNamesIn } from "./column-names.js";
import { type Content, TABLE_FORMATS, tableContent } from "./content.js";
import { typesOf } from "./parquet.js";
import { trajectoryContent } from "./trajectories.js";
import { TURN_TYPES, turnRecords } from "./turns.js";

export interface ExportFile {
  /** Relative, and safe on every system. */
  path: string;
  content: Content;
}

export interface ExportSettings {
  formats: readonly string[];
  /** Longer trajectories are left out. */
  mostValues: number;
  version: string;
  /** Narrows the figures that offer a choice. */
  pick: Row;
  notice(text: string): void;
}

const MOST_VIEWS_OF_A_FIGURE = 20;

/** Names that differ only in case or in unsafe signs must not overwrite one another. */
function fileNamer(): (parts: string[]) => string {
  const taken = new Set<string>();
  return (parts) => {
    const stem = fileStem(parts);
    let name = stem;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${stem}-${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
}

function findingsInMarkdown(results: Results): string[] {
  const { failures, questions, others, checks, details } = outlineOf(results);
  const asked = questions.map(({ text, answers }) => ({ name: text, findings: answers }));
  const glosses = glossesFor([...textsOf(questions), ...textsOf(results.findings)], results);
  return [
    `# ${escapeMarkdown(markedTitle(results.name, results.simulated))}\n`,
    ...[...failures, ...asked, ...others, ...checks, ...details].flatMap(({ name, findings }) => [
      `\n## ${escapeMarkdown(name)}\n\n`,
      ...findings.map(({ text }) => `- ${escapeMarkdown(text)}\n`),
    ]),
    ...glosses.map((gloss) => `\n${escapeMarkdown(gloss)}\n`),
  ];
}

/** A misspelt choice would leave figures out in silence. */
function checkPick(pick: Row, choices: Row[]): void {
  const pairsOf = (row: Row): string[] => Object.entries(row).map((pair) => pair.join("="));
  const known = new Set(choices.flatMap(pairsOf));
  const unknown = pairsOf(pick).find((pair) => !known.has(pair));
  if (unknown) throw new InputError(`--pick: no figure offers ${unknown}. ${suggest(unknown, known)}`);
}

/** Every file of an export but the bundle. The long ones are made as they are read. */
export async function* exportFiles(
  data: StudyData,
  results: Results,
  { formats, mostValues, version, pick, notice }: ExportSettings,
): AsyncGenerator<ExportFile> {
  const { simulated } = results;
  const nameTable = fileNamer();
  const tables = results.tables
    .filter(({ rows }) => rows.length > 0)
    .map((table) => ({ table, stem: `tables/${nameTable([table.name])}` }));
  const design = describeDesign(data, version);
  const figures = [...results.figures, ...design.figures].map((figure) => ({
    figure,
    offered: choicesOf(figure, results.tables),
  }));
  checkPick(
    pick,
    figures.flatMap(({ offered }) => offered),
  );

  const tableFormats = TABLE_FORMATS.filter((format) => formats.includes(format));
  const isLong = design.values > mostValues;
  if (isLong && tableFormats.length > 0) {
    notice(
      `The trajectories would have ${formatCount(design.values)} rows, so they and the answers are left out. --format parquet, csv or jsonl writes them.`,
    );
  }
  const names = !isLong && tableFormats.length > 0 && (design.values > 0 || design.hasTurns) && columnNamesIn(data);
  const answers = names && answerTable(data, names);
  for (const format of tableFormats) {
    if (names && design.values > 0)
      yield { path: `trajectories.${format}`, content: trajectoryContent(data, format, names) };
    if (answers) yield { path: `answers.${format}`, content: tableContent(answers.records(), answers.types, format) };
    if (design.hasTurns)
      yield { path: `turns.${format}`, content: tableContent(turnRecords(data), TURN_TYPES, format) };
    for (const { table, stem } of tables) {
      const records = tableRecords(table, simulated);
      yield { path: `${stem}.${format}`, content: tableContent(records, typesOf(records), format) };
    }
  }
  if (formats.includes("latex")) {
    for (const { table, stem } of tables) yield { path: `${stem}.tex`, content: [renderLatex(table, simulated)] };
    yield { path: "methods.tex", content: [methodsOf(design, results).map(escapeLatex).join("\n\n"), "\n"] };
  }
  if (formats.includes("markdown")) {
    for (const { table, stem } of tables) yield { path: `${stem}.md`, content: [renderMarkdown(table, simulated)] };
    yield { path: "methods.md", content: [methodsOf(design, results).map(escapeMarkdown).join("\n\n"), "\n"] };
    yield { path: "findings.md", content: findingsInMarkdown(results) };
  }
  if (formats.includes("svg")) {
    const { renderSvg } = await import("../figures/svg.js");
    const nameFigure = fileNamer();
    for (const { figure, offered } of figures) {
      const choices = offered.filter((choice) =>
        Object.keys(choice).every((column) => !(column in pick) || String(pick[column]) === String(choice[column])),
      );
      if (choices.length > MOST_VIEWS_OF_A_FIGURE) {
        notice(
          `The figure ${figure.name} has ${choices.length} views, and the first ${MOST_VIEWS_OF_A_FIGURE} are written. Choose others with --pick ${figure.pick?.[0]}=VALUE.`,
        );
      }
      for (const choice of choices.slice(0, MOST_VIEWS_OF_A_FIGURE)) {
        const name = nameFigure([figure.name, ...Object.values(choice).map(String)]);
        yield { path: `figures/${name}.svg`, content: [renderSvg(figure, results, choice)] };
      }
    }
  }
}
