import { run } from "delibera";
import { expect, test } from "vitest";
import { scratch } from "../support/cli.js";
import { chatServer } from "./server.js";

const ITEMS = Array.from({ length: 15 }, (_, at) => ({ id: `i${at}`, text: `Statement ${at}` }));

/** How often the agent changes from one request to the next, and the paths that were asked with GET. */
async function orderOn(properties?: object, timings?: object) {
  const paths: string[] = [];
  const server = await chatServer(({ request, response }) => {
    const choices = [{ finish_reason: "stop", message: { content: '{"explanation":"So.","score":3}' } }];
    if (request.method === "GET") paths.push(request.url);
    const body = request.method === "GET" ? properties : { model: "one", choices, timings };
    response.writeHead(body ? 200 : 404).end(JSON.stringify(body));
    return true;
  });
  const agents = Object.fromEntries(
    ["first", "second", "third"].map((name) => [name, { model: "openai-compatible/one", prompt: `You are ${name}.` }]),
  );
  const options = { out: scratch(), baseUrl: server.url, concurrency: 2, keepGoing: true, report: false };
  await run({ items: ITEMS, task: "scores", rounds: 0, agents }, options);
  const speakers = server.seen.map(({ body }) => /You are (first|second|third)/.exec(body)[1]);
  return { changes: speakers.filter((name, at) => at > 0 && name !== speakers[at - 1]).length, paths };
}

test("llama-server with several slots gets its calls in the order asked", async () => {
  const { changes, paths } = await orderOn({ total_slots: 4 }, {});
  expect(changes).toBeGreaterThan(30);
  expect(paths).toEqual(["/props"]);
});

test.each([
  ["llama-server with one slot", { total_slots: 1 }, {}, ["/props"]],
  ["llama-server behind a gateway", undefined, {}, ["/props"]],
  ["another server", { total_slots: 4 }, undefined, []],
])("%s gets them sorted", async (_, properties, timings, asked) => {
  const { changes, paths } = await orderOn(properties, timings);
  expect(changes).toBeLessThan(20);
  expect(paths).toEqual(asked);
});

test.each([
  ["is not found", (response) => response.writeHead(404).end()],
  ["never answers", () => {}],
])("a failed reply is asked again, and no other, when /props %s", async (_, answerProps) => {
  const server = await chatServer(({ request, response, number }) => {
    const message = { content: '{"explanation":"So.","score":3}' };
    const choices = [{ finish_reason: number === 1 ? "error" : "stop", message }];
    if (request.method === "GET") answerProps(response);
    else response.end(JSON.stringify({ model: "one", choices, timings: {} }));
    return true;
  });
  const scenario = { items: ["One"], task: "scores", rounds: 0, agents: { only: { model: "openai-compatible/one" } } };
  const { calls } = await run(scenario, { out: scratch(), baseUrl: server.url, timeout: 5, report: false });
  expect([calls.made, server.seen.length]).toEqual([1, 2]);
});
