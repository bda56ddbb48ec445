import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { distinct } from "../distinct.js";
import type { RunEntry } from "../page/payload.js";
import { Arm } from "./arm.js";
import { paged, select } from "./controls.js";
import { endingView } from "./decision-view.js";
import { canvas } from "./figure-view.js";
import { opinionFigures } from "./opinion-figure.js";
import { roundView, sides } from "./round-view.js";
import { outcomeInWords } from "./run-filters.js";
import { scoresView } from "./score-view.js";
import { go, type Route } from "./state.js";
import type { Study } from "./study.js";
import { BEFORE } from "./turn-keys.js";

const ROUNDS_PER_PAGE = 12;

const LEGEND = html`<p class="legend note">
  <span><mark>A name or wording</mark> that the condition changed.</span>
  <span><span class="unlike">What a model said</span> differently. Texts that share few words are left unmarked.</span>
  <span><i>Same call:</i> one reply serves both.</span></p>`;

export function outcomesInWords({ outcomes, grade }: RunEntry): string {
  const notable = outcomes.filter((outcome) => outcome !== "valid" || outcomes.length === 1);
  return [...notable.map(outcomeInWords), ...(grade ? [`grade\u00a0${grade}`] : [])].join(" · ");
}

/** The rounds that have more to show than the chart does. */
function roundsOf({ record, turns }: Arm): number[] {
  const { readings = [], interventions = [], decisions, rounds, assignments } = record;
  const last = rounds.at(-1)?.round ?? BEFORE;
  const changed = turns.size > 0 ? [] : interventions.map(({ round = 0 }) => round).filter((round) => round <= last);
  return [
    ...[...turns.values(), ...readings].map(({ round }) => round ?? BEFORE),
    ...decisions.keys(),
    ...changed,
    ...(assignments ? [BEFORE] : []),
  ];
}

/** One deliberation, or two arms of it side by side. */
export function deliberationView(study: Study, entry: RunEntry, route: Route): TemplateResult {
  const { items, runs, conditions } = study.payload;
  const item = items.find(({ id }) => id === entry.item);
  const siblings = runs.filter((run) => run !== entry && run.item === entry.item && run.replicate === entry.replicate);
  const beside = route.beside === entry.condition ? "" : (route.beside ?? "");
  const second = siblings.find(({ condition }) => condition === beside);
  const entries = second ? [entry, second] : [entry];
  const arms = entries.map((one) => new Arm(study, one));
  const allRounds = distinct(arms.flatMap(roundsOf)).sort((first, next) => first - next);
  const [rounds, pager] = paged("rounds", allRounds, ROUNDS_PER_PAGE, allRounds.indexOf(Number(route.round)));
  const opinions = (): TemplateResult => {
    const figures = opinionFigures(arms.map(({ record }) => record)).map(
      (figure, arm) =>
        html`<figure data-arm=${arms[arm].name}>${canvas(study, figure)}<figcaption>${figure.caption}</figcaption></figure>`,
    );
    return html`<div class="sides">${figures}</div>`;
  };
  const choices = [
    ["", "no other condition"] as const,
    ...siblings.map(({ condition }) => [condition, condition] as const),
  ];
  const names = entries.map((one) => html`<span><b>${one.condition}</b> ${outcomesInWords(one)}</span>`);
  return html`<article class="deliberation ${second ? "compared" : ""}" data-place="deliberation" tabindex="-1">
    <header>
      <div><h3>${entry.item}, replicate ${entry.replicate}</h3>
        <p class="note">${conditions.length > 1 ? `${entry.condition} · ` : nothing}${outcomesInWords(entry)}</p></div>
      ${siblings.length > 0 || beside ? select("Compare with", choices, beside, (name) => go({ beside: name })) : nothing}
    </header>
    ${beside && !second ? html`<p class="notice">This file does not hold this item and replicate under ${beside}.</p>` : nothing}
    ${item?.text ? html`<blockquote>${item.text}</blockquote>` : nothing}
    ${item?.gold ? html`<p class="note">Right answer: ${item.gold}</p>` : nothing}
    ${second && arms.some(({ turns }) => turns.size > 0) ? LEGEND : nothing}
    ${second ? html`<div class="sides arm-names">${names}</div>` : nothing}
    ${guard([entry, second], opinions)}
    ${rounds.map((round) => roundView(arms, round, route.speaker))}
    ${rounds.at(-1) === allRounds.at(-1) ? sides(arms, endingView) : nothing}${pager}
    ${scoresView(arms)}
    ${arms[0].turns.size === 0 ? html`<p class="note">This deliberation has no prompts or replies on record.</p>` : nothing}
  </article>`;
}
