import { expect, test } from "vitest";
import { Detector } from "./detector.js";
import { inspectPrompt } from "./inspect-run.js";
import { cutSentPrompt } from "./sent-prompt.js";

test("a message that was clean in one prompt is caught where another prompt shows it otherwise", () => {
  const from = { id: "a#1", channel: "peer", sender: "a", round: 0, section: "peer", fields: { text: [2, 17] } };
  const facts = {
    promisesOn: () => ["identity"],
    names: new Map([["a", ["ollama/qwen2.5"]]]),
    detector: new Detector(["ollama/qwen2.5"]),
    item: " ",
    inspected: new Map(),
    searched: new Map(),
  };
  const latestOf = new Map();
  const brokenIn = (content) => {
    const sent = cutSentPrompt([{ role: "user", content }], [{ message: 0, start: 0, end: 17, from }], latestOf);
    return inspectPrompt(sent, { agent: "b" }, facts)[0].broken.map(([promise]) => promise);
  };
  const clean = "> I, someone, say";
  expect([clean, "> I, qwen2.5, say", clean, `${clean}\nThat was qwen2.5.`, clean].map(brokenIn)).toEqual([
    [],
    ["identity"],
    [],
    ["identity"],
    [],
  ]);
});
