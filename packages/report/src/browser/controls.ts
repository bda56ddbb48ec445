import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { formatCount } from "../tables/format.js";
import { remember } from "./state.js";

export const enteredIn = ({ target }: Event): string => (target as HTMLInputElement).value;

export function select(
  label: string,
  options: readonly (readonly [value: string, text: string])[],
  chosen: string,
  choose: (value: string) => void,
): TemplateResult {
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${(event: Event) => choose(enteredIn(event))}>
      ${options.map(([value, text]) => html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`)}
    </select></label>`;
}

/** Its content is made only while it is open. */
export function disclosure(key: string, summary: unknown, content: () => unknown): TemplateResult {
  const [isOpen, setOpen] = remember(key, false);
  const follow = ({ target }: Event): void => {
    if ((target as HTMLDetailsElement).open !== isOpen) setOpen(!isOpen);
  };
  return html`<details .open=${live(isOpen)} @toggle=${follow}>
    <summary>${summary}</summary>${isOpen ? content() : nothing}
  </details>`;
}

/** One page of a long list, and the buttons that turn it. At first it is the page that holds entry `first`. */
export function paged<Entry>(key: string, entries: readonly Entry[], size: number, first = 0): [Entry[], unknown] {
  const last = Math.max(0, Math.ceil(entries.length / size) - 1);
  const [wanted, turnTo] = remember(`page of ${key}`, Math.floor(first / size));
  const page = Math.min(wanted, last);
  const shown = entries.slice(page * size, (page + 1) * size);
  const button = (text: string, to: number): TemplateResult =>
    html`<button aria-disabled=${to < 0 || to > last} @click=${() => turnTo(Math.max(0, Math.min(to, last)))}>${text}</button>`;
  const [from, to, all] = [page * size + 1, page * size + shown.length, entries.length].map(formatCount);
  const pager = html`<div class="pager">
    <span role="status">${from}–${to} of ${all}</span>${button("Previous", page - 1)}${button("Next", page + 1)}
  </div>`;
  return [shown, last > 0 ? pager : nothing];
}

export function downloadButton(label: string, fileName: string, content: () => string): TemplateResult {
  const save = (): void => {
    const link = Object.assign(document.createElement("a"), { download: fileName });
    link.href = URL.createObjectURL(new Blob([content()]));
    link.click();
    URL.revokeObjectURL(link.href);
  };
  return html`<button class="quiet" aria-label="Save ${fileName}" @click=${save}>${label}</button>`;
}
