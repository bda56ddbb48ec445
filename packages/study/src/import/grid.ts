import { groupBy } from "@delibera/stats";
import { checkLimit } from "../files/limits.js";
import { isMissing } from "../files/numbers.js";
import { type Answers, hasEntry } from "./answers.js";
import { coordinateOf, type Rounds } from "./axes.js";
import { describeRun, type RunRows, statedOnce } from "./group-rows.js";
import type { Layout } from "./layout.js";
import { naturalOrder } from "./order.js";

/** One run's values by round, agent and dimension. */
export interface Grid extends RunRows {
  roundCount: number;
  agents: string[];
  dimensions: string[];
  values: Float64Array;
  /** The row that gave each value, or -1 where the file has none. */
  origins: Int32Array;
  gold: { text: string; row: number };
}

export interface GridSources {
  layout: Layout;
  answers: Answers;
  rounds: Rounds;
  /** Agents that those of a run hear, who belong to it even if they never answer. */
  heardIn(run: RunRows, agents: string[]): Iterable<string>;
}

function duplicate({ layout }: GridSources, row: number, earlier: number, what: string): Error {
  const { table, others, values } = layout;
  const differs = (column: (typeof others)[number]): boolean => column.text(row) !== column.text(earlier);
  const telling = others.filter(differs).map(({ name }) => name);
  const fix =
    telling.length > 0
      ? `They differ in ${telling.join(" and ")}: if that tells them apart, give --column ROLE=${telling[0]}, ` +
        "where ROLE is condition, item, replicate or dimension."
      : "Keep one.";
  const verb = values.some(differs) ? "contradicts" : "repeats";
  return table.error(row, `this row ${verb} line ${table.line(earlier)} (${what}). ${fix}`);
}

export function buildGrids(runs: RunRows[], sources: GridSources): Grid[] {
  const { layout, answers, rounds } = sources;
  const { table, roles, meta } = layout;
  const { dimension, areLabels } = answers;
  const agent = coordinateOf(layout, "agent");
  const slots = layout.values.length;
  const agentPlaces = new Int32Array(agent.texts.length);
  const dimensionPlaces = new Int32Array(dimension.texts.length);
  const inOrder = (names: Iterable<string>): string[] => (meta.row ? [...names] : [...names].sort(naturalOrder));
  let cellCount = 0;

  function survey(run: RunRows, dimensionCodes: Set<number>) {
    const agentCodes = new Set<number>();
    let lastRound = -1;
    for (const row of run.rows) {
      for (let slot = 0; slot < slots; slot++) {
        const isEmpty = Number.isNaN(answers.values[slot][row]);
        // In a wide file, the columns of a larger or longer run are empty in the rows of the others.
        if (isEmpty && layout.wide && layout.wide.axis !== "dimension") continue;
        agentCodes.add(agent.at(row, slot));
        lastRound = Math.max(lastRound, rounds.at(row, slot));
        if (!isEmpty || meta.row) dimensionCodes.add(dimension.at(row, slot));
      }
      if (roles.agent && !roles.agent.text(row))
        throw table.error(row, `${roles.agent.name} is empty. Give it on every row.`);
      if (roles.agent) agentCodes.add(roles.agent.codes[row]);
    }
    return { run, agentCodes, roundCount: lastRound + 1 };
  }

  function fill(grid: Grid): void {
    const { agents, dimensions, values, origins } = grid;
    const width = dimensions.length;
    for (const row of grid.rows) {
      for (let slot = 0; slot < slots; slot++) {
        const round = rounds.at(row, slot);
        const who = agentPlaces[agent.at(row, slot)] - 1;
        const code = dimension.at(row, slot);
        const place = dimensionPlaces[code] - 1;
        const isWhole = areLabels || !dimension.texts[code];
        if (who < 0 || round >= grid.roundCount || (place < 0 && !isWhole) || !hasEntry(layout, row, slot)) continue;
        const start = (round * agents.length + who) * width;
        const value = answers.values[slot][row];
        for (let index = isWhole ? 0 : place; index < (isWhole ? width : place + 1); index++) {
          if (origins[start + index] >= 0) {
            const what = `round ${rounds.numberOf(round)}, agent ${agents[who]}${isWhole ? "" : `, ${dimensions[index]}`}`;
            throw duplicate(sources, row, origins[start + index], `${describeRun(grid)}, ${what}`);
          }
          origins[start + index] = row;
          values[start + index] = index === place || Number.isNaN(value) ? value : 0;
        }
      }
    }
  }

  /** Sets each code's place, counted from 1, while `action` runs. */
  function placing(places: Int32Array, codes: Set<number>, texts: string[], names: string[], action: () => void): void {
    const placeOf = new Map(names.map((name, index) => [name, index + 1]));
    for (const code of codes) places[code] = placeOf.get(texts[code]) ?? 0;
    action();
    for (const code of codes) places[code] = 0;
  }

  // Replicates are fitted together, so they share their item's dimensions.
  return [...groupBy(runs, ({ condition, item }) => `${condition}\0${item}`).values()].flatMap((replicates) => {
    const dimensionCodes = new Set<number>();
    const surveys = replicates.map((run) => survey(run, dimensionCodes));
    const dimensions = inOrder([...dimensionCodes].map((code) => dimension.texts[code]).filter(Boolean));
    return surveys.map(({ run, agentCodes, roundCount }): Grid => {
      const present = [...agentCodes].map((code) => agent.texts[code]);
      const agents = inOrder(new Set([...present, ...sources.heardIn(run, present)]));
      const size = roundCount * agents.length * dimensions.length;
      cellCount += size;
      checkLimit("agents", agents.length, `A run of ${table.path} has`);
      checkLimit("cells", cellCount, `The rounds, agents and dimensions of ${table.path} make at least`);
      const gold = statedOnce(layout, roles.gold, run);
      if (isMissing(gold.text) && !dimensions.includes(gold.text)) gold.text = "";
      const values = new Float64Array(size).fill(Number.NaN);
      const grid = { ...run, roundCount, agents, dimensions, values, origins: new Int32Array(size).fill(-1), gold };
      placing(agentPlaces, agentCodes, agent.texts, agents, () =>
        placing(dimensionPlaces, dimensionCodes, dimension.texts, dimensions, () => fill(grid)),
      );
      return grid;
    });
  });
}
