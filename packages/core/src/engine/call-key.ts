import { hash } from "node:crypto";
import { type Coordinate, remembered } from "@delibera/stats";
import type { ModelRequest } from "../contracts/model.js";

/** JSON with sorted keys, so that the order in which settings were written changes nothing. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_, inner) =>
    inner && typeof inner === "object" && !Array.isArray(inner)
      ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1)))
      : inner,
  );
}

const settingsJsons = new WeakMap<object, string>();

/**
 * Names a call by what is asked and by its place in the study: seed, item, replicate, agent, round, sample and re-ask.
 * The condition and the server are left out, so arms share a call until their prompts differ.
 */
export function callKey(request: ModelRequest, place: readonly Coordinate[]): string {
  const { model, settings, messages, schema, tools } = request;
  const settingsJson = remembered(settingsJsons, settings, () => canonicalJson(settings));
  return keyFrom(model, settingsJson, messages, schema ?? tools, place);
}

export function keyFrom(...parts: unknown[]): string {
  return hash("sha256", JSON.stringify(parts)).slice(0, 32);
}
