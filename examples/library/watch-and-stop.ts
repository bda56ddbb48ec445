import { analyze, defineTopology, emptyGraph, run, type Scenario, StoppedError, StudyEvents } from "delibera";

const pairs = defineTopology({
  name: "pairs",
  create: () => ({
    varies: "round",
    graph({ agents, random }) {
      const graph = emptyGraph(agents);
      const [first, second] = random.shuffled(agents);
      graph.addEdge(first, second);
      graph.addEdge(second, first);
      return graph;
    },
  }),
});

const scenario: Scenario = {
  items: [
    { id: "water", text: "What percentage of the Earth's surface is water?" },
    { id: "oxygen", text: "What percentage of dry air is oxygen?" },
  ],
  replicates: 20,
  rounds: 2,
  task: { number: { min: 0, max: 100 } },
  agents: { panel: { count: 4, model: "simulated" } },
  factors: { topology: ["pairs", "complete"] },
};
const options = { out: "studies/library-example", plugins: [pairs], concurrency: 1 };

// Stop after ten deliberations.
const events = new StudyEvents();
const controller = new AbortController();
let finished = 0;
events.on("deliberation.completed", () => {
  if (++finished === 10) controller.abort();
});
try {
  await run(scenario, { ...options, events, signal: controller.signal });
} catch (error) {
  if (!(error instanceof StoppedError)) throw error;
  console.log(`Stopped after ${finished} deliberations.`);
}

// The same folder resumes, and no stored call is made again.
const { folder, calls } = await run(scenario, options);
console.log(`Resumed: ${calls.made} calls made, ${calls.reused} reused.`);

const { tables } = await analyze(folder, { analyzers: ["ibc"] });
console.table(tables.ibc, ["condition", "ibc", "low", "high"]);
