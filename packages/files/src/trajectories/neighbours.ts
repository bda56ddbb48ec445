import { splitList, suggest } from "@delibera/core";
import { remembered, type SparseRows } from "@delibera/stats";
import type { Column } from "../column.js";
import { isMissing, loneNumber } from "../numbers.js";
import { agentCodes } from "./axes.js";
import { type GraphSource, graphOf, type Heard } from "./graph-source.js";
import type { Grid } from "./grid.js";
import type { Layout } from "./layout.js";
import type { ImportOptions } from "./options.js";

/** Lists as Python and people write them: `['a1', 'a2']`, `a1; a2`. */
const looseList = (text: string, separators: RegExp): string[] =>
  text
    .replace(/^[[(]|[\])]$/g, "")
    .split(separators)
    .map((name) => name.trim().replace(/^(["'])(.*)\1$/, "$2"))
    .filter(Boolean);

const sameHeard = (a: Heard, b: Heard): boolean =>
  a.size === b.size && [...a].every(([name, weight]) => b.get(name) === weight);

/** Each distinct pair of a `neighbours` and a `weights` cell, read once, and the pair of each row. */
function readLists(layout: Layout, column: Column, known: Map<string, number>): { lists: Heard[]; listOf: Int32Array } {
  const { table, roles } = layout;

  function read(row: number): Heard {
    const text = column.text(row);
    if (isMissing(text) && !known.has(text)) return new Map();
    const strict = splitList(text).map((name) => name.trim());
    const isKnown = (names: string[]): boolean => names.every((name) => known.has(name));
    const names = isKnown(strict)
      ? strict
      : [looseList(text, /[|,;]/), looseList(text, /\s/), [text.replace(/\.0$/, "")]].find(isKnown);
    if (!names) {
      const name = looseList(text, /[|,;]/).find((one) => !known.has(one)) ?? text;
      throw table.error(row, `the neighbour "${name}" is no agent of this file. ${suggest(name, known.keys())}`);
    }
    const weightText = roles.weights?.text(row) ?? "";
    const separators = names.length > 1 && !/[|;]/.test(weightText) ? /[,\s]/ : /[|;]/;
    const weights = isMissing(weightText) ? [] : looseList(weightText, separators);
    if (weights.length > 0 && weights.length !== names.length)
      throw table.error(
        row,
        `there are ${names.length} neighbours and ${weights.length} weights. Give one weight for each.`,
      );
    const wrong = weights.find((weight) => (loneNumber(weight) ?? -1) < 0);
    if (wrong) throw table.error(row, `the weight "${wrong}" is not a number of 0 or more.`);
    const heard = new Map(names.map((name, index) => [name, loneNumber(weights[index] ?? "") ?? 1]));
    if (heard.size < names.length) throw table.error(row, `"${text}" names a neighbour twice. Use weights instead.`);
    return heard;
  }

  const lists: Heard[] = [];
  const indices = new Map<number, number>();
  const listOf = new Int32Array(table.rowCount);
  for (let row = 0; row < table.rowCount; row++) {
    const pair = column.codes[row] + column.texts.length * (roles.weights?.codes[row] ?? 0);
    let index = indices.get(pair);
    if (index === undefined) {
      index = lists.push(read(row)) - 1;
      indices.set(pair, index);
    }
    listOf[row] = index;
  }
  return { lists, listOf };
}

/** The graph as the `neighbours` and `weights` columns give it. */
export function neighbourColumns(layout: Layout, column: Column, options: ImportOptions): GraphSource {
  const { table, meta } = layout;
  const known = agentCodes(layout);
  const { lists, listOf } = readLists(layout, column, known);
  const made = new Map<string, SparseRows>();

  /** The row that says whom each agent hears in each round, or -1. */
  function statements({ origins, values, dimensions, agents, roundCount }: Grid): Int32Array {
    const rows = new Int32Array(roundCount * agents.length).fill(-1);
    for (let index = 0; index < origins.length; index++) {
      const row = origins[index];
      // The row of a missing answer is often blank throughout.
      if (row < 0 || (Number.isNaN(values[index]) && lists[listOf[row]].size === 0 && !meta.row)) continue;
      const answer = Math.floor(index / dimensions.length);
      const earlier = rows[answer];
      if (earlier < 0) rows[answer] = row;
      else if (listOf[earlier] !== listOf[row] && !sameHeard(lists[listOf[earlier]], lists[listOf[row]])) {
        const what = `whom ${agents[answer % agents.length]} hears in this round`;
        throw table.error(row, `this row contradicts line ${table.line(earlier)} on ${what}. Give both the same list.`);
      }
    }
    return rows;
  }

  return {
    heardIn({ rows }, present) {
      const used = new Set<number>();
      for (const row of rows) used.add(listOf[row]);
      const absent = new Set<string>();
      for (const list of used)
        for (const name of lists[list].keys()) if (!present.has(known.get(name) ?? -1)) absent.add(name);
      return [...absent];
    },
    graphs(grid, first, end) {
      const { agents } = grid;
      const rows = statements(grid);
      const hears = (row: number): boolean => row >= 0 && lists[listOf[row]].size > 0;
      const opening = rows.subarray(0, agents.length);
      if (!options.heard && !meta.row && opening.some((row) => row >= 0) && !opening.some(hears) && rows.some(hears)) {
        throw table.error(
          opening.find((row) => row >= 0) as number,
          "nobody has neighbours in the first round of this run. If a row lists those heard before its answer, " +
            "give --heard before; if those heard after it, --heard after.",
        );
      }
      // An agent without a row has no pull in that round, whoever it hears. It keeps its list, so the graph stays one.
      const current = new Int32Array(agents.length).fill(-1);
      for (let index = rows.length - 1; index >= first * agents.length; index--)
        if (rows[index] >= 0) current[index % agents.length] = listOf[rows[index]];
      const graphs: SparseRows[] = [];
      for (let round = first; round < end; round++) {
        let hasChanged = round === first;
        for (let agent = 0; agent < agents.length; agent++) {
          const row = rows[round * agents.length + agent];
          if (row < 0 || listOf[row] === current[agent]) continue;
          current[agent] = listOf[row];
          hasChanged = true;
        }
        const make = (): SparseRows => graphOf(agents, (agent) => lists[current[agent]]);
        graphs.push(
          hasChanged ? remembered(made, `${current.join()}\0${agents.join("\0")}`, make) : graphs[graphs.length - 1],
        );
      }
      return graphs;
    },
  };
}
