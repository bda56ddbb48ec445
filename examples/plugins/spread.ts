import { defineAnalyzer, defineJob, type Row, type Run, squaredDistance } from "delibera";

type Answers = Pick<Run, "condition" | "item" | "replicate"> & { last: Float64Array; size: number };

const measure = defineJob(import.meta.url, "measure", ({ last, size, ...key }: Answers, within: number): Row => {
  // In a plugin file each use of an import is a look-up, which would take most of this loop's time.
  const squared = squaredDistance;
  let pairs = 0;
  let apart = 0;
  for (let one = 0; one < last.length / size; one++) {
    for (let other = 0; other < one; other++) {
      const distance = Math.sqrt(squared(last, size, one, other));
      // NaN is a missing answer.
      if (distance >= 0) pairs++;
      if (distance > within) apart++;
    }
  }
  return { ...key, apart: pairs > 0 ? apart / pairs : null, reason: pairs > 0 ? null : "fewer than two answered" };
});

// Inputs are copied, so each holds only what the job reads.
function* answersOf(runs: Iterable<Run>): Generator<Answers> {
  for (const { condition, item, replicate, rounds, dimensions } of runs)
    yield { condition, item, replicate, last: rounds.at(-1) ?? new Float64Array(0), size: dimensions.length };
}

export default defineAnalyzer({
  name: "spread",
  description: "The share of pairs of agents that end more than 0.1 apart",
  create: () => ({
    needs: ["trajectories"],
    async analyze(data, pool) {
      const rows: Row[] = [];
      for await (const row of pool.map(measure, answersOf(data.runs()), { shared: 0.1 })) rows.push(row);
      return { tables: [{ name: "spread", title: "Pairs that end apart", main: true, rows }] };
    },
  }),
});
