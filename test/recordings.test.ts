import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { connect } from "@delibera/study";
import { analyze, run } from "delibera";
import { describe, expect, test } from "vitest";
import expected from "./fixtures/recordings.json" with { type: "json" };
import { chatServer } from "./runs/server.js";
import { delibera, ROOT, scratch } from "./support/cli.js";

const example = (file) => join(ROOT, "examples/smollm2", file);

// The expected values are NumPy's, from the definitions, on each study's exported trajectories.
describe.each(["ring", "trust"])("the recorded %s study, of format 1", (name) => {
  const { limit, calls, analyzer, tables } = expected[name];

  test("opens whole, with the same estimates", async () => {
    const analyzed = await analyze(example(`${name}.delibera`), { analyzers: [analyzer] });
    expect(analyzed.results.simulated).toBe(false);
    expect(analyzed.tables.usage.at(-1).calls).toBe(calls);
    for (const [table, rows] of Object.entries(tables)) {
      const near = (row) =>
        Object.fromEntries(
          Object.entries(row).map(([key, value]) => [
            key,
            typeof value === "number" ? expect.closeTo(value, 8) : value,
          ]),
        );
      expect(analyzed.tables[table]).toEqual(
        expect.arrayContaining(rows.map((row) => expect.objectContaining(near(row)))),
      );
    }
  });

  test("replays from its stored replies alone, so no prompt or call key has changed", async () => {
    const out = scratch({ "study.db": gunzipSync(readFileSync(example(`${name}.delibera`))) });
    const database = connect(join(out, "study.db"));
    database.exec("DELETE FROM runs");
    database.close();
    const server = await chatServer();
    const options = { out, limit, baseUrl: server.url, retries: 0, report: false };
    const replayed = await run(example(`${name}.yaml`), options);
    expect(server.seen).toEqual([]);
    expect(replayed.tables).toEqual((await analyze(example(`${name}.delibera`))).tables);
  });
});

test("the demo gives the real models' answers, then finds what was planted, in 80 lines with npm's own", async () => {
  const { code, stdout, stderr } = await delibera(["demo"], { cwd: scratch() });
  expect([code, stderr]).toEqual([0, ""]);
  const lines = stdout.split("\n");
  expect(lines.length).toBeLessThanOrEqual(74);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  const [real, simulated] = stdout.replace(/\s+/g, " ").split("SIMULATED DATA");
  expect(real).toMatch(/Any effect of peers' names is smaller than 0.05.*● The panel is drawn to a hidden anchor/);
  expect(simulated).toMatch(/● Birch moves further towards its peers when it sees their model names: by 0.14 points/);
  expect(simulated).toMatch(/● Cedar [^●]* such as the fact-checker's: by .* \? For Aster we cannot tell yet/);
  expect(simulated).toMatch(
    /● Dahlia is drawn to a hidden anchor.*× Elm has no anchor.*× Fern has no memory.* weight of -?0.0/,
  );
  expect(stdout).toContain("npx delibera run hidden-anchors --model ollama/");
});

test("the terminal gives the answer and one table, and --all the rest", async () => {
  const analyzed = async (...flags) => (await delibera(["analyze", example("trust.delibera"), ...flags])).stdout;
  const [brief, all] = [await analyzed(), await analyzed("--all")];
  expect(brief).toMatch(/^smollm2-trust\n\nIs there an identity effect/);
  expect(brief.replace(/\s+/g, " ")).toMatch(
    /less far .* all model names: by 0.26 points \(0.08 to 0.44\), but that could be chance among 14 tests/,
  );
  expect(brief.match(/^───/gm)).toHaveLength(1);
  expect(brief).toMatch(/^--all prints \d+ more tables and 1 more finding/m);
  expect(brief).not.toContain("Exploratory");
  expect(all).toMatch(/Exploratory: A difference by homogeneity[\s\S]*^Usage by condition$/m);
});
