import { html, nothing, type TemplateResult } from "lit-html";
import type { RunEntry } from "../page/payload.js";
import { counted, formatCount } from "../tables/format.js";
import { distinct } from "../thin.js";
import { paged, select } from "./controls.js";
import { deliberationView } from "./deliberation-view.js";
import { go, linkTo, type Route } from "./state.js";
import type { Study } from "./study.js";

const PAGE_SIZE = 15;
const EXCERPT_LENGTH = 60;

const addressOf = ({ condition, item, replicate }: RunEntry): string => JSON.stringify([condition, item, replicate]);

export function transcriptsView(study: Study, route: Route): TemplateResult {
  const { runs, conditions, items, design } = study.payload;
  const { condition, item, outcome } = route;
  const matching = runs.filter(
    (run) =>
      (!condition || run.condition === condition) &&
      (!item || run.item === item) &&
      (!outcome || run.outcomes.includes(outcome)),
  );
  const position = route.open
    ? Math.max(
        0,
        matching.findIndex((run) => addressOf(run) === route.open),
      )
    : 0;
  const open = matching.at(position);
  const [shown, pager] = paged(JSON.stringify([condition, item, outcome, position]), matching, PAGE_SIZE, position);

  const filter = (name: "condition" | "item" | "outcome", options: [string, string][]): TemplateResult =>
    select(name, [["", "all"], ...options], route[name] ?? "", (value) => go({ [name]: value, open: undefined }));
  const entryView = (run: RunEntry): TemplateResult =>
    html`<li><a href=${linkTo({ ...route, open: addressOf(run) })} aria-current=${run === open}>
      <b>${run.item}</b> ${run.condition} <span class="replicate">#${run.replicate}</span>
      <small>${run.outcomes.filter((text) => text !== "valid").join(" · ") || "valid"}</small></a></li>`;
  const partial = html`<p class="note">This file holds ${formatCount(runs.length)} of ${counted(design.runs, "deliberation")}.
    The findings rest on all of them. <code>delibera report --item ID</code> takes in the items that you name.</p>`;
  return html`<h2>Transcripts</h2>
    ${runs.length < design.runs ? partial : nothing}
    <div class="controls">
      ${filter(
        "condition",
        conditions.map(({ name }) => [name, name]),
      )}
      ${filter(
        "item",
        items.map(({ id, text }) => [id, text ? `${id}: ${text.slice(0, EXCERPT_LENGTH)}` : id]),
      )}
      ${filter(
        "outcome",
        distinct(runs.flatMap(({ outcomes }) => outcomes)).map((name) => [name, name]),
      )}
      <span class="note" role="status">${counted(matching.length, "deliberation")}</span>
    </div>
    <div class="explorer">
      <nav aria-label="Deliberations"><ol>${shown.map(entryView)}</ol>${pager}</nav>
      ${open ? deliberationView(study, open, route.beside) : html`<p>No deliberation matches.</p>`}
    </div>`;
}
