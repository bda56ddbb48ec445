import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch } from "./support/cli.js";
import { followPage } from "./support/page.js";

const block = (language, body, above = "") => `${above}\n\`\`\`${language}\n${body}\n\`\`\`\n`;
const follow = (blocks, options?) => followPage(join(scratch({ "page.md": blocks.join("\n") }), "page.md"), options);

test("a page's files are saved where its commands stand, and `cd` and `export` carry over", async () => {
  const { steps } = await follow([
    block("sh", "mkdir inner; cd inner; export WHO=reader"),
    block("csv", "a,b", "Save this as\n`data/mine.csv`:\n\n<!-- file: elsewhere.csv -->"),
    block("sh", "exit 1", "<!-- not run: it needs a key -->"),
    block("sh", 'cat ../inner/data/mine.csv; echo "$WHO" >&2; delibera --version'),
  ]);
  expect(steps[1].printed).toMatch(/^a,b\nreader\n\d+\.\d+\.\d+/);
});

test.each([
  ["one two\n…\n0.25", "", true],
  ["0.25 … one", "", false],
  ["three 0.3", "", false],
  ["three −1,000.3", "<!-- numbers vary -->", true],
  ["four 0.3", "<!-- numbers vary -->", false],
])("the shown output %j %s fits: %s", async (shown, mark, fits) => {
  const followed = follow([block("sh", "echo one; echo two three 0.25"), block("text", shown, mark)]);
  if (fits) await followed;
  else await expect(followed).rejects.toThrow("The page shows");
});

test("a failed command, a block with no use and a section with no command all fail", async () => {
  await expect(follow([block("sh", "false | cat\ntrue")])).rejects.toThrow("exited with 1");
  await expect(follow([block("yaml", "a: 1")])).rejects.toThrow("neither saved, run nor compared");
  await expect(follow(["## One\n", block("sh", "true")], { section: "Two" })).rejects.toThrow("no command");
});
