import { Random } from "./random.js";
import type { SparseRows } from "./sparse-rows.js";

/** All that a graph of `pairAtRandom` follows from. */
export interface Pairing {
  agents: number;
  pairs: number;
  /** That of the generator, before its first draw. */
  state: number[];
}

const pairings = new WeakMap<SparseRows, Pairing>();

/** Every weight of every such graph is 1, so all share one array. */
let ones = new Float64Array();

/** The graph in which agent `i` hears `partners[i]` alone, or nobody where that is -1. */
export function partnerRows(partners: Int32Array): SparseRows {
  const offsets = new Int32Array(partners.length + 1);
  for (let agent = 0; agent < partners.length; agent++) offsets[agent + 1] = offsets[agent] + +(partners[agent] >= 0);
  const edges = offsets[partners.length];
  if (ones.length < edges) ones = new Float64Array(edges).fill(1);
  const sources = edges === partners.length ? partners : partners.filter((partner) => partner >= 0);
  return { offsets, sources, weights: ones.subarray(0, edges) };
}

/**
 * Up to `most` pairs among all agents, who hear each other. A study stores a large one as its `Pairing`, so the graph
 * that a generator gives must never change.
 */
export function pairAtRandom(agents: number, random: Random, most = agents): SparseRows {
  const pairing = { agents, pairs: Math.min(most, agents >> 1), state: random.state };
  const order = random.permutation(agents);
  const partners = new Int32Array(agents).fill(-1);
  for (let at = 0; at < 2 * pairing.pairs; at++) partners[order[at]] = order[at ^ 1];
  const graph = partnerRows(partners);
  pairings.set(graph, pairing);
  return graph;
}

export const pairingOf = (graph: SparseRows): Pairing | undefined => pairings.get(graph);

/** The graph again. It is drawn when it is first read, since most readers look at a few rounds only. */
export function pairedRows(pairing: Pairing): SparseRows {
  const { agents, pairs, state } = pairing;
  let graph: SparseRows | undefined;
  const drawn = (): SparseRows => (graph ??= pairAtRandom(agents, Random.from(state), pairs));
  const rows = {
    get offsets() {
      return drawn().offsets;
    },
    get sources() {
      return drawn().sources;
    },
    get weights() {
      return drawn().weights;
    },
  };
  pairings.set(rows, pairing);
  return rows;
}
