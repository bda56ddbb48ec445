import { expect, test } from "vitest";
import { followPage, sectionsOf } from "./support/page.js";

const sections = sectionsOf("docs/recipes.md");
// test/services/pandas.test.ts follows the one that needs Python and LaTeX.
const [plain, others] = [false, true].map((needsPython) =>
  [...sections.keys()].filter((heading) => sections.get(heading).includes("```python") === needsPython),
);

test("one recipe is left to the tests with services", () => {
  expect(others).toEqual(["Take a study to pandas and to a paper"]);
});

test.each(plain)("the recipe %j works as written", async (section) => {
  await followPage("docs/recipes.md", { section });
});
