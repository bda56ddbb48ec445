import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { Random, sum } from "@delibera/stats";
import pLimit from "p-limit";

interface Schema {
  type?: string;
  enum?: unknown[];
  properties?: Record<string, Schema>;
}

interface Body {
  messages: { role: string; content: string }[];
  seed: number;
  response_format?: { json_schema: { schema: Schema } };
}

/** In characters. `least` is the size of the trie of all prompts, which a server that forgets nothing would compute. */
export interface PromptWork {
  calls: number;
  computed: number;
  least: number;
}

const WORDS = "the claim evidence is weak sound because figures show no clear support for this view".split(" ");
const REPLY_WORDS = 40;
/** For each slot. A reply takes one to three times this, which is longer than the client's own work, as a model's is. */
const REPLY_MS = 3;

function valueFor({ type, enum: values, properties }: Schema, random: Random): unknown {
  if (values) return values[random.integer(values.length)];
  if (properties)
    return Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, valueFor(inner, random)]));
  if (type === "boolean") return true;
  if (type !== "string") return random.integer(2);
  return Array.from({ length: REPLY_WORDS }, () => WORDS[random.integer(WORDS.length)]).join(" ");
}

function sharedLength(one: string, other = ""): number {
  let length = 0;
  while (length < one.length && one[length] === other[length]) length++;
  return length;
}

/**
 * Chat Completions servers on loopback whose slots each remember their last prompt. A call takes the free slot that
 * shares the most with it. A reply depends on its request alone, so every order of calls leads to the same prompts.
 */
export async function withPrefixServers(
  size: { servers: number; slots: number },
  client: (urls: string[]) => Promise<unknown>,
): Promise<PromptWork> {
  const prompts: string[] = [];
  let computed = 0;
  const servers = Array.from({ length: size.servers }, () => {
    const free: string[] = Array(size.slots).fill("");
    const inSlot = pLimit(size.slots);
    return createServer(async (request, response) => {
      const { messages, seed, response_format } = (await json(request)) as Body;
      const prompt = messages.map(({ role, content }) => `<${role}>${content}`).join("");
      await inSlot(async () => {
        const shared = free.map((last) => sharedLength(prompt, last));
        free.splice(shared.indexOf(Math.max(...shared)), 1);
        computed += prompt.length - Math.max(...shared);
        prompts.push(prompt);
        await setTimeout(REPLY_MS * size.slots * (1 + 2 * new Random("delay", seed).uniform()));
        free.push(prompt);
      });
      const random = new Random(`${seed} ${prompt}`);
      const schema = response_format?.json_schema.schema;
      const content = schema
        ? JSON.stringify(valueFor(schema, random))
        : `${valueFor({ type: "string" }, random)} \\boxed{${random.integer(3)}}`;
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ model: "mock", choices: [{ message: { content }, finish_reason: "stop" }] }));
    });
  });
  await Promise.all(servers.map((server) => once(server.listen(0, "127.0.0.1"), "listening")));
  try {
    await client(servers.map((server) => `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`));
  } finally {
    for (const server of servers) server.close().closeAllConnections();
  }
  const least = sum(prompts.sort().map((prompt, at) => prompt.length - sharedLength(prompt, prompts[at - 1])));
  return { calls: prompts.length, computed, least };
}
