import { html, nothing, render, type TemplateResult } from "lit-html";
import { SIMULATED_MARK } from "../findings.js";
import { counted, formatCount } from "../tables/format.js";
import { CHANGED, currentRoute, linkTo } from "./state.js";
import { Study } from "./study.js";
import { VIEWS } from "./views.js";
import "./base.css";
import "./report.css";
import "./tables.css";
import "./transcripts.css";

const POLL_MILLISECONDS = 2000;
const MOST_MODELS_NAMED = 6;

let study = new Study(document);
let liveStatus = "Following the study";

function titleBlock(): TemplateResult {
  const { results, description, design, conditions, revision } = study.payload;
  const { runs, planned, items, models } = design;
  const facts = [
    counted(conditions.length, "condition"),
    counted(items, "item"),
    runs < planned
      ? `${formatCount(runs)} of ${counted(planned, "deliberation")} finished`
      : counted(runs, "deliberation"),
    models.length > MOST_MODELS_NAMED ? counted(models.length, "model") : models.join(", "),
  ];
  return html`<header class="title">
    <h1>${results.name}</h1>
    ${description ? html`<p class="abstract">${description}</p>` : nothing}
    <p class="note">${facts.filter(Boolean).join(" · ")}
      ${revision === undefined ? nothing : html`· <span role="status">${liveStatus}</span>`}</p>
  </header>`;
}

function draw(): void {
  const route = currentRoute();
  const current = VIEWS.find(({ name }) => name === route.view) ?? VIEWS[0];
  const { results, version } = study.payload;
  document.title = `${results.name}${results.simulated ? " (simulated data)" : ""} · ${current.name}`;
  render(
    html`<div class="bar"><div>
        <span class="wordmark">Delibera</span>
        <nav aria-label="Report">${VIEWS.map(({ name }) => html`<a href=${linkTo({ view: name })} aria-current=${name === current.name ? "page" : "false"}>${name}</a>`)}</nav>
        ${results.simulated ? html`<strong class="simulated">${SIMULATED_MARK}</strong>` : nothing}
      </div></div>
      <main class="on-${current.name}">${titleBlock()}${current.view(study, route)}</main>
      <footer class="note">Made with Delibera ${version}. ${results.simulated ? "Simulated data are no evidence about any real model." : nothing}</footer>`,
    document.getElementById("report") as HTMLElement,
  );
}

function arrive(): void {
  const { table } = currentRoute();
  const section = [...document.querySelectorAll<HTMLElement>("[data-table]")].find(
    ({ dataset }) => dataset.table === table,
  );
  section?.scrollIntoView();
  section?.focus();
}

/** Under `view`: takes in each later page's data, and leaves the reader where they are. */
async function follow(): Promise<void> {
  const before = { study, liveStatus };
  try {
    const { revision, problem } = await (await fetch("status")).json();
    if (revision !== study.payload.revision)
      study = new Study(new DOMParser().parseFromString(await (await fetch(".")).text(), "text/html"));
    liveStatus = problem ? `Not up to date: ${problem}` : "Following the study";
  } catch {
    liveStatus = "Not up to date: the viewer has stopped";
  }
  if (study !== before.study || liveStatus !== before.liveStatus) draw();
  setTimeout(follow, POLL_MILLISECONDS);
}

let shownView = currentRoute().view;
addEventListener("hashchange", () => {
  draw();
  if (currentRoute().view !== shownView) scrollTo(0, 0);
  shownView = currentRoute().view;
  arrive();
});
addEventListener(CHANGED, draw);
draw();
arrive();
if (study.payload.revision !== undefined && location.protocol === "http:") setTimeout(follow, POLL_MILLISECONDS);
