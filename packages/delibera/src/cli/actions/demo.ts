import { rmSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT, SCENARIO_FOLDER } from "../../package-root.js";
import { report } from "../../publishing/report.js";
import { printNotice, printResults } from "../print-results.js";
import { runAction } from "./run.js";

const SIMULATED_STUDIES = ["demo-identity-bias", "demo-hidden-anchors"];
const RECORDINGS = ["trust", "ring"];
const FOLDER = join("studies", "demo");

function announce(text: string): void {
  process.stdout.write(`\n━━ ${text}\n\n`);
}

function nextSteps(): string {
  const command = process.cwd() === PACKAGE_ROOT ? "node bin/delibera.js" : "npx delibera";
  return `Open the reports in ${FOLDER} for the figures and every transcript.

To use a real model, name it with --model. On a local Ollama server:

  ${command} run hidden-anchors --model ollama/llama3.2:3b --limit 3

On a hosted one, with OPENAI_API_KEY in the environment or in .env:

  ${command} run trust-identity-bias --model openai/gpt-5.2 --limit 3 --repeat 1 --budget 2
`;
}

export async function demoAction(): Promise<void> {
  for (const name of SIMULATED_STUDIES) {
    announce("Running simulated agents, with planted effects");
    const out = join(FOLDER, name);
    // The folder is the demo's own and costs nothing to refill, while one left by another version could be refused.
    rmSync(out, { recursive: true, force: true });
    await runAction(join(SCENARIO_FOLDER, `${name}.yaml`), { out });
  }
  for (const name of RECORDINGS) {
    announce("Analysing a recorded study of real but tiny models, which are not the papers' models");
    const bundle = join(PACKAGE_ROOT, "examples", "smollm2", `${name}.delibera`);
    const reported = await report(bundle, { out: join(FOLDER, `smollm2-${name}.html`) });
    printResults(reported);
    printNotice(`Report: ${reported.report}`);
  }
  announce("Next");
  process.stdout.write(nextSteps());
}
