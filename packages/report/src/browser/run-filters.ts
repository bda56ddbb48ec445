// Which deliberations the address asks for, and the controls that change that.
import { html, nothing, type TemplateResult } from "lit-html";
import { distinct } from "../distinct.js";
import type { RunEntry } from "../page/payload.js";
import { formatCount } from "../tables/format.js";
import { type Pairing, widestPairs } from "./arm-gaps.js";
import { type Options, searchBox, select } from "./controls.js";
import { type Count, countAt } from "./counts.js";
import { type Search, searchFor } from "./search.js";
import { goTo, type Move, type Route } from "./state.js";
import type { Study } from "./study.js";

const FILTERS = ["condition", "item", "outcome", "grade", "search", "in", "order", "against", "count", "row", "column"];
const EXCERPT_LENGTH = 60;
const OUTCOME_WORDS = new Map([
  ["valid", "no failed turn"],
  ["partial", "some turns failed"],
  ["moved", "opinions moved"],
  ["held still", "nobody moved"],
  ["ended apart", "never agreed"],
  ["skipped", "turned away"],
]);

export const outcomeInWords = (outcome: string): string => OUTCOME_WORDS.get(outcome) ?? outcome;

export interface Matches {
  runs: RunEntry[];
  count?: Count;
  search?: Search;
  pairs?: Map<RunEntry, Pairing>;
}

/** The part of an address that outlasts the open deliberation. */
export function filtersOf(route: Route): Route {
  return Object.fromEntries(["view", ...FILTERS, "beside"].map((name) => [name, route[name]]));
}

export function matchesOf(study: Study, route: Route): Matches {
  const { condition, item, outcome, grade, order } = route;
  const count = countAt(study, route);
  const search = route.search?.trim() ? searchFor(study, route.search, route.in === "prompts") : undefined;
  const runs = study.payload.runs.filter(
    (run) =>
      (!condition || run.condition === condition) &&
      (!item || run.item === item) &&
      (!outcome || run.outcomes.includes(outcome)) &&
      (!grade || run.grade === grade) &&
      (!route.count || count?.runs.has(run)) &&
      (!search || search.hits.has(run)),
  );
  const pairs = order ? widestPairs(study, runs, order, route.against) : undefined;
  return { runs: pairs ? [...pairs.keys()] : runs, count, search, pairs };
}

/** Each value with the number of deliberations that have it. Those of `always` are offered even when none does. */
function tallied(values: string[], always: string[] = []): Options {
  const counts = new Map(always.map((value) => [value, 0]));
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].map(([value, count]) => [value, `${outcomeInWords(value)} (${formatCount(count)})`]);
}

export function filterControls(study: Study, route: Route): TemplateResult {
  const { runs, conditions, items, design } = study.payload;
  const change = (name: string, move?: Move) => (value: string) =>
    goTo({ ...filtersOf(route), ...(name === "order" && { against: undefined }), [name]: value }, move);
  const menu = (name: string, options: Options, label = name, none = "all"): unknown =>
    options.length > 0 || route[name]
      ? select(label, [["", none], ...options], route[name] ?? "", change(name))
      : nothing;
  const named = (values: string[]): Options => values.map((value) => [value, value]);
  const levelsOf = (factor: string): string[] => distinct(conditions.map(({ levels }) => levels[factor]));
  const factors = Object.keys(conditions[0]?.levels ?? {}).filter((factor) => levelsOf(factor).length > 1);
  const flips = items.some(({ gold }) => gold) ? ["right to wrong", "wrong to right"] : [];
  return html`<div class="controls" role="search" aria-label="Deliberations">
    ${searchBox("Search", "search", route.search ?? "", change("search", "typing"))}
    ${menu("in", route.search && design.hasTurns ? [["prompts", "prompts too"]] : [], "Search in", "items and replies")}
    ${menu("condition", conditions.length > 1 ? named(conditions.map(({ name }) => name)) : [])}
    ${menu(
      "item",
      items.map(({ id, text }) => [id, text ? `${id}: ${text.slice(0, EXCERPT_LENGTH)}` : id]),
    )}
    ${menu(
      "outcome",
      tallied(
        runs.flatMap(({ outcomes }) => outcomes),
        [...flips, "failed"],
      ),
    )}
    ${menu("grade", tallied(runs.flatMap(({ grade }) => grade ?? []).sort()))}
    ${menu("order", design.values > 0 ? factors.map((factor) => [factor, `largest difference by ${factor}`]) : [], "Order", "by item")}
    ${route.order ? menu("against", named(levelsOf(route.order)), "Against", `any other ${route.order}`) : nothing}
  </div>`;
}
