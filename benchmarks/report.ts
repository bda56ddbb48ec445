// The report's and the bundle's size, the processor time to write the report, and the time to open it in Chromium.
// npm run build && npx tsx benchmarks/report.ts [trust] [tenfold] [population]
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { defineProvider, exportStudy, median, Random, type RunOptions, run } from "delibera";
import { withAnalysis } from "../packages/delibera/src/api/analyze.js";
import { SCENARIO_FOLDER } from "../packages/delibera/src/package-root.js";
import { buildPage } from "../packages/delibera/src/publishing/page.js";
import { writeWhole } from "../packages/delibera/src/publishing/write-file.js";
import { launchChromium } from "../test/support/chromium.js";

const OPENINGS = 3;
const WORDS = ["statements.csv", "symptoms.jsonl"].flatMap(
  (name) => readFileSync(join(SCENARIO_FOLDER, "items", name), "utf8").match(/\p{L}+/gu) ?? [],
);

type Field = { type: string; enum?: unknown[]; maxLength?: number };

/** The simulated provider's one sentence would compress to nothing. These replies fill their limit with random words. */
const wordy = defineProvider({
  name: "wordy",
  description: "Random answers with long explanations",
  create: () => ({
    async complete({ model, seed, messages, schema }) {
      const random = new Random(seed, model, JSON.stringify(messages));
      const anyOf = <T>(values: T[]): T => values[Math.floor(random.uniform() * values.length)];
      const prose = (length = 1200): string => Array.from({ length: length / 10 }, () => anyOf(WORDS)).join(" ");
      const fill = (field: Field): unknown =>
        field.type === "boolean" || (field.enum ? anyOf(field.enum) : prose(field.maxLength));
      const fields = Object.entries((schema?.properties ?? {}) as Record<string, Field>);
      const text = schema
        ? JSON.stringify(Object.fromEntries(fields.map(([name, field]) => [name, fill(field)])))
        : prose();
      return { ending: "complete", text, model, simulated: true };
    },
  }),
});

const set = Object.fromEntries(
  ["claude", "gemini", "gpt", "checker"].map((name) => [`models.${name}`, `wordy/m-${name}`]),
);
const STUDIES: Record<string, [scenario: string, options: RunOptions]> = {
  trust: ["trust-identity-bias", { set }],
  tenfold: ["trust-identity-bias", { set, repeat: 50 }],
  population: ["population", { set: { "agents.public.count": 100_000 }, repeat: 1 }],
};

async function timeOpening(file: string): Promise<Record<"figures" | "cpu" | "transcript", number>> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const drawn = async (view: string): Promise<number> => {
      const time = await page.waitForFunction(
        (shown) => document.querySelector(shown) && !document.querySelector(".canvas:empty") && performance.now(),
        `.on-${view} .canvas`,
      );
      return Number(await time.jsonValue());
    };
    await page.goto(pathToFileURL(file).href, { waitUntil: "commit" });
    const figures = await drawn("findings");
    const { metrics } = await session.send("Performance.getMetrics");
    const cpu = 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
    const asked = await page.evaluate<number>("location.hash = 'view=transcripts'; performance.now()");
    return { figures, cpu, transcript: (await drawn("transcripts")) - asked };
  } finally {
    await browser.close();
  }
}

const names = process.argv.slice(2);
for (const name of names.length > 0 ? names : Object.keys(STUDIES)) {
  const out = mkdtempSync(join(tmpdir(), "delibera-"));
  const file = join(out, "report.html");
  try {
    const [scenario, options] = STUDIES[name];
    const { calls } = await run(scenario, { ...options, out, plugins: [wordy], report: false });
    const { user, system } = await withAnalysis(out, {}, async ({ results }, data) => {
      const before = process.cpuUsage();
      await writeWhole(file, [await buildPage(data, results)], out);
      return process.cpuUsage(before);
    });
    const [bundle] = (await exportStudy(out, { out: join(out, "study.delibera") })).files;
    const openings = [];
    for (let opening = 0; opening < OPENINGS; opening++) openings.push(await timeOpening(file));
    console.log(name, {
      calls: calls.made,
      megabytes: statSync(file).size / 1e6,
      bundleMegabytes: statSync(bundle).size / 1e6,
      writingCpuMs: Math.round((user + system) / 1000),
      figuresDrawnMs: Math.round(median(openings.map(({ figures }) => figures)) ?? 0),
      openingCpuMs: Math.round(median(openings.map(({ cpu }) => cpu)) ?? 0),
      transcriptDrawnMs: Math.round(median(openings.map(({ transcript }) => transcript)) ?? 0),
    });
  } finally {
    rmSync(out, { recursive: true });
  }
}
