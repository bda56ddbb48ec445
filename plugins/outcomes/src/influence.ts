import { attendanceOf, type Revision, type Row, type Run, replacementsIn, revisionOf } from "@delibera/core";
import {
  isLargeAndComplete,
  jackknife,
  PULL_TOLERANCE,
  remembered,
  sortByValue,
  sum,
  type Unit,
} from "@delibera/stats";
import { drawnIn } from "./means.js";
import { areSame, hasLabels } from "./measure-round.js";
import type { Place } from "./sample.js";

/** Beyond this many agents, influence is given by group. */
const MOST_AGENTS = 100;

/** One run's [move × gap, gap², disagreements] for each row of the table, over the listeners that hear its senders. */
class Sums {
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
    const hasShortCut =
      isLargeAndComplete(revision.graph, this.listeners.length) &&
      run.dimensions.length === 1 &&
      !hasLabels(run) &&
      replacementsIn(run, round).length === 0 &&
      revision.heardBy(0) === revision.before;
    const isDrawn = revision.before === run.rounds[round] ? drawnIn(run) : undefined;
    if (!hasShortCut || !this.#addAllPairs(revision)) this.#addEdges(revision, isDrawn);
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

  /** The same for single numbers on a complete graph, from the listeners' moments. It is false if an answer is missing. */
  #addAllPairs({ before, after }: Revision): boolean {
    const { listeners, rowOf, values } = this;
    const centre = sum(before) / before.length;
    let [offsets, squares, moves, products] = [0, 0, 0, 0];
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

/** The round from which every step up to `end` is the same, since nobody moves and all hear the same. */
function settledFrom(run: Run, end: number): number {
  if (run.on !== undefined || run.interventions || attendanceOf(run)) return end;
  const { rounds, graphs } = run;
  let round = end;
  while (round > 0 && graphs[round - 1] === graphs[end - 1] && areSame(rounds[round - 1], rounds[end])) round--;
  return round;
}

/** The runs in which somebody who disagreed heard a sender, and the three sums of each. */
interface Sender {
  places: Place[];
  sums: number[];
}

/** How far listeners move towards each sender, as a share of the gap between them. */
export class Influence {
  readonly #senders = new Map<string, Sender>();
  /** A study's runs share one list of labels. */
  #last?: { labels: readonly string[]; senders: Sender[]; rowOf: Int32Array };

  /** Takes the step from every `stride`-th round to the next. */
  add(run: Run, place: Place, listeners: Int32Array, stride: number): void {
    const labels =
      run.agents.length <= MOST_AGENTS ? run.agents : (run.agentAttributes.group ?? run.agents.map(() => "all"));
    if (this.#last?.labels !== labels) this.#last = { labels, ...this.#rowsOf(labels) };
    const { senders, rowOf } = this.#last;
    const sums = new Sums(run, listeners, rowOf, senders.length);
    const { values } = sums;
    const end = Math.min(run.graphs.length, run.rounds.length - 1);
    const settled = Math.min(end, stride * Math.ceil(settledFrom(run, end) / stride));
    if (settled < end) sums.add(settled);
    for (let slot = 0; slot < values.length; slot++) values[slot] *= Math.ceil((end - settled) / stride);
    for (let round = 0; round < settled; round += stride) sums.add(round);
    for (let row = 0; row < senders.length; row++) {
      if (values[3 * row + 2] === 0) continue;
      senders[row].places.push(place);
      senders[row].sums.push(values[3 * row], values[3 * row + 1], values[3 * row + 2]);
    }
  }

  #rowsOf(labels: readonly string[]): { senders: Sender[]; rowOf: Int32Array } {
    const names = [...new Set(labels)];
    const rows = new Map(names.map((name, row) => [name, row]));
    return {
      senders: names.map((name) => remembered(this.#senders, name, () => ({ places: [], sums: [] }))),
      rowOf: new Int32Array(labels.length).map((_, agent) => rows.get(labels[agent]) as number),
    };
  }

  rows(unit: Unit): Row[] {
    return [...this.#senders].map(([agent, { places, sums }]) => {
      const byUnit: number[][] = [];
      for (let at = 0; at < places.length; at++) {
        byUnit[places[at][unit]] ??= [0, 0, 0];
        for (let column = 0; column < 3; column++) byUnit[places[at][unit]][column] += sums[3 * at + column];
      }
      const clusters = Object.values(byUnit);
      const { estimate, low, high, reason } = jackknife(clusters, (totals) => totals[0] / totals[1], unit);
      return {
        agent,
        influence: estimate,
        low,
        high,
        disagreements: sum(clusters.map((cluster) => cluster[2])),
        reason: places.length === 0 ? "nobody that disagreed with it heard it" : reason,
      };
    });
  }
}
