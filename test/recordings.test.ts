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

test("the demo finds what was planted, analyses the recordings and says how to go on", async () => {
  const { code, stdout } = await delibera(["demo"], { cwd: scratch() });
  expect(code).toBe(0);
  expect(stdout).toMatch(
    /demo-identity-bias \(SIMULATED DATA\)[\s\S]*birch +peer .* supported[\s\S]*cedar +channel1 .* supported/,
  );
  expect(stdout).toMatch(/dahlia +anchor[\s\S]*elm +no anchor[\s\S]*fern +no memory/);
  expect(stdout).toMatch(/^smollm2-trust$[\s\S]*^smollm2-ring$/m);
  expect(stdout).toContain("npx delibera run hidden-anchors --model ollama/");
});
