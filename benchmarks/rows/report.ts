import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchChromium } from "../../test/support/chromium.js";
import { byWall, type Line, type Settings, typical } from "../harness/measure.js";
import { delibera, node, workload } from "../harness/processes.js";

const set = Object.fromEntries(
  ["claude", "gemini", "gpt", "checker"].map((name) => [`models.${name}`, `wordy/m-${name}`]),
);
const STUDIES: Record<string, [scenario: string, options: object]> = {
  TRUST: ["trust-identity-bias", { set }],
  "TRUST tenfold": ["trust-identity-bias", { set, repeat: 50 }],
  "100,000 agents": ["population", { set: { "agents.public.count": 100_000 }, repeat: 1 }],
};

/** The seconds of CPU time on the page's main thread until every figure is drawn. */
async function timeOpening(file: string): Promise<number> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
    await page.waitForFunction(
      () => document.querySelector(".on-findings .canvas") && !document.querySelector(".canvas:empty"),
    );
    const { metrics } = await session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN;
  } finally {
    await browser.close();
  }
}

/** The size of the report and of the bundle, and the time to write the report and to open it in Chromium. */
export async function* report({ tries, scratch }: Settings): AsyncIterable<Line> {
  const out = join(scratch, "wordy");
  const [page, bundle] = ["report.html", "study.delibera"].map((name) => join(out, name));
  for (const [name, [scenario, options]] of Object.entries(STUDIES)) {
    const whole = await node(workload("wordy-study"), scenario, JSON.stringify({ ...options, out }));
    const writing = await typical(tries, () => delibera("report", out), byWall);
    await delibera("export", out, "--out", bundle);
    yield { work: `${name}: run`, unit: "s", ours: whole.wall / 1000 };
    yield { work: `${name}: report`, unit: "s", ours: writing.wall / 1000 };
    yield { work: `${name}: opening it, CPU`, unit: "s", ours: await typical(tries, () => timeOpening(page), Number) };
    yield { work: `${name}: report's size`, unit: "MB", ours: statSync(page).size / 1e6 };
    yield { work: `${name}: bundle's size`, unit: "MB", ours: statSync(bundle).size / 1e6 };
    rmSync(out, { recursive: true });
  }
}
