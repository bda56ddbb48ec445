import { type Revision, type Run, replacementsIn, revisionOf } from "@delibera/core";
import { isLargeAndComplete, PULL_TOLERANCE, sortByValue, sum } from "@delibera/stats";
import { drawnIn } from "./means.js";
import { hasLabels } from "./measure-round.js";

/** With fewer, finding each agent's label takes longer than it saves. */
const LEAST_EDGES_FOR_LABELS = 1000;

/** The place of each agent's label, or NaN for no answer. It is undefined unless every answer is wholly one label. */
function labelsIn(opinions: Float64Array, size: number): Float64Array | undefined {
  const labels = new Float64Array(opinions.length / size).fill(Number.NaN);
  for (let agent = 0; agent < labels.length; agent++) {
    let ones = 0;
    let zeros = 0;
    let blanks = 0;
    for (let label = 0; label < size; label++) {
      const value = opinions[agent * size + label];
      if (value === 1) labels[agent] = label;
      ones += Number(value === 1);
      zeros += Number(value === 0);
      blanks += Number(Number.isNaN(value));
    }
    if (blanks !== size && (ones !== 1 || zeros !== size - 1)) return undefined;
  }
  return labels;
}

/** One run's [move × gap, gap², disagreements] for each row of the table, over the listeners that hear its senders. */
export class Sums {
  readonly values: Float64Array;
  #ranking?: { order: Int32Array; listens: Uint8Array };

  constructor(
    private readonly run: Run,
    private readonly listeners: Int32Array,
    private readonly rowOf: Int32Array,
    rowCount: number,
  ) {
    this.values = new Float64Array(3 * rowCount);
  }

  add(round: number): void {
    const { run } = this;
    const revision = revisionOf(run, round);
    const { before } = revision;
    const isDrawn = before === run.rounds[round] ? drawnIn(run) : undefined;
    const isHeardAsHeld = replacementsIn(run, round).length === 0 && revision.heardBy(0) === before;
    if (!isHeardAsHeld || isDrawn || !this.#addByShortCut(revision)) this.#addEdges(revision, isDrawn);
  }

  /** Large populations mostly hold one number or one label each. It is false where no short cut applies. */
  #addByShortCut(revision: Revision): boolean {
    const { run, listeners } = this;
    const { graph } = revision;
    const size = run.dimensions.length;
    if (!hasLabels(run)) {
      if (size !== 1) return false;
      if (!isLargeAndComplete(graph, listeners.length) || !this.#addAllPairs(revision))
        this.#addSingles(revision, false);
      return true;
    }
    if (graph.sources.length < LEAST_EDGES_FOR_LABELS) return false;
    const [before, after] = [labelsIn(revision.before, size), labelsIn(revision.after, size)];
    if (before && after) this.#addSingles({ before, after, graph }, true);
    return before !== undefined && after !== undefined;
  }

  /** A listener whose start `isDrawn` starts from each label with its chance, and the sums are the means over those. */
  #addEdges(
    { before, after, graph: { offsets, sources }, heardBy }: Revision,
    isDrawn?: (agent: number) => boolean,
  ): void {
    const { run, listeners, rowOf, values } = this;
    const size = run.dimensions.length;
    // Giving up one's own label for a third is no move towards the sender, so only what the sender holds more of counts.
    const isGainOnly = hasLabels(run);
    for (let index = 0; index < listeners.length; index++) {
      const listener = listeners[index];
      const heard = heardBy(listener);
      const startsByChance = isDrawn?.(listener);
      for (let edge = offsets[listener], end = offsets[listener + 1]; edge < end; edge++) {
        const sender = sources[edge];
        let along = 0;
        let squared = 0;
        let disagrees = 1;
        for (let dimension = 0; dimension < size; dimension++) {
          const own = before[listener * size + dimension];
          const theirs = heard[sender * size + dimension];
          if (startsByChance) {
            along += (1 - own) * theirs * after[listener * size + dimension];
            squared += (1 - own) * theirs * theirs;
            if (theirs === 1) disagrees -= own;
            continue;
          }
          const gap = theirs - own;
          if (isGainOnly && gap < 0) continue;
          along += gap * (after[listener * size + dimension] - own);
          squared += gap * gap;
        }
        if (!(squared > PULL_TOLERANCE * PULL_TOLERANCE) || Number.isNaN(along)) continue;
        const slot = 3 * rowOf[sender];
        values[slot] += along;
        values[slot + 1] += squared;
        values[slot + 2] += disagrees;
      }
    }
  }

  /** The same with one value for each agent. A row's sums stay in variables until the row changes. */
  #addSingles({ before, after, graph: { offsets, sources } }: Omit<Revision, "heardBy">, areLabels: boolean): void {
    const { listeners, rowOf, values } = this;
    let row = 0;
    let along = values[0];
    let squared = values[1];
    let disagreements = values[2];
    for (let index = 0; index < listeners.length; index++) {
      const listener = listeners[index];
      const own = before[listener];
      const next = after[listener];
      if (Number.isNaN(next - own)) continue;
      for (let edge = offsets[listener], end = offsets[listener + 1]; edge < end; edge++) {
        const sender = sources[edge];
        const theirs = before[sender];
        if (Number.isNaN(theirs)) continue;
        if (rowOf[sender] !== row) {
          values[3 * row] = along;
          values[3 * row + 1] = squared;
          values[3 * row + 2] = disagreements;
          row = rowOf[sender];
          along = values[3 * row];
          squared = values[3 * row + 1];
          disagreements = values[3 * row + 2];
        }
        // A factor and not a branch, which would be mispredicted at every other edge.
        const disagrees = +(Math.abs(theirs - own) > PULL_TOLERANCE);
        const gap = areLabels ? disagrees : disagrees * (theirs - own);
        along += gap * (areLabels ? +(next === theirs) : next - own);
        squared += gap * gap;
        disagreements += disagrees;
      }
    }
    values.set([along, squared, disagreements], 3 * row);
  }

  /** The same for single numbers on a complete graph, from the listeners' moments. It is false if an answer is missing. */
  #addAllPairs({ before, after }: Revision): boolean {
    const { listeners, rowOf, values } = this;
    const centre = sum(before) / before.length;
    let offsets = 0;
    let squares = 0;
    let moves = 0;
    let products = 0;
    for (let index = 0; index < listeners.length; index++) {
      const offset = before[listeners[index]] - centre;
      const move = after[listeners[index]] - before[listeners[index]];
      offsets += offset;
      squares += offset * offset;
      moves += move;
      products += offset * move;
    }
    if (Number.isNaN(products)) return false;
    const { order, listens } = this.#ranked(before);
    // Those from `low` up to `high` agree with the sender, and `agreeing` of them listen.
    for (let at = 0, low = 0, high = 0, agreeing = 0; at < order.length; at++) {
      const own = before[order[at]];
      while (high < order.length && before[order[high]] - own <= PULL_TOLERANCE) agreeing += listens[order[high++]];
      while (own - before[order[low]] > PULL_TOLERANCE) agreeing -= listens[order[low++]];
      if (agreeing === listeners.length) continue;
      const offset = own - centre;
      const slot = 3 * rowOf[order[at]];
      values[slot] += offset * moves - products;
      values[slot + 1] += offset * (listeners.length * offset - 2 * offsets) + squares;
      values[slot + 2] += listeners.length - agreeing;
    }
    return true;
  }

  #ranked(opinions: Float64Array): { order: Int32Array; listens: Uint8Array } {
    if (!this.#ranking) {
      this.#ranking = { order: this.rowOf.map((_, agent) => agent), listens: new Uint8Array(opinions.length) };
      for (const listener of this.listeners) this.#ranking.listens[listener] = 1;
    }
    sortByValue(this.#ranking.order, opinions);
    return this.#ranking;
  }
}
