import { run, StudyEvents, worker } from "delibera";
import { Redis } from "ioredis";
import { expect, onTestFinished, vi } from "vitest";
import { panel, scripted } from "../runs/scripted.js";
import { scratch } from "./cli.js";
import { redisServer } from "./redis.js";

export const MODEL = "openai-compatible/one";
export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 10 });

export async function startRedis(flags?) {
  const redis = await redisServer(scratch(), flags);
  onTestFinished(redis.kill);
  return redis;
}

export function clientOf({ port }) {
  const client = new Redis(port, "127.0.0.1");
  onTestFinished(() => client.disconnect());
  return client;
}

export function listening() {
  const notices: string[] = [];
  return { notices, events: new StudyEvents().on("notice", (text) => notices.push(text)) };
}

/** A worker in this process, for a scripted provider. */
export async function hire(queue: string, script?, options = {}) {
  const { plugin, requests } = scripted(script);
  const { notices, events } = listening();
  const controller = new AbortController();
  const { signal } = controller;
  const done = worker({ queue, model: "scripted/one", plugins: [plugin], env: {}, events, signal, ...options });
  const stop = () => {
    controller.abort();
    return done;
  };
  onTestFinished(async () => void (await stop()));
  await Promise.race([done, until(() => notices.length > 0)]);
  return { requests, stop };
}

/** The coordinator's own provider fails the test if it is called. */
export function coordinate(queue: string, scenario = panel(), options = {}) {
  const { plugin } = scripted(() => expect.unreachable());
  return run(scenario, { queue, plugins: [plugin], out: scratch(), report: false, env: {}, ...options });
}
