import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { analyze, exportStudy } from "delibera";
import { expect, test } from "vitest";
import { plugins, runAwkwardStudy } from "../support/awkward-study.js";
import { scratch } from "../support/cli.js";
import { followPage } from "../support/page.js";

/** A Python with pandas and pyarrow. .ci/run makes one. */
const PYTHON = process.env.DELIBERA_PYTHON ?? "python3";
const python = (code, cwd) =>
  JSON.parse(
    execFileSync(PYTHON, ["-c", code], { cwd, encoding: "utf8", maxBuffer: 1 << 28 })
      .trim()
      .split("\n")
      .at(-1),
  );

test("the recipe from a study to a paper works as written, and gives the accuracy that the study reports", async () => {
  const section = "Take a study to pandas and to a paper";
  const { folder } = await followPage("docs/recipes.md", {
    section,
    path: isAbsolute(PYTHON) ? [dirname(PYTHON)] : [],
  });
  expect(readFileSync(join(folder, "paper.log"), "latin1")).not.toMatch(/undefined|Overfull|Missing character/);
  const recipe = readFileSync(join(folder, "accuracy.py"), "utf8");
  const found = python(
    `${recipe}\nprint(accuracy.reset_index().to_json(orient="records", double_precision=15))`,
    folder,
  );
  const { tables } = await analyze(join(folder, "studies/my-scenario"));
  expect(tables.outcomes.length).toBeGreaterThan(0);
  for (const { condition, firstAccuracy, accuracy } of tables.outcomes) {
    const own = found.find((row) => row.condition === condition);
    expect(own.first).toBeCloseTo(firstAccuracy, 12);
    expect(own.last).toBeCloseTo(accuracy, 12);
  }
});

test("pyarrow reads from every Parquet file what the JSON Lines file holds", async () => {
  const out = scratch();
  await runAwkwardStudy(out);
  const { files } = await exportStudy(out, { plugins, formats: ["parquet", "jsonl"] });
  const stems = files.filter((file) => file.endsWith(".parquet")).map((file) => file.slice(0, -".parquet".length));
  const code = `import json, pyarrow.parquet as pq
print(json.dumps([pq.read_table(stem + ".parquet").to_pylist() for stem in ${JSON.stringify(stems)}]))`;
  const asText = (rows) =>
    rows.map((row) =>
      Object.entries(row).flatMap(([name, cell]) =>
        /^(neighbours|weights|meta.factors)$/.test(name) ? [] : [[name, cell === null ? null : String(cell)]],
      ),
    );
  expect(stems.length).toBeGreaterThan(5);
  for (const [index, rows] of python(code, out).entries()) {
    const lines = readFileSync(`${stems[index]}.jsonl`, "utf8").trimEnd().split("\n");
    expect(asText(rows), stems[index]).toEqual(asText(lines.map((line) => JSON.parse(line))));
  }
});
