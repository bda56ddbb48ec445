import { rmSync } from "node:fs";
import { join, relative } from "node:path";
import { type Results, StudyEvents } from "@delibera/core";
import { hanging, renderAnswer } from "@delibera/report";
import { run } from "../../api/run.js";
import { PACKAGE_ROOT, SCENARIO_FOLDER } from "../../package-root.js";
import { report } from "../../publishing/report.js";
import { printFailures, terminalWidth } from "../print-results.js";
import { showProgress } from "../progress.js";

const RECORDED = "Recorded from Granite-4.0-350M, a real but small model";
const RECORDINGS = {
  "names-granite": "It scores political statements, sees two scripted peers' scores, and revises.",
  "anchor-granite":
    "A panel of its copies ranks diagnoses, then revises with the labels shuffled. This is not medical advice.",
};
const SIMULATED_STUDIES = {
  "demo-identity-bias":
    "Planted: Birch heeds its peers' names, Cedar the fact-checker's, and Aster none. Mixed has one of each.",
  "demo-hidden-anchors": "Planted: Dahlia has a hidden anchor, Elm has none, and Fern answers afresh.",
};
const FOLDER = join("studies", "demo");
const PIPED_WIDTH = 80;

function nextSteps(): string {
  const command = process.cwd() === PACKAGE_ROOT ? "node bin/delibera.js" : "npx delibera";
  return `
━━ Next: open a report, or run a model on Ollama, or one with OPENAI_API_KEY
  ${command} run hidden-anchors --model ollama/llama3.2:3b --limit 3
  ${command} run trust-probe --model openai/gpt-5.2 --limit 3 --budget 2
`;
}

async function runSimulated(name: string): ReturnType<typeof run> {
  const out = join(FOLDER, name);
  // The folder is the demo's own and costs nothing to refill, while one left by another version could be refused.
  rmSync(out, { recursive: true, force: true });
  const events = new StudyEvents();
  const endProgress = process.stderr.isTTY ? showProgress(events) : () => {};
  events.removeAllListeners("notice");
  return run(join(SCENARIO_FOLDER, `${name}.yaml`), { out, events }).finally(endProgress);
}

export async function demoAction(): Promise<void> {
  const width = terminalWidth() ?? PIPED_WIDTH;
  const say = (text: string): void => void process.stdout.write(`${text}\n`);
  let explained = "";
  const tell = (setting: string, { results, report: page = "" }: { results: Results; report?: string }): void => {
    const answer = renderAnswer(results, width, explained);
    explained += answer;
    say(`\n${hanging("── ", setting, width)}\n${answer}`);
    say(`Report: ${relative(".", page)}`);
    printFailures(results.findings);
  };

  say(`━━ ${RECORDED} (docs/real-study.md)`);
  for (const [name, setting] of Object.entries(RECORDINGS)) {
    const bundle = join(PACKAGE_ROOT, "examples", "three-makers", `${name}.delibera`);
    const description = `${RECORDED}, on model-written items. ${setting}`;
    tell(setting, await report(bundle, { description, out: join(FOLDER, `${name}.html`) }));
  }
  say("\n━━ SIMULATED DATA with planted effects, which say nothing about real models");
  for (const [name, setting] of Object.entries(SIMULATED_STUDIES)) tell(setting, await runSimulated(name));
  process.stdout.write(nextSteps());
}
