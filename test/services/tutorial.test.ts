import { expect, test } from "vitest";
import { followPage } from "../support/page.js";

const OLLAMA_HOST = process.env.DELIBERA_TEST_OLLAMA_URL;

test.each(["docs/tutorial.md", "README.md"])(
  "%s works as written, on a real model",
  { timeout: 600_000 },
  async (page) => {
    expect(OLLAMA_HOST, "Source .ci/model-servers.sh first.").toBeDefined();
    const { steps } = await followPage(page, { env: { OLLAMA_HOST } });
    expect(steps.at(-1).printed).toContain("Answered by smollm2:135m");
  },
);
