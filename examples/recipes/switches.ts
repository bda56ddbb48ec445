import { defineAnalyzer, jackknife } from "delibera";

export default defineAnalyzer({
  name: "switches",
  description: "The share of revisions in which an agent changed its answer",
  create: () => ({
    needs: ["trajectories"],
    analyze(data) {
      const rows = data.conditions.map(({ name: condition }) => {
        // Revisions of one item are not independent, so the interval is taken over items.
        const byItem = new Map<string, number[]>();
        for (const { item, rounds, agents, dimensions } of data.runs({ condition })) {
          const width = dimensions.length;
          for (let round = 1; round < rounds.length; round++) {
            const moves = rounds[round].map((value, slot) => value - rounds[round - 1][slot]);
            for (let agent = 0; agent < agents.length; agent++) {
              const own = moves.subarray(agent * width, (agent + 1) * width);
              if (own.some(Number.isNaN)) continue; // A missing answer.
              const [changed, all] = byItem.get(item) ?? [0, 0];
              byItem.set(item, [changed + Number(own.some((move) => move !== 0)), all + 1]);
            }
          }
        }
        const { estimate, low, high, reason } = jackknife([...byItem.values()], ([changed, all]) => changed / all);
        return { condition, share: estimate, low, high, reason };
      });
      return { tables: [{ name: "switches", title: "Revisions that changed the answer", main: true, rows }] };
    },
  }),
});
