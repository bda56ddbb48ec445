import type { Table } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { outlineOf, textsOf } from "../findings.js";
import { findingList, glossary, sectionView } from "./finding-lists.js";
import { findingsView } from "./findings-view.js";
import { methodsView } from "./methods-view.js";
import type { Route } from "./state.js";
import type { Study } from "./study.js";
import { tableView } from "./table-view.js";
import { transcriptsView } from "./transcripts-view.js";

function tablesView(study: Study, route: Route): TemplateResult {
  const tables = study.payload.results.tables.filter(({ isAudit }) => !isAudit);
  const view = (table: Table): TemplateResult =>
    tableView(study, table, Boolean(table.main) || table.name === route.table);
  const others = tables.filter(({ main }) => !main);
  return html`<h2>Tables</h2>${tables.filter(({ main }) => main).map(view)}
    ${tables.length === 0 ? html`<p>The analyzers made no table besides those of the audit.</p>` : nothing}
    ${others.length > 0 ? html`<h2>Further tables</h2>${others.map(view)}` : nothing}`;
}

function auditView(study: Study): TemplateResult {
  const { results } = study.payload;
  const audited = results.tables.filter(({ isAudit }) => isAudit);
  const findings = results.findings.filter(({ table }) => study.tableNamed(table)?.isAudit);
  const { failures, others, checks, details } = outlineOf({ ...results, findings });
  const summary = [...checks, ...details]
    .flatMap((section) => section.findings)
    .sort((a, b) => Number(findings.includes(a)) - Number(findings.includes(b)));
  return html`<h2>Did the study run as planned, and what did it cost?</h2>
    <div class="column"><section class="findings">${findingList(study, summary, "audit")}</section>
      ${[...failures, ...others].map((section) => sectionView(study, section))}
      ${glossary(study, textsOf(findings))}</div>
    <div class="abreast">${audited.map((table) => tableView(study, table, true))}</div>
    ${audited.length === 0 ? html`<p>A trajectory file holds no prompts, failures or usage to audit.</p>` : nothing}`;
}

export const VIEWS: { name: string; view(study: Study, route: Route): TemplateResult }[] = [
  { name: "findings", view: findingsView },
  { name: "tables", view: tablesView },
  { name: "transcripts", view: transcriptsView },
  { name: "audit", view: auditView },
  { name: "methods", view: methodsView },
];
