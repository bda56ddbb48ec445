import type { Figure, Results, Row } from "@delibera/core";
import { html, nothing, type TemplateResult } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { ref } from "lit-html/directives/ref.js";
import { distinct } from "../distinct.js";
import { drawFigure, drawStandalone } from "../figures/draw.js";
import { belongsTo, choiceInWords, choicesOf } from "../figures/select.js";
import { PRINT_THEME, type Theme } from "../figures/style.js";
import { inWords } from "../tables/format.js";
import { downloadButton, select } from "./controls.js";
import { typeset } from "./marked-text.js";
import { remember } from "./state.js";
import type { Study } from "./study.js";

const PAGE_THEME: Theme = {
  ink: "var(--ink)",
  muted: "var(--muted)",
  paper: "var(--paper)",
  warning: "var(--warning)",
  colors: PRINT_THEME.colors.map((_, index) => `var(--series-${index})`),
};
const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** A figure is one stop for Tab, and the arrow keys move among its points. */
function linkByKeyboard(svg: Element): void {
  const links = [...svg.querySelectorAll<SVGAElement>("a")];
  for (const [index, link] of links.entries()) link.setAttribute("tabindex", index === 0 ? "0" : "-1");
  svg.addEventListener("keydown", (event) => {
    const step = STEPS[(event as KeyboardEvent).key];
    if (!step) return;
    event.preventDefault();
    links.at((links.indexOf(event.target as SVGAElement) + step) % links.length)?.focus();
  });
}

/** A box that draws the figure at its own width, and again when that changes. */
export function canvas(study: Study, figure: Figure, choice: Row = {}): TemplateResult {
  let drawnWidth = 0;
  const observer = new ResizeObserver(([{ target, contentRect }]) => {
    const width = Math.floor(contentRect.width);
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    // In a task of its own, so that the text shows first and the observer sees no change of its own making.
    setTimeout(() => {
      try {
        const options = { document, width, choice, theme: PAGE_THEME, linkOf: study.linkOf };
        const svg = drawFigure(figure, study.payload.results, options);
        linkByKeyboard(svg);
        target.replaceChildren(svg);
      } catch (error) {
        target.textContent = `This figure cannot be drawn: ${error}`;
      }
    });
  });
  return html`<div class="canvas" ${ref((box) => (box ? observer.observe(box) : observer.disconnect()))}></div>`;
}

/** Figures that show single deliberations offer the same ones, so that they always show the same one. */
function offeredBy(figure: Figure, { figures, tables }: Results): Row[] {
  const isAlike = ({ pick }: Figure): boolean => String(pick) === String(figure.pick);
  const together = figure.pick?.includes("item") ? figures.filter(isAlike) : [];
  return (together.length > 0 ? together : [figure]).flatMap((one) => choicesOf(one, tables));
}

/** Each menu offers the values that have data under the menus before it. Figures share their choices. */
function pickers(choices: Row[]): [Row, TemplateResult[]] {
  const choice: Row = {};
  const menus = Object.keys(choices[0]).map((column) => {
    const [wanted, want] = remember(`figure ${column}`);
    const values = distinct(choices.filter((other) => belongsTo(other, choice)).map((other) => other[column]));
    choice[column] = values.find((value) => String(value) === wanted) ?? values[0];
    const options = values.map((value) => [String(value), String(value)] as const);
    return select(inWords(column), options, String(choice[column]), want);
  });
  return [choice, menus];
}

export function figureView(study: Study, figure: Figure, number: number): unknown {
  const { results } = study.payload;
  const [choice, menus] = pickers(offeredBy(figure, results));
  const file = (): string => new XMLSerializer().serializeToString(drawStandalone(figure, results, choice, document));
  const link = "item" in choice && study.linkOf(choice);
  return keyed(
    figure.name,
    html`<figure data-place="figure ${figure.name}" tabindex="-1">
      <h3><span class="number">Figure ${number}</span> ${figure.title}</h3>
      ${menus.length > 0 ? html`<div class="controls">${menus}</div>` : nothing}
      ${guard([study, JSON.stringify(choice)], () => canvas(study, figure, choice))}
      <figcaption>${typeset(figure.caption)}
        <span class="actions">${link ? html`<a href=${link}>Transcript</a>` : nothing}
          ${downloadButton("SVG", study.fileName([figure.title, ...choiceInWords(choice)], "svg"), file)}</span>
      </figcaption>
    </figure>`,
  );
}
