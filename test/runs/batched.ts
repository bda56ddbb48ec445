import { run } from "delibera";
import { scratch } from "../support/cli.js";
import { KEYS, mockApi } from "../support/mock-api.js";
import { type MockBatch, mockBatches } from "../support/mock-batches.js";
import { panel } from "./scripted.js";
import { digestOf } from "./server.js";

export const VENDORS = ["openai", "anthropic", "google"] as const;
export const ARMS = { arm: { visible: {}, hidden: { anonymize: { peer: "redact" } } } };
const PRICE = { input: 1, output: 10 };

/** A vendor whose reply is a function of the request. Its batches end at once, unless `onBatch` is replaced. */
export async function vendor(name: (typeof VENDORS)[number] = "openai", changes = {}) {
  const api = await mockApi((call) => {
    const digest = digestOf(JSON.stringify([call.model, call.prompt]));
    return { text: JSON.stringify({ explanation: digest.toString("hex").slice(0, 8), score: 1 + (digest[0] % 5) }) };
  });
  const mock = mockBatches(api);
  const scenario = panel({ models: { main: `${name}/m` }, analyze: ["ibc"], ...changes });
  const options = { out: scratch(), report: false, env: KEYS, baseUrl: api.urlFor(name), prices: { [name]: PRICE } };
  const world = {
    api,
    mock,
    scenario,
    options,
    onBatch: (batch: MockBatch): unknown => mock.finish(batch),
    sizes: () => mock.batches.map(({ lines }) => lines.length),
    run: (more = {}) => run(scenario, { ...options, batch: true, ...more }),
    direct: () => run(scenario, { ...options, out: scratch() }),
  };
  mock.onCreated = (batch) => {
    const handler = world.onBatch(batch);
    return typeof handler === "function" ? (handler as never) : undefined;
  };
  return world;
}
