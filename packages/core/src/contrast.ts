import { z } from "zod";
import type { Condition } from "./contracts/analysis.js";

/** Contrasts by name. Each is the first level less the second; whole condition names serve too. */
export const contrastOptions = z.record(z.string(), z.tuple([z.coerce.string(), z.coerce.string()]));

export interface ConditionPair {
  /** The other factors' levels, or `all` when there are none. */
  group: string;
  first: Condition;
  second: Condition;
  /** The two resolve to the same experiment, so they must not be compared. */
  identical: boolean;
}

/** Every pair of conditions that differ only in having the two given levels. It is empty when a level is missing. */
export function pairConditions(
  conditions: readonly Condition[],
  [from, to]: readonly [string, string],
): ConditionPair[] {
  return conditions.flatMap((first) =>
    conditions.flatMap((second) => {
      const factors = Object.keys(first.levels);
      const differing = factors.filter((factor) => first.levels[factor] !== second.levels[factor]);
      const byLevel =
        differing.length === 1 && first.levels[differing[0]] === from && second.levels[differing[0]] === to;
      if (!byLevel && !(first.name === from && second.name === to)) return [];
      const group =
        factors
          .filter((factor) => !differing.includes(factor))
          .map((factor) => first.levels[factor])
          .join("/") || "all";
      return { group, first, second, identical: (first.sameAs ?? first.name) === (second.sameAs ?? second.name) };
    }),
  );
}
