import { InputError, matchNodes, suggest } from "@delibera/core";
import { groupBy, naturalOrder, remembered, type SparseRows, sum } from "@delibera/stats";
import { EDGE_SCOPES, type Edge, type GraphFile, reverseOf } from "../graphs/graph-file.js";
import { readGraph } from "../graphs/read-graph.js";
import { fileError } from "../read-text.js";
import { agentCodes, coordinateOf } from "./axes.js";
import { type GraphSource, graphOf } from "./graph-source.js";
import { describeRun, type RunRows } from "./group-rows.js";
import type { Layout } from "./layout.js";

const MOST_MATCHES_NAMED = 3;

const edgeError = (path: string, line: number | undefined, problem: string): InputError =>
  line ? fileError(path, line, problem) : new InputError(`${path}: ${problem}`);

/** The agents in order. Names without numbers have an order only where the file lists them alphabetically. */
function orderOf({ meta, roles }: Layout, listed: string[]): string[] | undefined {
  const places = meta.row?.numbers;
  if (places && roles.agent) {
    const first = new Map<string, number>();
    for (const [row, place] of places.entries())
      first.set(roles.agent.text(row), Math.min(place, first.get(roles.agent.text(row)) ?? place));
    return listed.toSorted((a, b) => (first.get(a) ?? 0) - (first.get(b) ?? 0));
  }
  const sorted = listed.toSorted(naturalOrder);
  const areNumbered = new Set(listed.map((name) => name.replace(/\d+/, "0"))).size === 1;
  return areNumbered || sorted.every((name, place) => name === listed[place]) ? sorted : undefined;
}

/** The edges between agents, whom the nodes stand for as they would in a scenario. */
function agentEdges(layout: Layout, path: string, { nodes, edges }: GraphFile, notes: string[]): Edge[] {
  const known = agentCodes(layout);
  const order = orderOf(layout, [...known.keys()]);
  const agents = order ?? [...known.keys()];
  let match: ReturnType<typeof matchNodes>;
  try {
    match = matchNodes(nodes, agents);
  } catch (error) {
    const name = [...nodes.keys()].find((node) => !known.has(node));
    if (name === undefined) throw error;
    const line = edges.find(({ source, target }) => source === name || target === name)?.line;
    const sizes = `The graph has ${nodes.size} nodes, and that file ${known.size} agents.`;
    throw edgeError(path, line, `"${name}" is no agent of ${layout.table.path}. ${sizes} ${suggest(name, agents)}`);
  }
  const agentOf = (node: string): string => agents[match.indices.get(node) as number];
  if (match.isByOrder) {
    if (!order) {
      throw new InputError(
        `The nodes of ${path} are numbers, and the agents of ${layout.table.path} have no clear order. Name the nodes as the agents are named.`,
      );
    }
    const pairs = [...match.indices.keys()].slice(0, MOST_MATCHES_NAMED).map((node) => `${node} is ${agentOf(node)}`);
    notes.push(
      `The graph's numbered nodes are the agents in order: ${pairs.join(", ")}${nodes.size > pairs.length ? ", …" : "."}`,
    );
  }
  return edges.map((edge) => ({ ...edge, source: agentOf(edge.source), target: agentOf(edge.target) }));
}

/** Parallel edges of a multigraph add up. */
function merged(edges: Edge[]): Edge[] {
  const parallel = groupBy(edges, ({ source, target }) => `${source}\0${target}`);
  return Array.from(parallel.values(), (same) => ({ ...same[0], weight: sum(same.map(({ weight }) => weight)) }));
}

/** The graph of a file, whose edges may each hold for one round, condition, item or replicate. */
export async function fileTopology(
  layout: Layout,
  path: string,
  undirected: boolean | undefined,
  notes: string[],
): Promise<GraphSource> {
  const file = await readGraph(path);
  if (undirected && file.statesDirection)
    throw new InputError(`${path} says itself which edges go both ways. Leave --undirected out.`);
  if (!undirected && file.directionNote) notes.push(`${file.directionNote} For both ways, give --undirected.`);
  const listed = agentEdges(layout, path, file, notes);
  const edges = file.edges[0]?.line === undefined ? merged(listed) : listed;
  const known = agentCodes(layout);
  const scopes = EDGE_SCOPES.filter((scope) => edges.some((edge) => edge[scope] !== undefined));
  const scopeOf = (owner: Edge | RunRows): string => scopes.map((scope) => owner[scope] ?? "").join("\0");
  const reversed = undirected ? edges.map(reverseOf) : [];
  const byScope = groupBy([...edges, ...reversed], scopeOf);
  const edgesByScope = new Map<string, Map<number | undefined, Edge[]>>();
  const placesByTarget = new Map<Edge[], Map<string, number[]>>();
  const made = new Map<string, SparseRows>();
  const { texts } = coordinateOf(layout, "agent");

  /** Those of the edges that lead to one of `agents`, in order. One file may hold the graphs of thousands of groups. */
  function edgesTo(agents: string[], all: Edge[]): Edge[] {
    if (agents.length === known.size) return all;
    const places = remembered(placesByTarget, all, () => groupBy(all.keys(), (place) => all[place].target));
    const own = agents.flatMap((agent) => places.get(agent) ?? []);
    return own.sort((a, b) => a - b).map((place) => all[place]);
  }

  /** By round. An edge whose scope is empty in a column holds for every value of that column. */
  const edgesOf = (run: RunRows): Map<number | undefined, Edge[]> =>
    remembered(edgesByScope, scopeOf(run), () => {
      const keys = scopes.reduce<string[][]>(
        (all, scope) =>
          all.flatMap((key) => [
            [...key, run[scope]],
            [...key, ""],
          ]),
        [[]],
      );
      return groupBy(
        keys.flatMap((key) => byScope.get(key.join("\0")) ?? []),
        (edge) => edge.round,
      );
    });

  function graphFrom(chosen: Edge[], agents: string[]): SparseRows {
    const heard = new Map<string, Map<string, number>>();
    for (const { source, target, weight, line } of chosen) {
      const sources = heard.get(target) ?? new Map<string, number>();
      if ((sources.get(source) ?? weight) !== weight) {
        const other = chosen.find((edge) => edge.source === source && edge.target === target)?.line;
        const where = other ? `line ${other}` : "its reverse";
        throw edgeError(path, line, `${where} gives the edge from ${source} to ${target} another weight.`);
      }
      heard.set(target, sources.set(source, weight));
    }
    return graphOf(agents, (agent) => heard.get(agents[agent]));
  }

  return {
    heardIn(run, present) {
      const agents = new Set(Array.from(present, (code) => texts[code]).filter(Boolean));
      if (agents.size === known.size) return [];
      const heard = [...edgesOf(run).values()].flatMap((all) => edgesTo([...agents], all));
      return heard.map(({ source }) => source).filter((source) => !agents.has(source));
    },
    graphs(grid, first, end, rounds) {
      const byRound = edgesOf(grid);
      const roster = grid.agents.join("\0");
      return Array.from({ length: end - first }, (_, index) => {
        const number = rounds.numberOf(first + index);
        const round = byRound.has(number) ? number : undefined;
        if (!byRound.has(round) && edges.length > 0) {
          throw new InputError(
            `${path} has no edge for round ${number} of ${describeRun(grid)}. List that round's edges (one of weight 0 ` +
              "if nobody hears anyone), or give --heard before if a round's edges lead up to its answers.",
          );
        }
        const chosen = (): Edge[] =>
          [...new Set([undefined, round])].flatMap((key) => {
            const all = byRound.get(key);
            return all ? edgesTo(grid.agents, all) : [];
          });
        return remembered(made, `${scopeOf(grid)}\0${round}\0${roster}`, () => graphFrom(chosen(), grid.agents));
      });
    },
  };
}
