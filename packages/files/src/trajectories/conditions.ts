import { type Condition, type Run, splitList } from "@delibera/core";
import { groupBy, remembered } from "@delibera/stats";
import type { Layout } from "./layout.js";

/** Names such as `mixed/visible` have a factor for each part: the column that repeats it, or else `factor1` and so on. */
function factorsOf(runs: Run[]): string[] {
  const split = new Map<string, string[]>();
  const parts = runs.map(({ condition }) => remembered(split, condition, () => condition.split("/")));
  if (parts.some(({ length }) => length !== parts[0].length)) return ["condition"];
  const free = new Set(Object.keys(runs[0].attributes).sort());
  return parts[0].map((_, place, { length }) => {
    const column = [...free].find((name) => runs.every((run, index) => run.attributes[name] === parts[index][place]));
    free.delete(column ?? "");
    return column ?? (length === 1 ? "condition" : `factor${place + 1}`);
  });
}

/** The conditions of the runs, whose attributes gain the levels. */
export function readConditions(layout: Layout, runs: Run[], sameAs: Map<string, string>): Condition[] {
  const stated = layout.meta.factors?.texts.map((text) => (text ? splitList(text) : []));
  const joined = layout.factors.length > 1 ? layout.factors.map((name) => name.toLowerCase()) : undefined;
  const factors = stated?.reduce((a, b) => (b.length > a.length ? b : a)) ?? joined ?? factorsOf(runs);
  return [...groupBy(runs, (run) => run.condition)].map(([name, group]) => {
    const parts = factors.length === 1 ? [name] : name.split("/");
    const levelOf = (factor: string, place: number): string =>
      (joined && group[0].attributes[factor]) || (parts[place] ?? "");
    const levels = Object.fromEntries(factors.map((factor, place) => [factor, levelOf(factor, place)]));
    for (const run of group) Object.assign(run.attributes, levels);
    return { name, levels, hides: {}, planned: group.length, ...(sameAs.get(name) && { sameAs: sameAs.get(name) }) };
  });
}
