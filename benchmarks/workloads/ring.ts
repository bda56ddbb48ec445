// The ring protocol through the library: every call is stored, counted and audited. Usage: ring.js JOB.json
import { readFileSync } from "node:fs";
import { run } from "delibera";
import type { RingJob } from "../harness/ring.js";

const job: RingJob = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { calls } = await run(
  {
    items: job.cases.map((text) => ({ text })),
    rounds: job.rounds,
    task: { "top-k": { k: 5, labels: job.labels } },
    agents: { panel: { count: job.agents, model: "openai-compatible/mock", temperature: 0.7, prompt: job.role } },
    topology: "ring",
    analyze: [],
  },
  { out: job.folder, baseUrl: job.url, concurrency: job.inFlight, env: {}, report: false },
);
if (calls.failed > 0) throw new Error(`${calls.failed} calls failed.`);
