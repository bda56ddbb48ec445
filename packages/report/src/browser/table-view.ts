import type { Cell, Row, Table } from "@delibera/core";
import { naturalOrder } from "@delibera/stats";
import { html, nothing, type TemplateResult } from "lit-html";
import { filterRows } from "../tables/filter.js";
import { type Column, counted, formatCount, type Layout, LONG_TEXT, layOut, withMinusSign } from "../tables/format.js";
import { disclosure, paged, searchBox } from "./controls.js";
import { countLinks } from "./counts.js";
import { typeset } from "./marked-text.js";
import { currentRoute, go, linkTo } from "./state.js";
import type { Study } from "./study.js";
import { type Shown, tableFiles } from "./table-files.js";

const PAGE_SIZE = 32;
const MANY_COLUMNS = 13;

type Order = { column: string; sign: 1 | -1 } | undefined;

const layouts = new WeakMap<Table, { full: Layout; main: Layout }>();

/** The main columns are laid out apart, so that no footnote is about a column that is left out. */
function layoutsOf(table: Table): { full: Layout; main: Layout } {
  let both = layouts.get(table);
  if (!both) {
    const full = layOut(table);
    both = { full, main: table.brief && full.columns.length > MANY_COLUMNS ? layOut(table, table.brief) : full };
    layouts.set(table, both);
  }
  return both;
}

/** Tables are numbered as the pages show them: the main ones, the further ones, the audit. It is 0 for no table. */
function tableNumber(study: Study, name?: string): number {
  const rank = (table: Table): number => (table.isAudit ? 2 : Number(!table.main));
  const inOrder = study.payload.results.tables.toSorted((first, second) => rank(first) - rank(second));
  return inOrder.findIndex((table) => table.name === name) + 1;
}

export function tableLink(study: Study, name?: string): unknown {
  const table = study.tableNamed(name);
  const link = linkTo({ view: table?.isAudit ? "audit" : "tables", table: name });
  return table ? html`<a class="source" href=${link}>Table&nbsp;${tableNumber(study, name)}</a>` : nothing;
}

/** Text is sorted as it is shown. Undetermined values come last in either order. */
function sorted(rows: Row[], column?: Column, sign = 1): Row[] {
  if (!column) return rows;
  const { name, format } = column;
  const compare = (first: Cell, second: Cell): number =>
    typeof first === "number" && typeof second === "number"
      ? first - second
      : naturalOrder(format(first), format(second));
  const isKnown = (row: Row): boolean => (row[name] ?? null) !== null;
  const known = rows.filter(isKnown).sort((a, b) => sign * compare(a[name], b[name]));
  return [...known, ...rows.filter((row) => !isKnown(row))];
}

function headingCell(
  { name, heading, isNumeric }: Column,
  order: Order,
  setOrder: (order: Order) => void,
): TemplateResult {
  const sign = order?.column === name ? order.sign : 0;
  const next = (): void => setOrder(sign === -1 ? undefined : { column: name, sign: sign === 0 ? 1 : -1 });
  return html`<th scope="col" class=${isNumeric ? "numeric" : ""} aria-sort=${["descending", "none", "ascending"][sign + 1]}>
    <button title="Sort by ${heading}" @click=${next}>${heading}</button></th>`;
}

function rowView(
  row: Row,
  { columns, marksOf }: Layout,
  linkOf: (column: string) => string | undefined,
): TemplateResult {
  const cells = columns.map(({ name, isNumeric, format }, index) => {
    const text = isNumeric ? withMinusSign(format(row[name])) : format(row[name]);
    const link = linkOf(name);
    const content = link ? html`<a href=${link} title="Read the deliberations">${text}</a>` : text;
    const mark = index === 0 && marksOf(row) ? html`<sup>${marksOf(row)}</sup>` : nothing;
    const kind = isNumeric ? "numeric" : text.length > LONG_TEXT ? "prose" : "";
    return html`<td class=${kind} title=${isNumeric ? (row[name] ?? nothing) : nothing}>${content}${mark}</td>`;
  });
  return html`<tr>${cells}</tr>`;
}

const footnotesOf = (rows: Row[], { marksOf, footnotes }: Layout): Layout["footnotes"] => {
  const marks = new Set(rows.flatMap((row) => marksOf(row).split(",")));
  return footnotes.filter(({ mark }) => marks.has(mark));
};

/** The rows and columns that the address asks for, and the controls that change them. */
function chosenFrom(table: Table): Shown & { order: Order; setOrder(order: Order): void; controls: unknown[] } {
  const { name } = table;
  const [filterKey, orderKey, columnsKey, pageKey] = ["filter", "order", "columns", "page"].map(
    (key) => `${key} of ${name}`,
  );
  const { [filterKey]: query = "", [orderKey]: sorting = "", [columnsKey]: isWhole } = currentRoute();
  const { full, main } = layoutsOf(table);
  const layout = isWhole ? full : main;
  const { columns } = layout;
  const [, sortedBy, direction] = /^(.*) (ascending|descending)$/s.exec(sorting) ?? [];
  const by = full.columns.find((column) => column.name === sortedBy);
  const order: Order = by && { column: by.name, sign: direction === "ascending" ? 1 : -1 };
  const rows = sorted(filterRows(table.rows, columns, query), by, order?.sign);
  const enter = (text: string): void => go({ [filterKey]: text, [pageKey]: undefined }, "typing");
  const widen = html`<button @click=${() => go({ [columnsKey]: isWhole ? undefined : "all" })}>${isWhole ? "Main columns" : `All ${full.columns.length} columns`}</button>`;
  return {
    rows,
    layout: { ...layout, footnotes: footnotesOf(rows, layout) },
    hidden: full.columns.flatMap(({ name }) => (columns.some((column) => column.name === name) ? [] : name)),
    choices: [query.trim(), by && `by ${by.heading} ${direction}`, isWhole && "all columns"].flatMap(
      (text) => text || [],
    ),
    order,
    setOrder: (next) =>
      go({ [orderKey]: next && `${next.column} ${next.sign > 0 ? "ascending" : "descending"}`, [pageKey]: undefined }),
    controls: [
      table.rows.length > 1 || query ? searchBox("Filter rows", filterKey, query, enter) : nothing,
      main.columns.length < full.columns.length ? widen : nothing,
    ],
  };
}

function tableBody(study: Study, table: Table): TemplateResult {
  const { name, title, note, rows } = table;
  if (rows.length === 0) return html`<p class="note">It has no rows. ${typeset(note)}</p>`;
  const { rowCounts } = study.payload;
  const chosen = chosenFrom(table);
  const { layout, order, setOrder } = chosen;
  const [shown, pager] = paged(name, chosen.rows, PAGE_SIZE);
  const countLinksOf = countLinks(study, table);
  const linksOf = (row: Row): ((column: string) => string | undefined) => {
    const countLink = countLinksOf(row);
    return (column) => (column === "item" ? study.linkOf(row) : countLink(column));
  };
  const isCut = Object.hasOwn(rowCounts, name);
  const choices = isCut ? [`of the first ${rows.length} rows`, ...chosen.choices] : chosen.choices;
  const matches =
    chosen.rows.length < rows.length ? `${formatCount(chosen.rows.length)} of ${counted(rows.length, "row")}` : "";
  return html`
    <div class="controls">${chosen.controls}<span class="note" role="status">${matches}</span>${pager}</div>
    <div class="scroll" tabindex="0" role="region" aria-label=${title}><table>
      <thead><tr>${layout.columns.map((column) => headingCell(column, order, setOrder))}</tr></thead>
      <tbody>${shown.map((row) => rowView(row, layout, linksOf(row)))}</tbody>
    </table></div>
    ${footnotesOf(shown, layout).map(({ mark, text }) => html`<p class="note"><sup>${mark}</sup> ${text}</p>`)}
    ${isCut ? html`<p class="note">This file holds the first ${formatCount(rows.length)} of ${formatCount(rowCounts[name])} rows. <code>delibera export</code> writes them all.</p>` : nothing}
    <p class="note">${typeset(note)} ${shown.length > 0 ? tableFiles(study, table, { ...chosen, choices }) : "No row matches."}</p>`;
}

export function tableView(study: Study, table: Table, isOpen: boolean): TemplateResult {
  const number = tableNumber(study, table.name);
  const heading = html`<h3><span class="number">Table ${number}</span> ${table.title}</h3>`;
  const body = (): TemplateResult => tableBody(study, table);
  return html`<section class="table" data-table=${table.name} data-place="table ${table.name}" tabindex="-1">
    ${isOpen ? [heading, body()] : disclosure(`table ${table.name}`, heading, body)}
  </section>`;
}
