import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { realStudyTables } from "../scripts/real-study-tables.js";
import { ROOT } from "./support/cli.js";

const read = (page) => readFileSync(join(ROOT, page), "utf8");
const TABLE = /^\|.*(\n\|.*)*/gm;

test("every table of the real study comes again from the recordings, with no model", async () => {
  const [headline, ...tables] = await realStudyTables();
  expect(read("docs/real-study.md").match(TABLE)).toEqual(tables);
  expect(read("README.md")).toContain(headline);
});

test("its text gives no estimate or count outside those tables", () => {
  const text = read("docs/real-study.md")
    .replace(TABLE, "")
    .replace(/^```[\s\S]*?^```/gm, "");
  const settings = ["0.05", "0.04", "0.01", "0.3", "0.7", "95%"];
  const figures = text.match(/(?<![\w.-])(\d+[.,]\d+%?|\d+%|\d{3,})(?![\w-]|\.\d)/g);
  expect(figures.filter((figure) => !settings.includes(figure))).toEqual([]);
});

test("the recordings take under 5 MB", () => {
  const files = readdirSync(join(ROOT, "examples"), { recursive: true }).filter((name) => name.endsWith(".delibera"));
  expect(files.length).toBeGreaterThan(2);
  expect(files.reduce((bytes, name) => bytes + statSync(join(ROOT, "examples", name)).size, 0)).toBeLessThan(5e6);
});
