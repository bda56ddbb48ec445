import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Random } from "@delibera/stats";
import { type Traffic, withChatServer } from "./chat-server.js";
import { type Cost, delibera, node, PEERS, python, ROOT, workload } from "./processes.js";
import { type RingJob, ringScenario } from "./ring-job.js";

export type Client = (jobFile: string) => Promise<Cost>;

export function ourClient(): Client {
  const script = workload("ring");
  return (job) => node(script, job);
}

/** The same through `delibera run`, with its report. */
export const commandLineClient: Client = (jobFile) => {
  const job: RingJob = JSON.parse(readFileSync(jobFile, "utf8"));
  const [scenario, items, out] = ["ring.yaml", "cases.jsonl", "study"].map((name) => join(job.folder, name));
  writeFileSync(items, job.cases.map((text) => JSON.stringify({ text })).join("\n"));
  writeFileSync(scenario, JSON.stringify({ ...ringScenario(job), items }));
  return delibera("run", scenario, "--out", out, "--base-url", job.url, "-j", job.inFlight);
};

export const peerClient =
  (file: string): Client =>
  (job) =>
    (file.endsWith(".py") ? python : node)(join(PEERS, file), job);

const linesOf = (file: string): string[] =>
  readFileSync(join(ROOT, "scenarios", file), "utf8")
    .trim()
    .split(/\r?\n/);
const DESIGN = {
  labels: linesOf("items/diagnoses.txt"),
  role: linesOf("prompts/diagnose.md")[0],
  agents: 3,
  rounds: 5,
};
const CASES: string[] = linesOf("items/symptoms.jsonl").map((line) => JSON.parse(line).text);

const objectOf = (properties: object): object => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const ENTRY = objectOf({
  label: { type: "string", enum: DESIGN.labels },
  percent: { type: "integer", minimum: 1, maximum: 100 },
});

/** The peers are handed the schema and the wording that Delibera makes for itself. */
const FOR_PEERS = {
  schema: objectOf({ ranking: { type: "array", items: ENTRY, minItems: 5, maxItems: 5 } }),
  system: [
    DESIGN.role,
    `Labels: ${DESIGN.labels.join("; ")}.`,
    'Reply with one JSON object that has these fields:\n- "ranking": the 5 most likely labels, all different, most likely first. Each entry has "label" and "percent", its probability from 1 to 100.',
  ].join("\n\n"),
  revision: [
    "\n\n## Your earlier answer\nFrom panel, model: mock:\nOWN",
    "## Answers from the panel\nFrom panel, model: mock:\nHEARD",
    "Reconsider the matter. Keep your answer or change it, and give it in full.",
  ].join("\n\n"),
};

export interface RingSize {
  runs: number;
  inFlight: number;
  drawDelay?: (random: Random) => number;
}

/** Runs the hidden-anchor protocol through one client, and refuses a result that came from different work. */
export async function timeRing(client: Client, size: RingSize, scratch: string): Promise<Cost & Traffic> {
  const { runs, inFlight, drawDelay } = size;
  const folder = mkdtempSync(join(scratch, "ring-"));
  const cases = Array.from({ length: runs }, (_, run) => `Case ${run + 1}. ${CASES[run % CASES.length]}`);
  const result = await withChatServer(DESIGN.labels, drawDelay, (url) => {
    const job: RingJob = { ...DESIGN, url, cases, inFlight, folder };
    writeFileSync(join(scratch, "job.json"), JSON.stringify({ ...job, ...FOR_PEERS }));
    return client(join(scratch, "job.json"));
  });
  rmSync(folder, { recursive: true });
  const expected = runs * DESIGN.agents * (DESIGN.rounds + 1);
  if (result.calls !== expected) throw new Error(`The client made ${result.calls} calls instead of ${expected}.`);
  if (result.mostInFlight > inFlight) throw new Error(`The client had ${result.mostInFlight} calls in flight.`);
  return result;
}
