import type { Figure, ResearchQuestion } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { distinct } from "../distinct.js";
import { glossesFor, outlineOf, SIMULATED_CAVEAT, textsIn, wordsOf } from "../findings.js";
import { figureView } from "./figure-view.js";
import { findingList, glossary, sectionView } from "./finding-lists.js";
import { typeset } from "./marked-text.js";
import { linkTo } from "./state.js";
import type { Study } from "./study.js";
import { tableView } from "./table-view.js";
import "./findings.css";

/** Text, with a figure beside it where there is one. */
function beside(text: unknown, figure?: unknown): TemplateResult {
  return html`<div class=${figure ? "spread even" : "column"}><div>${text}</div>${figure ? html`<div>${figure}</div>` : nothing}</div>`;
}

/** The first question with its answer, figure and table. Then the other questions, the checks and the other figures. */
export function findingsView(study: Study): TemplateResult {
  const { results } = study.payload;
  const { failures, questions, others, checks, details, tables } = outlineOf(results);
  const figureOf = ({ figure }: ResearchQuestion): Figure | undefined =>
    results.figures.find(({ name }) => name === figure);
  const leading = distinct(
    questions.length > 0 ? questions.flatMap((one) => figureOf(one) ?? []) : results.figures.slice(0, 1),
  );
  const further = results.figures.filter((figure) => !leading.includes(figure));
  const draw = (figure?: Figure): unknown =>
    figure && figureView(study, figure, [...leading, ...further].indexOf(figure) + 1);
  const sections = (some: typeof others): unknown => some.map((section) => sectionView(study, section));
  const explained = (count: number): string => glossesFor(questions.slice(0, count).flatMap(wordsOf), results).join();
  const answers = (question: ResearchQuestion, index: number): TemplateResult =>
    html`<div class="findings answers">${findingList(study, question.answers, question.text)}</div>
      ${glossary(study, wordsOf(question), explained(index))}`;

  const [first, ...later] = questions;
  const none = html`<p>The analyzers state no finding. Their numbers are in the <a href=${linkTo({ view: "tables" })}>tables</a>.</p>`;
  const opening = [
    results.simulated ? html`<p class="caveat">${SIMULATED_CAVEAT}</p>` : nothing,
    first ? answers(first, 0) : nothing,
    sections(others),
    !first && others.length + tables.length === 0 ? none : nothing,
  ];
  const rest = [...checks, ...details];
  return html`<div class="column">${sections(failures)}</div>
    <h2 class="question">${first ? typeset(first.text) : "Findings"}</h2>
    ${beside(opening, draw(first ? figureOf(first) : leading[0]))}
    ${tables.map((table) => tableView(study, table, true))}
    ${later.map((question, index) => html`<h2>${typeset(question.text)}</h2>${beside(answers(question, index + 1), draw(figureOf(question)))}`)}
    ${rest.length > 0 ? html`<div class="aside">${sections(rest)}</div>` : nothing}
    ${glossary(study, textsIn([...others, ...rest]), explained(questions.length))}
    ${results.skipped.map(({ analyzer, reason }) => html`<p class="note">Skipped ${analyzer}: ${reason}.</p>`)}
    ${further.length > 0 ? html`<h2>Further figures</h2><div class="gallery">${further.map(draw)}</div>` : nothing}`;
}
