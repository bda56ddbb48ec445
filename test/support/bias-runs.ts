import { parseSettings } from "@delibera/core";
import { sparseRows } from "@delibera/stats";
import { ibc } from "../../plugins/identity-bias/src/ibc.js";

export const triad = sparseRows(3, { sources: [1, 2, 0, 2, 0, 1], targets: [0, 0, 1, 1, 2, 2] });

export function runOf(condition, item, rounds, more = {}) {
  return {
    ...{ condition, item, replicate: "0", status: "valid", kind: "scores", dimensions: ["x"], agents: ["a", "b", "c"] },
    ...{ attributes: {}, agentAttributes: {}, decisions: [], turns: [], graphs: [triad] },
    rounds: rounds.map((round) => Float64Array.from(round.flat())),
    ...more,
  };
}

/** Every agent moves `step` towards its peers, so the run's IBC is `step`. */
export const moving = (condition, item, step, more = {}) =>
  runOf(
    condition,
    String(item),
    [
      [0, 0, 9],
      [step, step, 9 - step],
    ],
    more,
  );

export async function analyzed(runs, options = {}, { plugin = ibc, has = ["outcomes"], sameAs = {} } = {}) {
  const names = [...new Set(runs.map(({ condition }) => condition))];
  const conditions = names.map((name) => ({ name, levels: {}, hides: {}, planned: 0, sameAs: sameAs[name] }));
  const analyzer = await plugin.create(parseSettings(plugin.options, options), undefined);
  const { tables, questions, findings } = await analyzer.analyze({ has, conditions, items: [], runs: () => runs });
  const said = [...questions.flatMap(({ answers }) => answers), ...findings]
    .map(({ level, text }) => `${level}: ${text}`)
    .join("\n");
  return { ...Object.fromEntries(tables.map(({ name, rows }) => [name, rows])), said };
}

/** Items differ widely, and the visible arm lies `gap` above the placebo, give or take 0.01. */
export const arms = (gap, prefix = "", more = (_item) => ({}), items = 6) =>
  Array.from({ length: items }, (_, item) => item).flatMap((item) => [
    moving(`${prefix}visible`, item, item + 0.5 + gap + (item % 2 ? 0.01 : -0.01), more(item)),
    moving(`${prefix}placebo`, item, item + 0.5, more(item)),
  ]);

/** Enough items for a rare effect to show, with a standard error of 0.01 / √39. */
export const manyArms = (gap, prefix = "", more = undefined) => arms(gap, prefix, more, 40);
