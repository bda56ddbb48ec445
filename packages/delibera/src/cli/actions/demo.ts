import { rmSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../../package-root.js";
import { runAction } from "./run.js";

const SIMULATED_STUDIES = ["demo-identity-bias", "demo-hidden-anchors"];
const FOLDER = join("studies", "demo");

function nextSteps(): string {
  const command = process.cwd() === PACKAGE_ROOT ? "node bin/delibera.js" : "npx delibera";
  return `To use a real model, name it with --model. On a local Ollama server:

  ${command} run hidden-anchors --model ollama/llama3.2:3b --limit 2 --repeat 1

On a hosted one, with OPENAI_API_KEY in the environment or in .env:

  ${command} run trust-identity-bias --model openai/gpt-5.2 --limit 3 --repeat 1 --budget 2
`;
}

export async function demoAction(): Promise<void> {
  for (const name of SIMULATED_STUDIES) {
    const out = join(FOLDER, name);
    // The folder is the demo's own and costs nothing to refill, while one left by another version could be refused.
    rmSync(out, { recursive: true, force: true });
    await runAction(join(PACKAGE_ROOT, "scenarios", `${name}.yaml`), { out });
    process.stdout.write("\n");
  }
  process.stdout.write(nextSteps());
}
