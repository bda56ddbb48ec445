import {
  type Condition,
  type ConditionPair,
  type Contrasts,
  levelsOf,
  originalOf,
  pairConditions,
} from "@delibera/core";

export type NamedPair = ConditionPair & { contrast: string };

/** Each level of each factor against that factor's first. */
function defaultPairs(conditions: readonly Condition[]): NamedPair[] {
  const byLevels = new Map(conditions.map((condition) => [JSON.stringify(levelsOf(condition)), condition]));
  const baselines = conditions.length > 0 ? levelsOf(conditions[0]) : [];
  return baselines.flatMap((baseline, factor) =>
    conditions.flatMap((first) => {
      const levels = levelsOf(first);
      const second = factor < levels.length && byLevels.get(JSON.stringify(levels.with(factor, baseline)));
      if (!second || second === first) return [];
      const group = levels.toSpliced(factor, 1).join("/") || "all";
      const identical = originalOf(first) === originalOf(second);
      return { contrast: `${levels[factor]} - ${baseline}`, group, first, second, identical };
    }),
  );
}

export function pairsOf(conditions: readonly Condition[], contrasts?: Contrasts): NamedPair[] {
  if (!contrasts) return defaultPairs(conditions);
  return Object.entries(contrasts).flatMap(([contrast, levels]) =>
    pairConditions(conditions, levels).map((pair) => ({ ...pair, contrast })),
  );
}
