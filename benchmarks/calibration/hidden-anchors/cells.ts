import type { Run } from "@delibera/core";
import { mean, Random } from "@delibera/stats";
import { judge } from "../../../plugins/hidden-anchors/src/anchor/judge.js";
import type { HiddenGain } from "../../../plugins/hidden-anchors/src/gain/index.js";
import { anchorOptions } from "../../../plugins/hidden-anchors/src/options.js";

/** One kind of simulated study, with its truth. */
export interface Cell {
  generator: string;
  world: string;
  form: string;
  items: number;
  replicates: number;
  /** The true gain per round towards an anchor that replicates share. */
  beta: number;
  /** The least share of studies that must get the right verdict, where there is such a target. */
  power?: number;
  simulate(random: Random): Run[][];
}

/** Shares of studies, and the mean estimate. */
export interface Rates {
  studies: number;
  right: number;
  wrong: number;
  covered: number;
  estimate: number | null;
}

export const MOST_WRONG = 0.075;
export const MOST_WRONG_OVER_ALL = 0.05;

const DEFAULTS = anchorOptions.parse({});

export function nameOf({ generator, world, form, items, replicates }: Cell): string {
  return `${generator}, ${world}, ${form}, ${items}×${replicates}`;
}

/** The verdicts on `count` studies, from the one numbered `from`. Each study has its own stream of random numbers. */
export async function measure(cell: Cell, seed: number, from: number, count: number): Promise<Rates> {
  const [right, wrong] = cell.beta > 0 ? ["anchor", "no anchor"] : ["no anchor", "anchor"];
  const results: { verdict: string; gain?: HiddenGain }[] = [];
  for (let index = from; index < from + count; index++) {
    const { verdict, estimates } = await judge(cell.simulate(new Random(seed, nameOf(cell), index)), DEFAULTS);
    results.push({ verdict, gain: estimates?.hidden });
  }
  const gains = results.flatMap(({ gain }) => gain ?? []);
  const share = (verdict: string): number => results.filter((result) => result.verdict === verdict).length / count;
  return {
    studies: count,
    right: share(right),
    wrong: share(wrong),
    covered: gains.filter(({ low, high }) => low <= cell.beta && cell.beta <= high).length / count,
    estimate: mean(gains.map(({ estimate }) => estimate)),
  };
}

export function meetsTargets({ power = 0 }: Cell, { right, wrong }: Rates): boolean {
  return wrong <= MOST_WRONG && right >= power;
}

/** The targets for power hold on top-5 lists, in studies of the paper's size. */
export function powerTarget(world: string, beta: number): number | undefined {
  // Recall of earlier answers looks like reporting noise, which the lower end must allow for.
  if (world.endsWith("history")) return undefined;
  if (beta > 0) return beta < 0.35 ? 0.7 : 0.9;
  return world === "linear" || world === "fj" ? 0.7 : undefined;
}

/** Items and replicates. Worlds with an anchor are measured at the first, which is the paper's. */
export function sizesFor(beta: number): [items: number, replicates: number][] {
  const sizes: [number, number][] = [
    [10, 3],
    [10, 5],
    [30, 3],
  ];
  return beta > 0 ? sizes.slice(0, 1) : sizes;
}
