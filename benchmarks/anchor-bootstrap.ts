// The anchor bootstrap at B = 1000, with 95% intervals of α, every β and every anchor.
// npx tsx benchmarks/anchor-bootstrap.ts [RUNS AGENTS STEPS CLASSES]
import { bootstrapAnchorFit, median, momentsOf, Random, resamplingPlan, stepsOf } from "@delibera/stats";
import { PAPER_DESIGN, syntheticRuns } from "./calibration/hidden-anchors/synthetic.js";

const [runs = 90, agents = 3, steps = 5, classes = 42] = process.argv.slice(2).map(Number);
const data = syntheticRuns({ ...PAPER_DESIGN, truth: "anchor", replicates: 1, agents, steps, classes }, runs, 0);

const seconds = Array.from({ length: 9 }, (_, pass) => {
  const start = process.cpuUsage();
  const plan = resamplingPlan(steps, 1000, new Random(pass));
  for (const run of data) {
    const changes = stepsOf(run);
    bootstrapAnchorFit(changes, momentsOf(changes), plan);
  }
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
});
console.log(JSON.stringify({ cpuSeconds: median(seconds) }));
