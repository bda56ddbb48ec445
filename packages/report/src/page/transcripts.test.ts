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
  const file = { has: [], runs: () => runs };
  const study = {
    has: ["prompts"],
    items: ["1", "2", "unplayed", "3", "4"].map((id) => ({ id })),
    conditions: ["a", "b", "c"].map((name) => ({ name })),
    runs: (only) => runs.filter(({ condition }) => condition === only.condition),
  };
  for (const data of [file, study]) {
    const kept = (...limits) => Array.from(poolTranscripts(data, ...limits), (one) => [one.item, one.entries.length]);
    const [{ weight }] = poolTranscripts(data);
    expect(kept()).toHaveLength(4);
    expect(kept(undefined, weight * 2.5)).toEqual([
      ["1", 3],
      ["2", 3],
    ]);
    expect(kept(undefined, weight / 2)).toEqual([["1", 2]]);
    expect(kept(["3"])).toEqual([["3", 3]]);
    expect(kept([])).toEqual([]);
  }
});

test("a population is sampled, with the range of everyone", () => {
  const { agents, agentCount, rounds } = opinionsOf(runOf("a", "1", 100_000));
  expect([agentCount, agents.length]).toEqual([100_000, 14]);
  expect(rounds[0].opinions).toEqual(agents.map((agent) => Number(agent.slice(1))));
  expect(rounds[0]).toMatchObject({ low: [-5], high: [99_999] });
});
