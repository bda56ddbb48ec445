import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { worker } from "delibera";
import { expect, test } from "vitest";
import { delibera, scratch } from "../support/cli.js";
import { panel, runWith, scripted } from "./scripted.js";
import { SCENARIO } from "./server.js";

test("a local run does not load BullMQ, and one on a queue does", async () => {
  const cwd = scratch({
    "study.yaml": SCENARIO,
    "spy.mjs": `import { createRequire } from "node:module";
      process.on("exit", () => console.error("loaded:", /bullmq|ioredis/.test(Object.keys(createRequire(import.meta.url).cache))));`,
  });
  const env = { NODE_OPTIONS: `--import ${pathToFileURL(join(cwd, "spy.mjs"))}` };
  const args = ["run", "study.yaml", "--model", "simulated", "--no-report"];
  expect(await delibera(args, { cwd, env })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("loaded: false"),
  });
  expect((await delibera([...args, "--queue", "nowhere"], { cwd, env })).stderr).toContain("loaded: true");
});

test.each([
  [{ queue: "" }, "--queue: expected redis://"],
  [{ queue: "http://127.0.0.1:1" }, "--queue: expected redis://"],
  [{ queue: "redis://127.0.0.1:1", batch: true }, "one way at a time"],
  [{ wait: false }, "--no-wait goes with --batch"],
])("a run refuses %o", async (options, message) => {
  await expect(runWith(scripted(), panel(), options)).rejects.toThrow(message);
});

test("a worker refuses a misspelt option", async () => {
  const options = { queue: "redis://127.0.0.1:1", model: "simulated", baseURL: "http://127.0.0.1:1" };
  await expect(worker(options)).rejects.toThrow('Did you mean "baseUrl"?');
});

test.each([
  ["opnai/m", 'Did you mean "openai"?'],
  ["openai/m", "OPENAI_API_KEY"],
  ["openai-compatible/m", "--base-url"],
])("a worker that cannot serve %s says so before it joins", async (model, message) => {
  await expect(worker({ queue: "redis://127.0.0.1:1", model, env: {} })).rejects.toThrow(message);
});
