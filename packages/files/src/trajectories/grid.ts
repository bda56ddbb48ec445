import { InputError } from "@delibera/core";
import { formatCount, groupBy, naturalOrder, remembered, sum } from "@delibera/stats";
import { checkLimit } from "../limits.js";
import { isMissing } from "../numbers.js";
import { type Answers, hasEntry } from "./answers.js";
import { coordinateOf, type Rounds } from "./axes.js";
import { describeRun, type RunRows, statedOnce } from "./group-rows.js";
import type { Layout } from "./layout.js";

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

export function roundsOf({ values, roundCount, agents, dimensions }: Grid): Float64Array[] {
  const size = agents.length * dimensions.length;
  return Array.from({ length: roundCount }, (_, round) => values.subarray(round * size, (round + 1) * size));
}

export interface GridSources {
  layout: Layout;
  answers: Answers;
  rounds: Rounds;
  /** Agents that those of a run hear, who belong to it even if they never answer. */
  heardIn(run: RunRows, agents: ReadonlySet<number>): string[];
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

/** Names in their order, and the place of each code among them. */
interface Roster {
  names: string[];
  places: Map<number, number>;
}

/** Most runs have the same agents and dimensions, and then share one roster. */
function rosters(texts: string[], sorts: boolean): (codes: Set<number>, more?: string[]) => Roster {
  const known = new Map<string, Roster>();
  return (codes, more = []) =>
    remembered(known, [...codes, "", ...more].join("\0"), () => {
      const names = [...new Set([...Array.from(codes, (code) => texts[code]), ...more])].filter(Boolean);
      if (sorts) names.sort(naturalOrder);
      const placeOf = new Map(names.map((name, place) => [name, place]));
      return { names, places: new Map(Array.from(codes, (code) => [code, placeOf.get(texts[code]) ?? -1])) };
    });
}

/** Past `FREE_VALUES`, runs may hold this many values for each that the file gives. */
const MOST_VALUES_PER_ENTRY = 200;
const FREE_VALUES = 50_000;

/** A small file whose rows share no rounds, agents or labels would make huge runs that are nearly all missing or 0. */
function checkDensity(
  { table, values }: Layout,
  size: number,
  largest: Omit<Grid, "values" | "origins" | "gold">,
): void {
  const given = table.rowCount * values.length;
  if (size <= Math.max(FREE_VALUES, MOST_VALUES_PER_ENTRY * given)) return;
  const { roundCount, agents, dimensions } = largest;
  throw new InputError(
    `${table.path} gives ${formatCount(given)} values, and its runs would hold ${formatCount(size)}. The limit is ` +
      `${MOST_VALUES_PER_ENTRY} times as many. One run (${describeRun(largest)}) has ${formatCount(roundCount)} rounds, ` +
      `${formatCount(agents.length)} agents and ${formatCount(dimensions.length)} dimensions or labels. ` +
      "Check which columns name the item, the round and the agent; for free text, give --kind text.",
  );
}

export function buildGrids(runs: RunRows[], sources: GridSources): Grid[] {
  const { layout, answers, rounds } = sources;
  const { table, roles, meta } = layout;
  const { dimension, areLabels } = answers;
  const agent = coordinateOf(layout, "agent");
  const slots = layout.values.length;
  const [agentRoster, dimensionRoster] = [agent, dimension].map(({ texts }) => rosters(texts, !meta.row));

  function survey(run: RunRows, dimensionCodes: Set<number>) {
    const agentCodes = new Set(run.agentCodes);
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
    return { run, roundCount: lastRound + 1, agents: agentRoster(agentCodes, sources.heardIn(run, agentCodes)) };
  }

  function fill(grid: Grid, agentPlaces: Roster["places"], dimensionPlaces: Roster["places"]): void {
    const { agents, dimensions, values, origins } = grid;
    const width = dimensions.length;
    for (const row of grid.rows) {
      for (let slot = 0; slot < slots; slot++) {
        const round = rounds.at(row, slot);
        const who = agentPlaces.get(agent.at(row, slot)) ?? -1;
        const code = dimension.at(row, slot);
        const place = dimensionPlaces.get(code) ?? -1;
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

  // Replicates are fitted together, so they share their item's dimensions.
  const plans = [...groupBy(runs, ({ condition, item }) => `${condition}\0${item}`).values()].flatMap((replicates) => {
    const dimensionCodes = new Set<number>();
    const surveys = replicates.map((run) => survey(run, dimensionCodes));
    const dimensions = dimensionRoster(dimensionCodes);
    return surveys.map(({ run, roundCount, agents }) => {
      return { run, roundCount, agents, dimensions, size: roundCount * agents.names.length * dimensions.names.length };
    });
  });
  const total = sum(plans.map(({ size }) => size));
  checkLimit("cells", total, `The rounds, agents and dimensions of ${table.path} make`);
  const largest = plans.reduce((a, b) => (b.size > a.size ? b : a));
  const { run, roundCount, agents, dimensions } = largest;
  checkDensity(layout, total, { ...run, roundCount, agents: agents.names, dimensions: dimensions.names });
  const values = new Float64Array(total).fill(Number.NaN);
  const origins = new Int32Array(total).fill(-1);
  let end = 0;
  return plans.map(({ run, roundCount, agents, dimensions, size }) => {
    const { condition, item, replicate, rows } = run;
    const gold = statedOnce(layout, roles.gold, run);
    if (isMissing(gold.text) && !dimensions.names.includes(gold.text)) gold.text = "";
    end += size;
    const grid: Grid = {
      condition,
      item,
      replicate,
      rows,
      roundCount,
      gold,
      agents: agents.names,
      dimensions: dimensions.names,
      values: values.subarray(end - size, end),
      origins: origins.subarray(end - size, end),
    };
    fill(grid, agents.places, dimensions.places);
    return grid;
  });
}
