import type { Finding, Table } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { byLevel } from "../findings.js";
import { counted } from "../tables/format.js";
import { escapeLatex, escapeMarkdown } from "../tables/typeset.js";
import { disclosure, downloadButton, select } from "./controls.js";
import { figureView } from "./figure-view.js";
import { typeset } from "./marked-text.js";
import { linkTo, type Route, remember } from "./state.js";
import type { Study } from "./study.js";
import { isAudit, tableNumber, tableView } from "./table-view.js";
import { transcriptsView } from "./transcripts-view.js";

const FINDINGS_SHOWN = 8;

const tableNamed = (study: Study, name?: string): Table | undefined =>
  study.payload.results.tables.find((table) => table.name === name);

function findingList(study: Study, findings: Finding[]): TemplateResult[] {
  const entry = ({ text, table }: Finding): TemplateResult => {
    const number = tableNumber(study, table);
    const link = linkTo({ view: isAudit(tableNamed(study, table)) ? "audit" : "tables", table });
    return html`<li>${typeset(text)} ${number > 0 ? html`<a class="source" href=${link}>Table&nbsp;${number}</a>` : nothing}</li>`;
  };
  return byLevel(findings).map(({ level, name, findings: all }) => {
    const rest = level === "failure" ? [] : all.slice(FINDINGS_SHOWN);
    return html`<section class="findings ${level}"><h3>${name}</h3>
      <ul>${all.slice(0, all.length - rest.length).map(entry)}</ul>
      ${rest.length > 0 ? disclosure(`more ${level}`, counted(rest.length, "more finding"), () => html`<ul>${rest.map(entry)}</ul>`) : nothing}
    </section>`;
  });
}

function findingsView(study: Study): TemplateResult {
  const { findings, figures, skipped } = study.payload.results;
  const none = html`<p>The analyzers state no finding. Their numbers are in the <a href=${linkTo({ view: "tables" })}>tables</a>.</p>`;
  return html`<div class=${figures.length > 0 ? "spread" : "column"}>
    <div><h2>Findings</h2>
      ${findings.length > 0 ? findingList(study, findings) : none}
      ${skipped.map(({ analyzer, reason }) => html`<p class="note">Skipped ${analyzer}: ${reason}.</p>`)}</div>
    ${figures.length > 0 ? html`<div><h2>Figures</h2>${figures.map((figure, index) => figureView(study, figure, index + 1))}</div>` : nothing}
  </div>`;
}

function tablesView(study: Study, route: Route): TemplateResult {
  const tables = study.payload.results.tables.filter((table) => !isAudit(table));
  const view = (table: Table): TemplateResult =>
    tableView(study, table, Boolean(table.main) || table.name === route.table);
  const others = tables.filter(({ main }) => !main);
  return html`<h2>Tables</h2>${tables.filter(({ main }) => main).map(view)}
    ${tables.length === 0 ? html`<p>The analyzers made no table besides those of the audit.</p>` : nothing}
    ${others.length > 0 ? html`<h2>Further tables</h2>${others.map(view)}` : nothing}`;
}

function auditView(study: Study): TemplateResult {
  const { tables, findings } = study.payload.results;
  const audited = tables.filter(isAudit);
  return html`<h2>Leaks, failures, tokens and cost</h2>
    <div class="column">${findingList(
      study,
      findings.filter(({ table }) => isAudit(tableNamed(study, table))),
    )}</div>
    <div class="abreast">${audited.map((table) => tableView(study, table, true))}</div>
    ${audited.length === 0 ? html`<p>A trajectory file holds no prompts, failures or usage to audit.</p>` : nothing}`;
}

function methodsView(study: Study): TemplateResult {
  const { design, conditions, results } = study.payload;
  const described = conditions.filter(({ settings }) => settings);
  const [name, setName] = remember("settings shown", described[0]?.name);
  const settings = (): TemplateResult => html`
    <div class="controls">${select(
      "condition",
      described.map(({ name }) => [name, name]),
      name,
      setName,
    )}</div>
    <pre>${JSON.stringify(described.find((condition) => condition.name === name)?.settings, null, 2)}</pre>`;
  return html`<div class="spread even">
    <div><h2>Methods</h2>
      ${design.methods.map((paragraph) => html`<p>${paragraph}</p>`)}
      <p class="note">Written from the settings as resolved and from what really ran. <span class="actions">
        ${downloadButton("LaTeX", "methods.tex", () => design.methods.map(escapeLatex).join("\n\n"))}
        ${downloadButton("Markdown", "methods.md", () => design.methods.map(escapeMarkdown).join("\n\n"))}</span></p>
      ${described.length > 0 ? disclosure("settings", "Resolved settings and prompt templates", settings) : nothing}</div>
    <div><h2>Design</h2>${design.figures.map((figure, index) => figureView(study, figure, results.figures.length + index + 1))}</div>
  </div>`;
}

export const VIEWS: { name: string; view(study: Study, route: Route): TemplateResult }[] = [
  { name: "findings", view: findingsView },
  { name: "tables", view: tablesView },
  { name: "transcripts", view: transcriptsView },
  { name: "audit", view: auditView },
  { name: "methods", view: methodsView },
];
