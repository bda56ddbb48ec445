import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { delibera, ROOT, scratch } from "./support/cli.js";

const SMALL = ["--replicates", "1", "--rounds", "2", "--time", "0"];
const ROW_PER_RUN = `
import { defineAnalyzer } from "delibera";
export default defineAnalyzer({
  name: "row-per-run",
  create: () => ({
    needs: ["trajectories", "prompts"],
    analyze: (data) => ({ tables: [{ name: "runs", title: "Runs", rows: [...data.runs()].map(({ item }) => ({ item })) }] }),
  }),
});`;

describe("delibera bench", () => {
  it("times a user's analyzer at each size, and leaves no file", async () => {
    const cwd = scratch({ "mine.mjs": ROW_PER_RUN });
    const args = ["bench", "--plugin", "mine.mjs", "--items", "4, 2", ...SMALL, "--json"];
    const { code, stdout } = await delibera(args, { cwd, env: { TMPDIR: cwd } });
    expect(code).toBe(0);
    const { simulated, tables } = JSON.parse(stdout);
    expect(simulated).toBe(true);
    expect(tables.bench).toMatchObject([
      { analyzer: "row-per-run", items: 2, values: 360, rows: 4, tries: 3, growth: null },
      { analyzer: "row-per-run", items: 4, values: 720, rows: 8, tries: 3 },
    ]);
    const [small, large] = tables.bench;
    expect(large.growth).toBeCloseTo(Math.log2(large.milliseconds / small.milliseconds));
    expect(readdirSync(cwd).filter((name) => name.startsWith("delibera"))).toEqual([]);
  });

  it("labels its table simulated, and marks an analyzer that the sample does not suit", async () => {
    const args = ["bench", "--analyzer", "hull,usage", "--rule", "degroot", "--agents", "5", "--items", "1", ...SMALL];
    const { code, stdout } = await delibera(args);
    expect(code).toBe(0);
    expect(stdout).toContain("SIMULATED DATA");
    expect(stdout).toMatch(/^hull [^(]*$/m);
    expect(stdout).toMatch(/^usage .*\(a\)$/m);
    expect(stdout).toContain("it gave no rows");
  });

  it("compares two versions in time, memory and tables", async () => {
    // The old version fills 64 MB, and names its rows otherwise.
    const wasteful = ROW_PER_RUN.replace(
      "analyze: (data) => (",
      "analyze: (data) => new Float64Array(2 ** 23).fill(1) && (",
    );
    const cwd = scratch({ "new.ts": ROW_PER_RUN, "old.ts": wasteful.replace("=> ({ item })", '=> ({ item: "x" })') });
    const args = ["bench", "--plugin", "new.ts", "--against", "old.ts", "--items", "2", ...SMALL, "--json"];
    const [row] = JSON.parse((await delibera(args, { cwd })).stdout).tables.bench;
    expect(row).toMatchObject({ results: "differ in runs.item", ratio: row.milliseconds / row.oldMilliseconds });
    expect(row.megabytes).toBeLessThan(30);
    expect(row.oldMegabytes).toBeGreaterThan(55);
  });

  it.each([
    [["--against", join(ROOT, "examples/plugins/holdouts.ts")], "Give the new version with --plugin"],
    [["--analyzer", "hul"], 'Did you mean "hull"'],
    [["--items", "10,many"], "Expected a whole number"],
    [["--agents", "100000"], "--rule"],
  ])("refuses %j before it makes a sample", async (flags, message) => {
    const { code, stderr } = await delibera(["bench", ...flags]);
    expect(code).toBe(2);
    expect(stderr).toContain(message);
    expect(stderr).not.toContain("Simulated sample");
  });
});
