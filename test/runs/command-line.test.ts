import { chmodSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { BIN, delibera, scratch } from "../support/cli.js";
import { chatServer, SCENARIO, start } from "./server.js";

const RUN = ["run", "study.yaml", "--out", "out", "--json", "--no-report"];
const CALLS = 27;
const folder = (files = {}) => scratch({ "study.yaml": SCENARIO, ...files });

test.each(["SIGINT", "SIGTERM"] as const)(
  "%s stores the replies in flight and says how far the study got",
  async (signal) => {
    const cwd = folder();
    const { url, seen } = await chatServer(async ({ number }) => {
      if (number === 4) running.child.kill(signal);
      if (number <= 4) await setTimeout(500);
    });
    const args = [...RUN, "--base-url", url, "-j", "4"];
    const running = start(args, { cwd });
    expect(await running.ended).toMatchObject({
      code: 3,
      stderr: expect.stringMatching(/Stopped with \d of 6 deliberations finished and \d+ replies stored/),
    });
    expect((await delibera(args, { cwd })).code).toBe(0);
    expect(seen).toHaveLength(CALLS);
  },
);

test("a kill leaves no lock, and the calls that it cut off count against the budget", async () => {
  const cwd = folder({ "prices.yaml": "openai-compatible: { input: 0, output: 100 }" });
  const { url, seen } = await chatServer(({ number }) => number === 1 && running.child.kill("SIGKILL"));
  const args = [...RUN, "--base-url", url, "--prices", "prices.yaml", "--budget"];
  const running = start([...args, "0.5"], { cwd });
  await running.ended;
  expect(await delibera([...args, "0.5"], { cwd })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("up to $0.41 is spent"),
  });
  expect((await delibera([...args, "5"], { cwd })).code).toBe(0);
  expect(seen).toHaveLength(CALLS + 1);
});

test("a disk that fills up stops the run resumably", async () => {
  const [cwd, { url }] = [folder(), await chatServer()];
  const args = [...RUN, "--base-url", url];
  const limited = ["bash", "-c", 'ulimit -f 300; exec "$@"', "-", process.execPath, BIN];
  expect(await start(args, { cwd }, limited).ended).toMatchObject({
    code: 3,
    stderr: expect.stringContaining("Free some disk space"),
  });
  const { calls, tables } = JSON.parse((await delibera(args, { cwd })).stdout);
  expect(calls.made).toBeLessThan(CALLS);
  expect(tables.counts).toMatchObject([{ valid: 3 }, { valid: 3 }]);
});

test("a study in a read-only folder opens", async () => {
  const cwd = folder();
  await delibera([...RUN, "--model", "simulated"], { cwd });
  chmodSync(join(cwd, "out"), 0o555);
  // Permissions bind root only once it gives up this capability. Another user might not reach Node or the checkout.
  const bound = process.getuid?.() === 0 ? ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] : [];
  const { stdout } = await start(["analyze", "out", "--json"], { cwd }, [...bound, process.execPath, BIN]).ended;
  chmodSync(join(cwd, "out"), 0o755);
  expect(JSON.parse(stdout).tables.counts).toMatchObject([{ valid: 3 }, { valid: 3 }]);
});

test("keys come from .env, reach only their own server, and appear in no output or file", async () => {
  const keys = {
    OPENAI_API_KEY: "sk-openai-0123456789abcdef",
    OPENAI_COMPATIBLE_API_KEY: "sk-compatible-0123456789abcdef",
  };
  const cwd = folder({
    ".env": `\uFEFF${Object.entries(keys)
      .map(([name, key]) => `export ${name} = "${key}"\r\n`)
      .join("")}`,
  });
  const echoKey = ({ request, response }) =>
    response.writeHead(500).end(JSON.stringify({ error: { message: request.headers.authorization } }));
  const [vendor, own] = [await chatServer(echoKey), await chatServer()];
  const model = "models.main={ id: openai/gpt-5.2, fallback: [openai-compatible/one] }";
  const args = ["run", "study.yaml", "--out", "out", "--set", model, "--retries", "0", "--base-url", own.url];
  const { code, stdout, stderr } = await delibera(args, { cwd, env: { OPENAI_BASE_URL: vendor.url } });
  expect([code, stderr]).toEqual([0, expect.stringContaining("Fell back to openai-compatible/one")]);
  const sentTo = ({ seen }) => [...new Set(seen.map(({ headers }) => headers.authorization.slice(7)))];
  expect([...sentTo(vendor), ...sentTo(own)]).toEqual(Object.values(keys));
  const files = readdirSync(join(cwd, "out"), { withFileTypes: true, recursive: true }).filter((entry) =>
    entry.isFile(),
  );
  const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
  for (const text of [stdout, stderr, ...written]) expect(text.includes("0123456789abcdef")).toBe(false);
});

test("a URL that could be meant for several vendors, or names no model, is refused", async () => {
  const [cwd, { url, seen }] = [folder(), await chatServer()];
  const planned = (baseUrl) => delibera(["plan", "trust-identity-bias", "--base-url", baseUrl], { cwd });
  expect(await planned(url)).toMatchObject({ code: 2, stderr: expect.stringContaining("--base-url google=URL") });
  expect(await planned(`claud=${url}`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean "claude"'),
  });
  expect(seen).toEqual([]);
});

test("doctor checks each model and fallback, and pays for no call", async () => {
  const [cwd, { url, seen }] = [folder(), await chatServer()];
  const model =
    "models.main={ id: openai-compatible/one, fallback: [openai-compatible/tow, anthropic/claude-haiku-4-5] }";
  const args = ["doctor", "study.yaml", "--set", model, "--base-url", url, "--base-url", `anthropic=${url}`, "--json"];
  const { code, stdout } = await delibera(args, { cwd });
  expect(JSON.parse(stdout).tables.checks).toMatchObject([
    { status: "ok", server: url },
    { status: "failed", detail: expect.stringContaining('Did you mean "two"') },
    { status: "failed", detail: expect.stringContaining("ANTHROPIC_API_KEY") },
  ]);
  expect([code, seen]).toEqual([2, []]);
});
