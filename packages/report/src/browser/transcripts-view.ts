import { html, nothing, type TemplateResult } from "lit-html";
import { addressOf, type RunEntry } from "../page/payload.js";
import { counted, formatCount } from "../tables/format.js";
import { gapInWords } from "./arm-gaps.js";
import { paged } from "./controls.js";
import { deliberationView, outcomesInWords } from "./deliberation-view.js";
import { filterControls, filtersOf, type Matches, matchesOf } from "./run-filters.js";
import { linkTo, pin, type Route } from "./state.js";
import type { Study } from "./study.js";
import { tableLink } from "./table-view.js";

const PAGE_SIZE = 15;

/** What an address needs to open a deliberation as the list offers it: beside its pair, and at the phrase sought. */
function routeTo(run: RunEntry, { search, pairs }: Matches): Route {
  const beside = pairs?.get(run)?.other.condition;
  return { open: addressOf(run), ...(beside && { beside }), ...search?.hits.get(run)?.route() };
}

function entryView(study: Study, run: RunEntry, matches: Matches, route: Route): TemplateResult {
  const [hit, pair] = [matches.search?.hits.get(run), matches.pairs?.get(run)];
  const link = linkTo({ ...filtersOf(route), at: "deliberation", ...routeTo(run, matches) });
  return html`<li><a href=${link} aria-current=${addressOf(run) === route.open}>
    <b>${run.item}</b> ${study.payload.conditions.length > 1 ? run.condition : nothing} <span class="replicate">replicate&nbsp;${run.replicate}</span>
    <small>${pair ? `against ${pair.other.condition}: ${gapInWords(pair)}` : outcomesInWords(run)}</small>
    ${hit ? html`<small class="excerpt">${hit.excerpt}</small>` : nothing}</a></li>`;
}

function countView(study: Study, { count }: Matches): TemplateResult {
  const all = html`<a href=${linkTo({ view: "transcripts" })}>Show all deliberations</a>`;
  if (!count)
    return html`<p class="notice counted">This file does not hold the count that the address names. ${all}</p>`;
  const { table, words, runs, total } = count;
  return html`<p class="notice counted">From ${tableLink(study, table.name)}, ${table.title}. <b>${words}</b>, in
    ${counted(total, "deliberation")}. ${runs.size < total ? `This file holds ${formatCount(runs.size)} of them.` : nothing} ${all}</p>`;
}

function absentView(study: Study, address: string): TemplateResult {
  const [, condition, item, replicate] = /^\["(.*)","(.*)","(.*)"\]$/s.exec(address) ?? [];
  const which = item ? `item ${item}, replicate ${replicate}, under ${condition}` : "that the address names";
  const { design, runs } = study.payload;
  const causes = [
    runs.length < design.runs && "It may be among those that were left out.",
    design.runs < design.planned && "It may not have been run yet.",
  ];
  return html`<p class="notice" role="alert">This file does not hold the deliberation ${item && "of "}${which}. ${causes.filter(Boolean).join(" ")}</p>`;
}

export function transcriptsView(study: Study, asked: Route): TemplateResult {
  const { runs, design } = study.payload;
  const matches = matchesOf(study, asked);
  const searched = matches.search?.searched ?? runs.length;
  const isSearching = searched < runs.length;
  const [first] = isSearching && matches.pairs ? [] : matches.runs;
  const opening = !asked.open && first ? routeTo(first, matches) : undefined;
  if (opening) pin(opening);
  const route = { ...asked, ...opening };
  const open = route.open ? runs.find((run) => addressOf(run) === route.open) : undefined;
  const [shown, pager] = paged("list", matches.runs, PAGE_SIZE, open && matches.runs.indexOf(open));

  const partial = html`<p class="notice">This file holds ${formatCount(runs.length)} of ${counted(design.runs, "deliberation")},
    and the search and filters cover only those. The findings rest on all of them.
    <code>delibera report --item ID</code> takes in the items that you name.</p>`;
  const progress = isSearching ? ` so far, with ${Math.floor((100 * searched) / runs.length)}% searched` : "";
  const none = route.open
    ? absentView(study, route.open)
    : html`<p>${isSearching ? "Searching…" : "No deliberation matches."}</p>`;
  return html`<h2>Transcripts</h2>
    ${runs.length < design.runs ? partial : nothing}
    ${route.count ? countView(study, matches) : nothing}
    ${filterControls(study, route)}
    <div class="explorer">
      <nav aria-label="Deliberations" aria-busy=${isSearching}>
        <p class="note" role="status">${counted(matches.runs.length, matches.pairs ? "pair" : "deliberation")}${progress}</p>
        <ol>${shown.map((run) => entryView(study, run, matches, route))}</ol>${pager}</nav>
      ${open ? deliberationView(study, open, route) : none}
    </div>`;
}
