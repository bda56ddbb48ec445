import { attendanceOf, type Row, type Run } from "@delibera/core";
import { jackknife, remembered, sum, type Unit } from "@delibera/stats";
import { Sums } from "./influence-sums.js";
import { areSame } from "./measure-round.js";
import type { Place } from "./sample.js";

/** Beyond this many agents, influence is given by group. */
const MOST_AGENTS = 100;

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
