// Rule-driven agents through the whole engine. Prints edges per second of CPU time.
// Usage: population.js RULE AGENTS DEGREE ROUNDS FOLDER
import { run, StudyEvents } from "delibera";
import { cpuSeconds } from "./cpu-seconds.js";

/** The graph is built in round 1, and the next few rounds warm the compiler. */
const WARM_ROUNDS = 5;

const [rule, agents, degree, rounds, out] = process.argv.slice(2);
const events = new StudyEvents();
const endOf: number[] = [];
events.on("round.completed", () => endOf.push(cpuSeconds()));
await run(
  {
    items: [{ text: "Where do you stand?" }],
    rounds: WARM_ROUNDS + Number(rounds),
    task: { number: { min: 0, max: 1 } },
    agents: { public: { count: Number(agents), rule } },
    topology: { "erdos-renyi": { degree: Number(degree) } },
    analyze: [],
  },
  { out, events, report: false },
);
console.log((Number(agents) * Number(degree) * Number(rounds)) / (endOf[endOf.length - 1] - endOf[WARM_ROUNDS]));
