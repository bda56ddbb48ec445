import { addToCount, type Row, type RunName } from "@delibera/core";
import { fitModel, type Moments, openLoop } from "../dynamics/index.js";
import type { Opinions } from "../items.js";
import { explained } from "../rows.js";

export type Baselines = Record<"degroot" | "friedkin-johnsen", Float64Array[]>;

export function baselinesOf(run: Opinions, moments: Moments): Baselines {
  return {
    degroot: openLoop(run, fitModel(moments, "degroot")),
    "friedkin-johnsen": openLoop(run, fitModel(moments, "friedkin-johnsen")),
  };
}

/** Sums of squared errors in one round. */
type Errors = Record<"values" | "degroot" | "friedkinJohnsen" | "still", number>;

/** Those of each round after round 0. */
export function errorsOf({ rounds }: Opinions, baselines: Baselines): Errors[] {
  const [first] = rounds;
  return rounds.slice(1).map((observed, step) => {
    const sums = { values: 0, degroot: 0, friedkinJohnsen: 0, still: 0 };
    const [byDegroot, byFriedkin] = [baselines.degroot[step + 1], baselines["friedkin-johnsen"][step + 1]];
    for (let cell = 0; cell < observed.length; cell++) {
      const moved = observed[cell] - first[cell];
      if (Number.isNaN(moved)) continue;
      sums.values++;
      sums.still += moved ** 2;
      sums.degroot += (observed[cell] - byDegroot[cell]) ** 2;
      sums.friedkinJohnsen += (observed[cell] - byFriedkin[cell]) ** 2;
    }
    return sums;
  });
}

/** The error of the open-loop baselines round by round, over one condition's runs. */
export class BaselineErrors {
  readonly #rounds: (Errors & { runs: number })[] = [];

  add(run: RunName, errors: Errors[]): void {
    for (const [step, { values, degroot, friedkinJohnsen, still }] of errors.entries()) {
      this.#rounds[step] ??= { runs: 0, values: 0, degroot: 0, friedkinJohnsen: 0, still: 0 };
      const sums = this.#rounds[step];
      addToCount(sums, "runs", run);
      sums.values += values;
      sums.degroot += degroot;
      sums.friedkinJohnsen += friedkinJohnsen;
      sums.still += still;
    }
  }

  rows(condition: string): Row[] {
    return this.#rounds.map(({ values, degroot, friedkinJohnsen, still, ...counts }, index) =>
      explained(
        {
          condition,
          round: index + 1,
          ...counts,
          degroot: Math.sqrt(degroot / values),
          friedkinJohnsen: Math.sqrt(friedkinJohnsen / values),
          standingStill: Math.sqrt(still / values),
        },
        () => "nobody answered in both this round and round 0",
      ),
    );
  }
}
