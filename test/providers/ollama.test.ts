import { plan } from "delibera";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratch } from "../support/cli.js";
import { respond } from "../support/mock-api.js";
import { connect, createProvider, never } from "../support/providers.js";
import { writeReply } from "../support/wire-formats.js";

async function connectWithClockStopped() {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  return connect("ollama");
}

test("many calls share the requests for the digest and the details", async () => {
  const { api, ask } = await connectWithClockStopped();
  const replies = [...(await Promise.all(Array.from({ length: 10 }, () => ask()))), await ask()];
  expect(new Set(replies.map(({ digest }) => digest))).toEqual(new Set(["digest-1"]));
  expect(api.requests.map(({ path }) => path).filter((path) => path !== "/api/chat")).toEqual([
    "/api/tags",
    "/api/show",
  ]);
});

test("a swapped model is noticed as soon as the server loads it, or else within seconds", async () => {
  const { api, ask } = await connectWithClockStopped();
  await ask();
  api.models = { "m:latest": "digest-2" };
  api.answer = (call) => respond(200, { ...writeReply("/api/chat", call, {}), load_duration: 2e9 });
  expect((await ask()).digest).toBe("digest-2");

  api.models = { "m:latest": "digest-3" };
  api.answer = () => ({});
  vi.setSystemTime(Date.now() + 6000);
  expect((await ask()).digest).toBe("digest-3");
});

test("a reply is kept when the list of models fails, and the list is asked for again", async () => {
  const { api, ask } = await connect("ollama");
  api.intercept = ({ path }) => (path === "/api/tags" ? respond(500, "") : undefined);
  expect(await ask()).toMatchObject({ ending: "complete", digest: undefined });
  api.intercept = () => undefined;
  expect((await ask()).digest).toBe("digest-1");
});

test("a cloud model behind a local server has no known cost", async () => {
  const { api, ask } = await connect("ollama");
  const models = [{ name: "m:latest", digest: "d", remote_host: "https://cloud.invalid" }];
  api.intercept = ({ path }) => (path === "/api/tags" ? respond(200, { models }) : undefined);
  expect((await ask()).cost).toBeUndefined();
});

test.each([
  [{ think: true }, { capabilities: ["completion"] }, /cannot think/],
  [{ context: 9000 }, { model_info: { "llama.context_length": 8192 } }, /trained on 8192 tokens/],
  [{}, { template: "{{ .Prompt }}" }, /no chat template/],
])("a call and a check refuse %j on a model that shows %j", async (settings, shown, message) => {
  const { api, provider, ask } = await connect("ollama");
  api.intercept = ({ path }) => (path === "/api/show" ? respond(200, shown) : undefined);
  await expect(provider.check({ id: "ollama/m", settings }, never())).rejects.toThrow(message);
  await expect(ask(settings)).rejects.toThrow(message);
});

test("the sampling values that the server adds are recorded, the Modelfile's first", async () => {
  const { api, ask, provider } = await connect("ollama", { options: { top_p: 1 } });
  const parameters = 'stop                           "top_k 3"\ntop_p     0.95\nmin_p     0.05\ntemperature    0.6';
  api.intercept = ({ path }) => (path === "/api/show" ? respond(200, { parameters }) : undefined);
  expect((await ask({ temperature: 0 })).samplingDefaults).toEqual({ top_k: 40, repeat_penalty: 1.1, min_p: 0.05 });
  expect(await provider.check({ id: "ollama/m", settings: {} }, never())).toContain("temperature 0.6, top_k 40");
});

test("the counts of a model that thought under a schema are not the whole call's, and are not reported", async () => {
  const { api, ask } = await connect("ollama");
  api.answer = () => ({ thinking: "Hmm." });
  expect(await ask()).toMatchObject({ thinking: "Hmm.", usage: undefined, cost: 0 });
});

test("a check says that a cloud model's replies are not held to the schema", async () => {
  const { api, provider } = await connect("ollama");
  api.models = { "m:cloud": "d" };
  expect(await provider.check({ id: "ollama/m:cloud", settings: {} }, never())).toContain("does not enforce a schema");
});

test("mixed-models names the Qwen tag that does not think, which qwen3:4b always does", async () => {
  const { models } = await plan("mixed-models", { out: scratch() });
  expect(models.map(({ model }) => model)).toContain("ollama/qwen3:4b-instruct");
});

// Creating a provider opens no connection.
test.each([
  [undefined, "http://127.0.0.1:11434"],
  ["0.0.0.0", "http://127.0.0.1:11434"],
  [":8000", "http://127.0.0.1:8000"],
  ["gpu.invalid", "http://gpu.invalid:11434"],
  ["gpu.invalid:80", "http://gpu.invalid"],
  ["https://gpu.invalid/ollama/", "https://gpu.invalid/ollama"],
])("OLLAMA_HOST=%s means %s", async (host, address) => {
  expect((await createProvider("ollama", undefined, { OLLAMA_HOST: host })).address).toBe(address);
});
