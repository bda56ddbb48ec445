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

/** The parts that such graphs have in common: each weight is 1, and where everyone hears someone the offsets count up. */
let ones = new Float64Array();
let counting = new Int32Array(1);

/** The graph in which agent `i` hears `partners[i]` alone, or nobody where that is -1. */
export function partnerRows(partners: Int32Array): SparseRows {
  const count = partners.length;
  if (ones.length < count) {
    ones = new Float64Array(count).fill(1);
    counting = new Int32Array(count + 1).map((_, index) => index);
  }
  if (!partners.includes(-1))
    return { offsets: counting.subarray(0, count + 1), sources: partners, weights: ones.subarray(0, count) };
  const offsets = new Int32Array(count + 1);
  for (let agent = 0; agent < count; agent++) offsets[agent + 1] = offsets[agent] + +(partners[agent] >= 0);
  const sources = new Int32Array(offsets[count]);
  for (let agent = 0; agent < count; agent++) if (partners[agent] >= 0) sources[offsets[agent]] = partners[agent];
  return { offsets, sources, weights: ones.subarray(0, sources.length) };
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
