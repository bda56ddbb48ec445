import { defineAnalyzer, jackknife, z } from "delibera";

export default defineAnalyzer({
  name: "holdouts",
  description: "The share of agents that end where they began, with a 95% interval clustered by item",
  options: z.strictObject({ tolerance: z.number().min(0).default(1e-9).describe("A move this small is none") }),
  create: ({ tolerance }) => ({
    needs: ["trajectories"],
    analyze(data) {
      const rows = data.conditions.map(({ name: condition }) => {
        const byItem = new Map<string, [held: number, agents: number]>();
        for (const { item, rounds, agents, dimensions } of data.runs({ condition })) {
          if (rounds.length < 2 || dimensions.length === 0) continue;
          const moves = rounds[rounds.length - 1].map((value, slot) => Math.abs(value - rounds[0][slot]));
          for (let agent = 0; agent < agents.length; agent++) {
            const move = Math.max(...moves.subarray(agent * dimensions.length, (agent + 1) * dimensions.length));
            const [held, counted] = byItem.get(item) ?? [0, 0];
            // NaN is a missing answer, which is neither a move nor a refusal to move.
            if (!Number.isNaN(move)) byItem.set(item, [held + Number(move <= tolerance), counted + 1]);
          }
        }
        const { estimate, low, high, items, reason } = jackknife([...byItem.values()], ([held, all]) => held / all);
        return { condition, share: estimate, low, high, items, reason };
      });
      return { tables: [{ name: "holdouts", title: "Agents that end where they began", main: true, rows }] };
    },
  }),
});
