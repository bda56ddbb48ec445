import type { Finding } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { glossesFor, type Section } from "../findings.js";
import { counted } from "../tables/format.js";
import { disclosure } from "./controls.js";
import { typeset } from "./marked-text.js";
import type { Study } from "./study.js";
import { tableLink } from "./table-view.js";

const MOST_SHOWN = 12;

/** Of a run of findings from one table, the last links to it. `key` tells this list from the page's others. */
export function findingList(
  study: Study,
  findings: readonly Finding[],
  key: string,
  most = MOST_SHOWN,
): TemplateResult {
  const entries = findings.map(
    ({ level, text, table }, index) =>
      html`<li class="is-${level}">${typeset(text)} ${table === findings[index + 1]?.table && index !== most - 1 ? nothing : tableLink(study, table)}</li>`,
  );
  const rest = entries.slice(most);
  return html`<ul>${entries.slice(0, most)}</ul>
    ${rest.length > 0 ? disclosure(`more ${key}`, counted(rest.length, "more finding"), () => html`<ul>${rest}</ul>`) : nothing}`;
}

export function sectionView(study: Study, { kind, name, findings }: Section): TemplateResult {
  const most = kind === "failure" ? findings.length : undefined;
  return html`<section class="findings ${kind === "note" ? "remark" : kind}"><h3>${name}</h3>${findingList(study, findings, kind, most)}</section>`;
}

/** Explains the terms that some texts use. */
export function glossary(study: Study, texts: readonly string[], explained?: string): unknown {
  const glosses = glossesFor(texts, study.payload.results, explained);
  return glosses.length > 0 ? html`<p class="note glossary">${typeset(glosses.join(" "))}</p>` : nothing;
}
