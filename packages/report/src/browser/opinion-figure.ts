import type { Figure, Row } from "@delibera/core";
import type { RunRecord } from "../page/payload.js";
import { formatCount } from "../tables/format.js";

const MOST_DIMENSIONS = 6;

/** The right answer, then those that anyone gave most weight, in the task's own order. */
function dimensionsToDraw(records: RunRecord[]): string[] {
  const weights = new Map<string, number>();
  for (const { dimensions, gold, rounds } of records) {
    const values = rounds.flatMap(({ opinions }) => opinions);
    for (const [index, value] of values.entries()) {
      const dimension = index % dimensions.length;
      const weight = dimension === gold ? Number.POSITIVE_INFINITY : Math.abs(value ?? 0);
      weights.set(dimensions[dimension], (weights.get(dimensions[dimension]) ?? 0) + weight);
    }
  }
  const heaviest = [...weights].sort(([, first], [, second]) => second - first).slice(0, MOST_DIMENSIONS);
  return [...weights.keys()].filter((name) => heaviest.some(([other]) => other === name));
}

/** Each agent's opinion by round. A second deliberation is drawn dashed, on the same axes. */
export function opinionFigure(arms: { name: string; record: RunRecord }[]): Figure | undefined {
  const drawn = dimensionsToDraw(arms.map(({ record }) => record));
  if (drawn.length === 0) return undefined;
  const marks = arms.flatMap(
    ({ name, record: { dimensions, gold, agents, agentCount, rounds } }, arm): Figure["marks"] => {
      const cells = dimensions.flatMap((name, index) => {
        const dimension = index === gold ? `✓ ${name}` : name;
        return drawn.includes(name)
          ? rounds.map((values) => ({ index, values, at: { dimension, round: values.round } }))
          : [];
      });
      const data = cells.flatMap(({ index, values, at }): Row[] =>
        agents.map((agent, position) => ({
          agent,
          ...at,
          value: values.opinions[position * dimensions.length + index],
        })),
      );
      const range = cells.flatMap(({ index, values: { low, high }, at }): Row[] =>
        low && high && arm === 0 ? [{ ...at, low: low[index], high: high[index] }] : [],
      );
      const trace = { data, x: "round", y: "value", color: "agent", dashed: arm > 0 };
      return [
        {
          type: "band",
          data: range,
          x: "round",
          low: "low",
          high: "high",
          label: `range of all ${formatCount(agentCount)} agents`,
        },
        { type: "line", ...trace, label: arms.length > 1 ? name : undefined },
        ...(rounds.length <= 12 ? [{ type: "dot" as const, ...trace }] : []),
      ];
    },
  );
  const count = arms[0].record.dimensions.length;
  const caption =
    count > drawn.length ? `The ${drawn.length} of ${count} dimensions with most weight; ✓ is the right answer.` : "";
  return { name: "opinions", title: "Opinions by round", caption, marks, facet: "dimension", yLabel: "" };
}
