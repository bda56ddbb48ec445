import { expect, test } from "vitest";
import { opinionsOf } from "./run-record.js";
import { poolTranscripts } from "./transcripts.js";

const runOf = (condition, item, agentCount = 2) => ({
  ...{ condition, item, replicate: "0", status: "valid", dimensions: ["x"], decisions: [], turns: [] },
  agentAttributes: {},
  agents: Array.from({ length: agentCount }, (_, agent) => `a${agent}`),
  rounds: [Float64Array.from({ length: agentCount }, (_, agent) => (agent === 1 ? -5 : agent))],
});

test("past the budget whole items are left out, so that each one kept has every arm", () => {
  const runs = ["a", "b", "c"].flatMap((arm) => ["1", "2", "3", "4"].map((item) => runOf(arm, item)));
  const data = { runs: () => runs };
  const whole = poolTranscripts(data);
  expect(whole.size).toBe(4);
  const kept = poolTranscripts(data, undefined, whole.get("1").weight * 2.5);
  expect([...kept].map(([item, { entries }]) => [item, entries.length])).toEqual([
    ["1", 3],
    ["2", 3],
  ]);
  expect([...poolTranscripts(data, ["3"]).keys()]).toEqual(["3"]);
  expect(poolTranscripts(data, []).size).toBe(0);
});

test("a scripted agent's change is not a move of the panel", () => {
  const run = { ...runOf("a", "1"), rounds: [Float64Array.of(3, 2), Float64Array.of(1, 2)] };
  const outcomesWith = (scripted) =>
    poolTranscripts({ runs: () => [{ ...run, agentAttributes: { scripted } }] }).get("1").entries[0].outcomes;
  expect(outcomesWith(["true", "false"])).toEqual(["valid", "held still"]);
  expect(outcomesWith(["false", "true"])).toEqual(["valid", "moved"]);
});

test("a population is sampled, with the range of everyone", () => {
  const { agents, agentCount, rounds } = opinionsOf(runOf("a", "1", 100_000));
  expect([agentCount, agents.length]).toEqual([100_000, 14]);
  expect(rounds[0].opinions).toEqual(agents.map((agent) => Number(agent.slice(1))));
  expect(rounds[0]).toMatchObject({ low: [-5], high: [99_999] });
});
