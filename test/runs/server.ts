import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { BIN, cleanEnv } from "../support/cli.js";

export const digestOf = (body: string) => createHash("sha256").update(body).digest();

/** A Chat Completions server on loopback, whose reply is a function of the request. `intercept` returns true if it answers. */
export async function chatServer(intercept?) {
  const seen: { body: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    if (request.method === "POST") seen.push({ body, headers: request.headers });
    if (await intercept?.({ request, response, body, number: seen.length })) return;
    response.setHeader("content-type", "application/json");
    if (request.method === "GET") return void response.end('{"data":[{"id":"one"},{"id":"two"}]}');
    const digest = digestOf(body);
    const content = JSON.stringify({ explanation: digest.toString("hex"), score: 1 + (digest[0] % 5) });
    const usage = { prompt_tokens: 200, completion_tokens: 100 };
    const choices = [{ finish_reason: "stop", message: { content } }];
    response.end(JSON.stringify({ model: JSON.parse(body).model, choices, usage }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, seen };
}

export const SCENARIO = `
items: [{ id: a, text: First }, { id: b, text: Second }, { id: c, text: Third }]
task: scores
rounds: 1
models: { main: openai-compatible/one }
agents: { panel: { count: 3, model: main, prompt: Judge it. } }
topology: ring
factors: { arm: { visible: {}, anonymous: { anonymize: { peer: redact } } } }
analyze: [ibc]
`;

/** Starts the built command line, for a test that signals it. */
export function start(args: string[], options, command = [process.execPath, BIN]) {
  const child = spawn(command[0], [...command.slice(1), ...args], { ...options, env: cleanEnv(options.env) });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]);
  return { child, ended: ended.then(([[code], stdout, stderr]) => ({ code, stdout, stderr })) };
}
