import { defineSchedule, z } from "delibera";

export default defineSchedule({
  name: "leaders-first",
  description: "The leaders speak first, and the rest answer having heard them",
  options: z.strictObject({ leaders: z.string().optional().describe("A group or an agent. The default is the first") }),
  create({ leaders }, { agents, select }) {
    const first = select(leaders ?? agents[0]);
    const rest = [...agents.keys()].filter((agent) => !first.includes(agent));
    return { speaksInTurn: true, plan: () => ({ phases: [first, rest] }) };
  },
});
