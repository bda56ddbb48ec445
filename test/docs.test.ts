import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { loadScenario } from "../packages/delibera/src/api/load.js";
import { ROOT, scratch } from "./support/cli.js";

const pages = [".", "docs"].flatMap((folder) =>
  readdirSync(join(ROOT, folder)).flatMap((name) => (name.endsWith(".md") ? join(folder, name) : [])),
);
const read = (page) => readFileSync(join(ROOT, page), "utf8");
const proseOf = (page) => read(page).replace(/^```[\s\S]*?^```/gm, "");

/** As GitHub makes them from headings. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, "")
      .replaceAll(" ", "-"),
  );

test("every relative link leads to a file, and to a heading of it", () => {
  const links = pages.flatMap((page) =>
    Array.from(proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g), ([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  const leadsNowhere = ({ target, anchor }) =>
    !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(0);
  expect(links.filter(leadsNowhere)).toEqual([]);
});

test("every YAML example parses, and every complete scenario loads", async () => {
  // A file that the reader is told to save needs the page's other files, and is run with them by `followPage`.
  const examples = pages.flatMap((page) => [
    ...read(page).matchAll(
      /(?<!as\s`\S+`:\n\n(?:<!-- .* -->\n)?)(?:<!-- file: (\S+) -->\n)?```yaml\n([^`]*(?:`[^`]+)*)```/g,
    ),
  ]);
  const complete = examples.filter(([, , text]) => {
    const settings = parse(text);
    return settings.extends || (settings.items && settings.agents);
  });
  expect(complete.length).toBeGreaterThanOrEqual(3);
  for (const [, file, text] of complete) {
    const path = file ? join(ROOT, file) : join(scratch({ "example.yaml": text }), "example.yaml");
    await expect(loadScenario(path, {}), text).resolves.toBeDefined();
  }
});
