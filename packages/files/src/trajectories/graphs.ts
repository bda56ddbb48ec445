import { statSync } from "node:fs";
import { InputError, nameOf, type PluginReference, type PluginRegistry, suggest } from "@delibera/core";
import { type SparseRows, sourcesOf, weightsOf } from "@delibera/stats";
import type { Rounds } from "./axes.js";
import { fileTopology } from "./file-topology.js";
import type { GraphSource } from "./graph-source.js";
import type { Grid } from "./grid.js";
import { describeRun } from "./group-rows.js";
import type { Layout } from "./layout.js";
import { neighbourColumns } from "./neighbours.js";
import type { ImportOptions } from "./options.js";
import { pluginTopology } from "./plugin-topology.js";

export interface GraphReader extends Pick<GraphSource, "heardIn"> {
  /** For each run, the graph between each round and the next. */
  graphsOf(grids: Grid[], rounds: Rounds): Promise<SparseRows[][]>;
}

function hearsAlike(a: SparseRows, b: SparseRows, agent: number): boolean {
  const [sources, weights] = [sourcesOf(b, agent), weightsOf(b, agent)];
  const matches = (source: number, edge: number): boolean =>
    Math.abs(weightsOf(a, agent)[edge] - weights[sources.indexOf(source)]) < 1e-9;
  return sourcesOf(a, agent).length === sources.length && sourcesOf(a, agent).every(matches);
}

/** A graph is never guessed: the file or `--topology` gives it, and where both do they must agree. */
export async function graphReader(
  layout: Layout,
  options: ImportOptions,
  registry: PluginRegistry,
  notes: string[],
): Promise<GraphReader> {
  const { table, roles, meta, isImported } = layout;
  const { topology, undirected } = options;
  const openTopology = async (given: PluginReference): Promise<GraphSource> => {
    if (typeof given !== "string") return pluginTopology(layout, { reference: given, registry, undirected }, notes);
    const names = registry.ofKind("topology").map(({ name }) => name);
    const reference = names.find((name) => name === given) ?? names.find((name) => name === given.toLowerCase());
    if (statSync(given, { throwIfNoEntry: false })?.isFile()) return fileTopology(layout, given, undirected, notes);
    if (reference) return pluginTopology(layout, { reference, registry, undirected }, notes);
    throw new InputError(
      `--topology: there is no file "${given}", and no topology of that name. ${suggest(given, names)}`,
    );
  };
  // In an export or an importer's log, a column of empty lists says that nobody hears anybody.
  const column = meta.row || isImported || roles.neighbours?.texts.some(Boolean) ? roles.neighbours : undefined;
  if (column && layout.wide?.axis === "agent")
    throw new InputError(`${table.path} has a column for each agent, so a row cannot list neighbours. Use --topology.`);
  if (!column && roles.weights?.texts.some(Boolean))
    throw new InputError(`${table.path} has weights and no neighbours. Add them, or ignore it with --column weights=`);
  if (undirected && !topology) throw new InputError("--undirected needs --topology.");
  const named = topology ? await openTopology(topology) : undefined;
  const source = column ? neighbourColumns(layout, column, options) : named;
  if (!source) {
    throw new InputError(
      `${table.path} does not say who hears whom. Add a neighbours column, or give --topology ring, ` +
        "--topology complete or --topology EDGES.csv.",
    );
  }
  const first = options.heard === "before" ? 1 : 0;
  const read = (from: GraphSource, grid: Grid, rounds: Rounds): SparseRows[] =>
    from.graphs(grid, first, first + Math.max(0, grid.roundCount - 1), rounds);

  return {
    heardIn: source.heardIn,
    async graphsOf(grids, rounds) {
      await named?.prepare?.(grids);
      return grids.map((grid) => {
        const graphs = read(source, grid, rounds);
        const others = named && column ? read(named, grid, rounds) : [];
        const odd = grid.agents.find((_, agent) =>
          others.some((other, round) => !hearsAlike(graphs[round], other, agent)),
        );
        // A copy has no spare room, which a list that grew has for 16 more. Files may hold very many short runs.
        if (odd === undefined) return graphs.slice();
        throw new InputError(
          `--topology ${nameOf(topology ?? "")} contradicts the neighbours of ${odd} in ${table.path} (${describeRun(grid)}). ` +
            "Leave --topology out, or ignore the column with --column neighbours=",
        );
      });
    },
  };
}
