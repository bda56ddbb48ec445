import { describe, expect, test } from "vitest";
import { KEYS, respond } from "../support/mock-api.js";
import { mockBatches } from "../support/mock-batches.js";
import { connect, createProvider, failureOf, never, requestTo } from "../support/providers.js";

const echo = ({ prompt }) => ({ text: prompt.split("\n").at(-1) });

async function setUp(name) {
  const { api, provider } = await connect(name);
  api.answer = echo;
  const callsOf = (count: number, model = "m", settings = {}) =>
    Array.from({ length: count }, (_, index) => ({
      key: `${model}/key+${index}`,
      request: requestTo(`${name}/${model}`, settings, `question ${index}`),
    }));
  const orderOf = (title: string, count = 3) => ({ name: title, createdAt: Date.now(), calls: callsOf(count) });
  return { api, provider, batch: provider.batch, server: mockBatches(api), callsOf, orderOf };
}

const summary = (results) =>
  [...results.values()].map((result) => result.reply?.text ?? result.reason ?? result.error.fault);

describe.each(["openai", "anthropic", "google"])("%s", (name) => {
  test.each([{ temperature: 0.3 }, { search: true }])(
    "joins by key what single calls with %j give",
    async (settings) => {
      const { api, provider, batch, server, callsOf } = await setUp(name);
      const order = { name: "a", createdAt: Date.now(), calls: callsOf(4, "m", settings) };
      const id = await batch.submit(order, never());
      expect((await batch.poll(id, never())).ended).toBe(false);
      await expect(batch.collect(id, order, never())).rejects.toThrow(/has not ended/);

      server.finish(server.batches[0]);
      expect((await batch.poll(id, never())).ended).toBe(true);
      const results = await batch.collect(id, order, never());
      for (const [index, { key, request }] of order.calls.entries()) {
        const single = await provider.complete(request, never());
        expect(results.get(key)).toEqual({ state: "answered", reply: { ...single, batched: true } });
        expect(server.batches[0].lines[index].call).toEqual(api.calls[index]);
      }
      expect(summary(results)).toEqual(["question 0", "question 1", "question 2", "question 3"]);
    },
  );

  test("accounts for every call when some fail or are missing", async () => {
    const { batch, server, orderOf } = await setUp(name);
    const order = orderOf("a", 5);
    const id = await batch.submit(order, never());
    const fates = ["missing", "invalid", { text: "cut", ending: "truncated" }, "overloaded"];
    server.finish(server.batches[0], (call, index) => fates[index] ?? echo(call));
    const results = await batch.collect(id, order, never());
    expect(summary(results)).toEqual(["missing", "request", "cut", "transient", "question 4"]);
    expect(results.get(order.calls[1].key).error.message).toContain("`temperature: null`");
  });

  test.each(["expired", "cancelled"])("keeps what was answered before a batch was %s", async (state) => {
    const { batch, server, orderOf } = await setUp(name);
    const order = orderOf("a", 2);
    const id = await batch.submit(order, never());
    const unanswered = state === "cancelled" && name === "openai" ? "missing" : "expired";
    server.finish(server.batches[0], (call, index) => (index === 0 ? echo(call) : unanswered), state);
    expect(summary(await batch.collect(id, order, never()))).toEqual([name === "google" ? state : "question 0", state]);
  });

  test("finds a batch whose id was lost, among others of the same calls, from a new process", async () => {
    const { api, batch, server, orderOf } = await setUp(name);
    const order = orderOf("ours");
    await batch.submit(orderOf("earlier"), never());
    server.finish(server.batches[0]);
    expect(await batch.find(order, never())).toEqual({ state: "absent" });

    server.onCreated = () => (response) => response.socket.resetAndDestroy();
    expect((await failureOf(batch.submit(order, never()))).fault).toBe("transient");
    server.onCreated = () => undefined;
    for (const later of ["x", "y", "z"]) await batch.submit(orderOf(later), never());

    const { batch: resumed } = await createProvider(name, api.urlFor(name), KEYS);
    expect((await resumed.find(order, never())).state).toBe(name === "anthropic" ? "undecided" : "found");
    for (const each of server.batches) server.finish(each);
    const { id } = await resumed.find(order, never());
    expect(id).toMatch(/b1$/);
    expect(summary(await resumed.collect(id, order, never()))).toEqual(["question 0", "question 1", "question 2"]);
    expect(server.batches).toHaveLength(5);
    await expect(resumed.collect(id.replace("b1", "b0"), order, never())).rejects.toThrow(/none of this order/);
  });

  test("never takes a failed listing for an absent batch", async () => {
    const { api, batch, orderOf } = await setUp(name);
    for (const handler of [respond(500, ""), respond(200, "<html>"), respond(200, { error: { message: "oops" } })]) {
      api.intercept = () => handler;
      expect((await failureOf(batch.find(orderOf("a"), never()))).fault).toBe("transient");
    }
  });

  test.each(['{"custom_id":"a","key":"a","resp', ""])(
    "never takes the download %j for missing results",
    async (body) => {
      const { api, batch, server, orderOf } = await setUp(name);
      const order = orderOf("a");
      const id = await batch.submit(order, never());
      server.finish(server.batches[0]);
      const { intercept } = api;
      api.intercept = (request) =>
        /content|results|download/.test(request.path) ? respond(200, body) : intercept(request);
      expect((await failureOf(batch.collect(id, order, never()))).fault).toBe("transient");
    },
  );

  test("splits calls by model and by search", async () => {
    const { batch, callsOf } = await setUp(name);
    const mixed = [...callsOf(2), ...callsOf(3, "other"), ...callsOf(1, "m", { search: true }), ...callsOf(2)];
    expect(batch.split(mixed).map(({ length }) => length)).toEqual([4, 3, 1]);
    await expect(batch.submit({ name: "a", createdAt: 0, calls: mixed }, never())).rejects.toThrow(/split/);
  });

  test("hides the key when a submission is refused", async () => {
    const { api, batch, orderOf } = await setUp(name);
    api.intercept = () =>
      respond(401, { error: { message: Object.values(KEYS)[["openai", "anthropic", "google"].indexOf(name)] } });
    expect(await failureOf(batch.submit(orderOf("a"), never()))).toMatchObject({
      fault: "auth",
      message: expect.stringContaining("401: [hidden]."),
    });
  });
});

test.each(["openai", "google"])("%s gives each call the reason that a whole batch failed", async (name) => {
  const { batch, server, orderOf } = await setUp(name);
  const order = orderOf("a", 2);
  const id = await batch.submit(order, never());
  server.finish(server.batches[0], () => "missing", "failed");
  const results = await batch.collect(id, order, never());
  expect(summary(results)).toEqual(["request", "request"]);
  expect(results.get(order.calls[0].key).error.message).toContain("the batch is invalid");
});

test("splits calls that are too many or too large for one batch", async () => {
  const { batch, callsOf } = await setUp("openai");
  const sizes = (calls) => batch.split(calls).map(({ length }) => length);
  expect(sizes(Array(50_001).fill(callsOf(1)[0]))).toEqual([50_000, 1]);
  expect(sizes(Array(20).fill({ key: "k", request: requestTo("openai/m", {}, "x".repeat(10e6)) }))).toEqual([18, 2]);
});
