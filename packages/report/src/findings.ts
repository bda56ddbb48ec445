import type { Finding, ResearchQuestion, Results, Table } from "@delibera/core";
import { explainTerms, groupBy } from "@delibera/stats";

const LEVEL_NAMES: Record<Finding["level"], string> = {
  failure: "Failure",
  warning: "Warning",
  supported: "Supported",
  unsupported: "Not supported",
  undecided: "Undecided",
  note: "Note",
};

export const SIMULATED_MARK = "Simulated data";
export const SIMULATED_CAVEAT = "These data are simulated, so they are no evidence about any real model.";

export function markedTitle(title: string, simulated: boolean): string {
  return simulated ? `${title} (${SIMULATED_MARK.toLowerCase()})` : title;
}

/** Findings under one heading. */
export interface Section {
  kind: Finding["level"] | "check" | "detail";
  name: string;
  findings: Finding[];
}

/** Results in the order in which every renderer tells them. */
export interface Outline {
  /** They come first, since no answer can be trusted beside them. */
  failures: Section[];
  /** The answers about one group are joined into one, which has the level of the first. */
  questions: ResearchQuestion[];
  /** The warnings, and then what analyzers found besides their answers. */
  others: Section[];
  checks: Section[];
  details: Section[];
  /** The first question's table without its controls, and the main tables of analyzers that ask no question. */
  tables: Table[];
}

function kindOf({ level, role }: Finding): Section["kind"] {
  return level === "failure" || level === "warning" ? level : (role ?? level);
}

function byGroup(answers: readonly Finding[]): Finding[] {
  return [...groupBy(answers, (answer) => answer.group ?? answer).values()].map((own) => ({
    ...own[0],
    text: own.map(({ text }) => text).join(" "),
  }));
}

function openingTables({ tables, questions = [] }: Results): Table[] {
  const filled = tables.filter(({ rows }) => rows.length > 0);
  const answering = questions.flatMap(({ table: name, controls = [] }) => {
    const table = filled.find((one) => one.name === name);
    const rows = table?.rows.filter(
      (row) => !controls.some((control) => Object.entries(control).every(([column, value]) => row[column] === value)),
    );
    return table && rows?.length ? { ...table, rows } : [];
  });
  const unasked = filled.filter(({ main, analyzer }) => main && !questions.some((one) => one.analyzer === analyzer));
  const found = [...answering.slice(0, 1), ...unasked.filter(({ isAudit }) => !isAudit)];
  return found.length > 0 || questions.length > 0 ? found : unasked;
}

function sectionsOf(findings: readonly Finding[], names: Partial<Record<Section["kind"], string>>): Section[] {
  return Object.entries(names)
    .map(
      ([kind, name]) => ({ kind, name, findings: findings.filter((finding) => kindOf(finding) === kind) }) as Section,
    )
    .filter((section) => section.findings.length > 0);
}

export function outlineOf(results: Results): Outline {
  const summaries = results.tables.flatMap(({ name, summary }): Finding[] =>
    summary ? [{ level: "note", role: "check", text: summary, table: name }] : [],
  );
  const rest = [...results.findings.filter(({ question }) => question === undefined), ...summaries];
  const { failure, ...others } = LEVEL_NAMES;
  return {
    failures: sectionsOf(rest, { failure }),
    questions: (results.questions ?? []).map((question) => ({ ...question, answers: byGroup(question.answers) })),
    others: sectionsOf(rest, others),
    checks: sectionsOf(rest, { check: "Controls and checks" }),
    details: sectionsOf(rest, { detail: "Further details" }),
    tables: openingTables(results),
  };
}

const BARE_INTERVAL = /\([-+]?\d[\d.,]*%? to [-+]?\d[\d.,]*%?[),]/;

/** What a reader needs to know to read these texts, less what `explained` says already. */
export function glossesFor(texts: readonly string[], { terms = {} }: Results, explained = ""): string[] {
  const text = texts.join("\n");
  return [
    ...explainTerms(terms, text),
    ...(BARE_INTERVAL.test(text) ? ["Ranges in brackets are 95% confidence intervals."] : []),
  ].filter((gloss) => !explained.replace(/\s+/g, " ").includes(gloss));
}

export const textsOf = (findings: readonly { text: string }[]): string[] => findings.map(({ text }) => text);
export const textsIn = (sections: readonly Section[]): string[] =>
  sections.flatMap(({ findings }) => textsOf(findings));
export const wordsOf = (question: ResearchQuestion): string[] => textsOf([question, ...question.answers]);

/** The Methods in full: the design, and then how it was analysed. */
export function methodsOf({ methods }: { methods: string[] }, results: Results): string[] {
  return [...methods, ...(results.methods ?? [])];
}
