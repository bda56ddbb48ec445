import { remembered } from "@delibera/stats";
import { type Edge, reverseOf } from "./graph-file.js";

interface Node {
  name: string;
  number: number;
  /** The edges from this node, by their target's number and any scope. */
  edges: Map<number | string, Edge>;
}

/** Collects edges, each once. Looking names up is most of the cost, so that is done once for both directions. */
export class EdgeSet {
  readonly edges: Edge[] = [];
  readonly #nodes = new Map<string, Node>();

  /** `onRepeat` is told of each edge that is left out because it was added before. */
  constructor(private readonly onRepeat: (edge: Edge, earlier: Edge) => void) {}

  get nodeCount(): number {
    return this.#nodes.size;
  }

  addNode(name: string): void {
    this.#node(name);
  }

  /** Edges that differ in `scope` are different edges. */
  add(edge: Edge, isUndirected: boolean, scope?: string): void {
    const source = this.#node(edge.source);
    const target = this.#node(edge.target);
    // A node's edges share one copy of its name.
    edge.source = source.name;
    edge.target = target.name;
    this.#link(source, target, edge, scope);
    if (isUndirected && source !== target) this.#link(target, source, reverseOf(edge), scope);
  }

  /** Whether some pair of nodes has an edge each way, among those without a scope. */
  hasMutualPair(): boolean {
    const nodes = [...this.#nodes.values()];
    return nodes.some(({ number, edges }) =>
      [...edges.keys()].some(
        (target) => typeof target === "number" && target < number && nodes[target].edges.has(number),
      ),
    );
  }

  /** The nodes in the order of their first mention. */
  nodes(): Map<string, string> {
    return new Map(Array.from(this.#nodes.keys(), (name) => [name, name]));
  }

  #node(name: string): Node {
    return remembered(this.#nodes, name, () => ({ name, number: this.#nodes.size, edges: new Map() }));
  }

  #link(source: Node, target: Node, edge: Edge, scope?: string): void {
    const key = scope ? `${target.number}\0${scope}` : target.number;
    const earlier = source.edges.get(key);
    if (earlier) this.onRepeat(edge, earlier);
    else {
      source.edges.set(key, edge);
      this.edges.push(edge);
    }
  }
}
