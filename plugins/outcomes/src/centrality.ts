import { mean, remembered, type SparseRows, sourcesOf, weightsOf } from "@delibera/stats";
import { DirectedGraph } from "graphology";
import { inDegree, pagerank } from "graphology-metrics/centrality/index.js";

/** Edges run from a listener to whom it hears, so that rank flows to those who are heard. */
function attentionGraph(rows: SparseRows): DirectedGraph {
  const graph = new DirectedGraph();
  const count = rows.offsets.length - 1;
  for (let agent = 0; agent < count; agent++) graph.addNode(agent);
  for (let listener = 0; listener < count; listener++) {
    const weights = weightsOf(rows, listener);
    for (const [at, sender] of sourcesOf(rows, listener).entries())
      if (sender !== listener && weights[at] > 0) graph.mergeEdge(listener, sender, { weight: weights[at] });
  }
  return graph;
}

/** Measures each graph once, however many rounds and runs use it. */
export class Centrality {
  readonly #known = new WeakMap<SparseRows, Record<string, number>[]>();

  /** The share of the others that hear the agent, and its PageRank, as means over the graphs. */
  of(agent: number, graphs: readonly SparseRows[]): { degree: number | null; pageRank: number | null } {
    const measured = graphs.map((rows) =>
      remembered(this.#known, rows, () => {
        const graph = attentionGraph(rows);
        return [inDegree(graph), pagerank(graph)];
      }),
    );
    const [degree, pageRank] = [0, 1].map((kind) =>
      mean(measured.map((one) => one[kind][agent]).filter(Number.isFinite)),
    );
    return { degree, pageRank };
  }
}
