import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { ServerState, Throttle } from "./destination.js";
import { Scheduler } from "./scheduler.js";

/** Servers of one slot each. A prompt's messages are separated by commas, and `then` asks what a reply leads to. */
function setUp(servers = 1, concurrency = servers) {
  const scheduler = new Scheduler(concurrency, new AbortController().signal);
  const destinations = Array.from({ length: servers }, () => ({
    server: new ServerState(),
    throttle: new Throttle(1),
  }));
  const queue = scheduler.addQueue({ load: "m", isSorted: true, destinations, limits: [] });
  const sent = destinations.map((): string[] => []);
  let number = 0;
  async function ask(prompt: string, then?: () => Promise<unknown>) {
    const request = { messages: prompt.split(",").map((content) => ({ content })) };
    const { destination, release } = await scheduler.acquire(queue, { number: number++, request });
    sent[destinations.indexOf(destination)].push(prompt);
    await setImmediate();
    const next = then?.();
    release();
    await next;
  }
  return {
    ask,
    sent,
    destinations,
    askAll: (prompts: string) => Promise.all(prompts.split(" ").map((prompt) => ask(prompt))),
  };
}
const changes = (prompts: string[]) =>
  prompts.filter((prompt, at) => at > 0 && prompt[0] !== prompts[at - 1][0]).length;

test("calls that begin alike are sent together", async () => {
  const { askAll, sent } = setUp();
  await askAll("x a1 b1 c1 a2 b2 c2 a3 b3 c3");
  expect(changes(sent[0])).toBe(3);
});

test("each server gets beginnings of its own", async () => {
  const { askAll, sent } = setUp(2);
  await askAll("x y a1 b1 a2 b2 a3 b3");
  expect(sent.map(changes)).toEqual([1, 1]);
});

test("a stream of calls that begin alike starves no other", async () => {
  const { ask, sent } = setUp();
  const stream = (left: number) => ask(`m${left}`, () => left > 0 && stream(left - 1));
  await Promise.all([stream(20), ask("a"), ask("z")]);
  expect(sent[0].slice(0, 4)).toEqual(expect.arrayContaining(["a", "z"]));
});

test("a late call does not overtake many earlier ones", async () => {
  const { askAll, sent } = setUp();
  await askAll(`x ${"m ".repeat(100)}a z`);
  expect(Math.min(sent[0].indexOf("a"), sent[0].indexOf("z"))).toBeGreaterThan(60);
});

test("a call that continues the last prompt goes next", async () => {
  const { ask, sent } = setUp();
  await Promise.all(["a", "b", "c"].map((prompt) => ask(prompt, () => ask(`${prompt},call,result`))));
  expect(changes(sent[0])).toBe(2);
});

test.each([
  ["in order", [0, 0, 0, 0, 1, 2, 3, 4, 5, 6], 3],
  ["in order but for one", [0, 0, 0, 0, 2, 1, 3, 4, 5, 6], 3],
  ["out of order", [0, 0, 1, 2, 0, 4, 3, 6, 5, 0], 9],
])("a server that answers %s gets its calls accordingly", async (_, repliesBefore, expected) => {
  const { askAll, sent, destinations } = setUp(1, 8);
  for (const answeredBefore of repliesBefore) destinations[0].throttle.noteAnswer({ sentAt: 0, answeredBefore }, 1);
  await askAll("x a1 b1 c1 a2 b2 c2 a3 b3 c3");
  expect(changes(sent[0])).toBe(expected);
});

test.each([
  [8, "x c2 a1 b1 c1 a2 b2"],
  [1, "x c2 c1 b2 b1 a2 a1"],
])("at -j %i, a server that says late that it has several slots gets %s", async (concurrency, order) => {
  const { ask, askAll, sent, destinations } = setUp(1, concurrency);
  const say = async () => {
    destinations[0].server.isParallel = true;
  };
  await Promise.all([askAll("x a1 b1 c1 a2 b2"), ask("c2", say)]);
  expect(sent[0].join(" ")).toBe(order);
});
