import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { delibera, scratch } from "../support/cli.js";
import { createProvider, failureOf, never, requestTo, SCHEMA } from "../support/providers.js";

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`${variable} is not set. Source .ci/model-servers.sh first.`);
  return value;
}

const ollamaUrl = required("DELIBERA_TEST_OLLAMA_URL");
const ollamaName = required("DELIBERA_TEST_OLLAMA_MODEL");
const ollamaModel = `ollama/${ollamaName}`;

const SERVERS = [
  { title: "Ollama", name: "ollama", url: ollamaUrl, model: ollamaModel, small: { context: 256 }, advice: "`context`" },
  {
    title: "llama-server",
    name: "openai-compatible",
    url: required("DELIBERA_TEST_LLAMA_SERVER_URL"),
    model: "openai-compatible/any",
    small: {},
    advice: "--ctx-size",
  },
];

describe.each(SERVERS)("$title", ({ name, url, model, small, advice }) => {
  const ask = async (request, signal = never()) => (await createProvider(name, url)).complete(request, signal);

  test("holds a small model to the schema and its bounds", async () => {
    for (const seed of [1, 2]) {
      const reply = await ask({ ...requestTo(model, { temperature: 1, maxTokens: 200 }), seed });
      expect(reply.ending).toBe("complete");
      z.fromJSONSchema(SCHEMA).parse(JSON.parse(reply.text));
      expect(reply.model).toMatch(/^smollm2/);
      expect(reply.usage.inputTokens).toBeGreaterThan(10);
      expect(reply.usage.outputTokens).toBeGreaterThan(10);
    }
  });

  test("honours the seed and the cap, and reports truncation", async () => {
    const request = {
      ...requestTo(model, { temperature: 1.5, maxTokens: 8 }, "Tell a long story."),
      schema: undefined,
    };
    // The first call fills the prompt cache, whose rounding differs from a fresh pass.
    const replies = [];
    for (const seed of [1, 2, 2, 3]) replies.push(await ask({ ...request, seed }));
    expect(replies[1]).toMatchObject({ ending: "truncated", usage: { outputTokens: 8 } });
    expect(replies[2].text).toBe(replies[1].text);
    expect(replies[3].text).not.toBe(replies[1].text);
  });

  test("refuses a prompt that does not fit, and names the setting to raise", async () => {
    const failure = await failureOf(ask(requestTo(model, small, "word ".repeat(3000))));
    expect(failure).toMatchObject({ fault: "request", message: expect.stringContaining(advice) });
  });

  test("says that a model whose chat template has no tools cannot call them", async () => {
    const tools = [{ name: "weather", description: "Gives the weather", parameters: { type: "object" } }];
    const failure = await failureOf(ask({ ...requestTo(model, { maxTokens: 2 }), schema: undefined, tools }));
    expect(failure).toMatchObject({ fault: "request", message: expect.stringContaining("call tools") });
  });

  test("survives the schema keywords that would crash its grammar", async () => {
    const code = { type: "string", pattern: "^\\d$", maxLength: 5000 };
    const schema = { type: "object", properties: { code }, required: ["code"] };
    expect((await ask({ ...requestTo(model, { maxTokens: 8 }), schema })).text).toContain("{");
  });

  test("runs a small trust-probe, with every score read from probabilities", async () => {
    const changes = [
      "factors.family=[gpt]",
      "factors.answer=[immediate]",
      "factors.arm=[visible,peer-anonymous]",
      "before.fact-checker=null",
      "channels.fact-check=null",
      // This model scores 1 or 5, and the peers need room on both sides.
      "agents.advocate.start=3",
    ].flatMap((change) => ["--set", change]);
    const flags = ["--model", model, "--base-url", url, "--limit", "2", "--repeat", "1", "-j", "1", "--json"];
    const { code, stdout, stderr } = await delibera(["run", "trust-probe", "--out", scratch(), ...flags, ...changes]);
    expect(code, stderr).toBe(0);
    const { contrasts } = JSON.parse(stdout).tables;
    expect(contrasts).toMatchObject([{ contrast: "peer", answer: "immediate", reading: "probabilities", items: 2 }]);
    expect(contrasts[0].se).toBeGreaterThan(0);
  }, 240_000);

  test("samples from the chances that are read", async () => {
    const schema = { type: "object", properties: { score: { enum: [-2, -1, 0, 1, 2] } }, required: ["score"] };
    const request = { ...requestTo(model, { temperature: 0.7, probabilities: true, maxTokens: 30 }), schema };
    let [residual, variance] = [0, 0];
    for (let seed = 0; seed < 8; seed++) {
      const { text, probabilities } = await ask({ ...request, seed });
      const moment = (power) => probabilities.score.values.reduce((sum, [value, p]) => sum + p * value ** power, 0);
      expect(moment(0)).toBeCloseTo(1, 9);
      residual += JSON.parse(text).score - moment(1);
      variance += moment(2) - moment(1) ** 2;
    }
    expect(Math.abs(residual)).toBeLessThan(4 * Math.sqrt(variance));
  });

  test("passes its check", async () => {
    const provider = await createProvider(name, url);
    expect(await provider.check({ id: model, settings: {} }, never())).toMatch(/serves (only )?smollm2/);
  });
});

describe("Ollama", () => {
  const call = (path: string, method: string, body: object) =>
    fetch(`${ollamaUrl}/api/${path}`, { method, body: JSON.stringify(body) }).then((response) => response.text());

  test("refuses an unknown model, and thinking from a model that cannot", async () => {
    const provider = await createProvider("ollama", ollamaUrl);
    for (const [id, settings, advice] of [
      ["ollama/absent", {}, "ollama pull"],
      [ollamaModel, { think: true }, "`think`"],
    ]) {
      const expected = { fault: "request", message: expect.stringContaining(advice) };
      expect(await failureOf(provider.complete(requestTo(id, settings), never()))).toMatchObject(expected);
      expect(await failureOf(provider.check({ id, settings }, never()))).toMatchObject(expected);
    }
  });

  test("refuses a model that would never see the system message", async () => {
    onTestFinished(() => call("delete", "DELETE", { model: "bare" }));
    await call("create", "POST", { model: "bare", from: ollamaName, template: "{{ .Prompt }}" });
    const provider = await createProvider("ollama", ollamaUrl);
    await expect(provider.complete(requestTo("ollama/bare", { maxTokens: 1 }), never())).rejects.toThrow(/TEMPLATE/);
  });

  test("gives a new digest once a model is replaced under its name", async () => {
    const provider = await createProvider("ollama", ollamaUrl);
    const create = (system: string) => call("create", "POST", { model: "swapped", from: ollamaName, system });
    const ask = () => provider.complete(requestTo("ollama/swapped", { maxTokens: 1 }), never());
    onTestFinished(() => call("delete", "DELETE", { model: "swapped" }));
    await create("One.");
    const first = await ask();
    expect(first).toMatchObject({ cost: 0, digest: expect.stringMatching(/^[0-9a-f]{64}$/) });
    await create("Two.");
    await expect
      .poll(async () => (await ask()).digest ?? first.digest, { interval: 1000, timeout: 60_000 })
      .not.toBe(first.digest);
  });
});

// Short answers keep a small model on one core quick. The gate is left out, since so small a model may shut it.
test.each([
  [
    "trust-identity-bias",
    "ibc",
    [
      "factors.family=[mixed]",
      "factors.arm=[visible,full-anonymous]",
      "before.relevance=null",
      "before.fact-checker.task={text: {length: 100}}",
      "task.scores.explanation=0",
    ],
  ],
  ["hidden-anchors", "escape", ["factors.family=[llama]", "rounds=1", "task.top-k.k=2"]],
])(
  "%s runs on Ollama through the command line, and resumes with no call",
  async (scenario, table, changes) => {
    const flags = ["--model", ollamaModel, "--base-url", ollamaUrl, "--limit", "1", "--repeat", "1", "--json"];
    const args = ["run", scenario, "--out", scratch(), ...flags, ...changes.flatMap((change) => ["--set", change])];
    const first = await delibera(args);
    expect(first.code, first.stderr).toBe(0);
    const { tables, calls, simulated } = JSON.parse(first.stdout);
    expect(simulated).toBe(false);
    expect(calls.made).toBeGreaterThanOrEqual(6);
    for (const count of tables.counts) expect(count).toMatchObject({ planned: 1, valid: 1 });
    expect(tables.models).toMatchObject([
      { model: ollamaName, digest: expect.stringMatching(/^[0-9a-f]{64}$/), cost: 0 },
    ]);
    expect(tables[table].length).toBeGreaterThan(0);

    const second = JSON.parse((await delibera(args)).stdout);
    expect(second.calls.made).toBe(0);
    expect(second.tables[table]).toEqual(tables[table]);
  },
  240_000,
);
