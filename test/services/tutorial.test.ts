import { expect, test } from "vitest";
import { followPage } from "../support/page.js";

test("the tutorial works as written, on a real model", { timeout: 600_000 }, async () => {
  const OLLAMA_HOST = process.env.DELIBERA_TEST_OLLAMA_URL;
  expect(OLLAMA_HOST, "Source .ci/model-servers.sh first.").toBeDefined();
  const { steps } = await followPage("docs/tutorial.md", { env: { OLLAMA_HOST } });
  expect(steps.at(-1).printed).toContain("Answered by smollm2:135m");
});
