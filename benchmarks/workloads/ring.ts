// The ring protocol through the library: every call is stored, counted and audited. Usage: ring.js JOB.json
import { readFileSync } from "node:fs";
import { run } from "delibera";
import { type RingJob, ringScenario } from "../harness/ring-job.js";

const job: RingJob = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { calls } = await run(
  { ...ringScenario(job), items: job.cases.map((text) => ({ text })) },
  { out: job.folder, baseUrl: job.url, concurrency: job.inFlight, env: {}, report: false },
);
if (calls.failed > 0) throw new Error(`${calls.failed} calls failed.`);
