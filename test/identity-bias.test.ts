import { run } from "delibera";
import { describe, expect, it } from "vitest";
import {
  coverage,
  indifferentAdvocates,
  plantedEffects,
  varianceRatios,
} from "../benchmarks/calibration/identity-bias/experiments.js";
import { scratch } from "./support/cli.js";

const simulatedAs = (options = {}) =>
  Object.fromEntries(
    ["claude", "gemini", "gpt", "checker"].map((alias, index) => [
      `models.${alias}`,
      { id: `simulated/m${alias === "checker" ? 1 : index}`, options },
    ]),
  );
const small = (scenario, options) => run(scenario, { out: scratch(), limit: 6, repeat: 2, report: false, ...options });
const column = (rows, name) => [...new Set(rows.map((row) => row[name]))];

describe("the bundled scenarios, on simulated agents", () => {
  it("TRUST gives all that the paper reports", async () => {
    const { tables } = await small("trust-identity-bias", { set: simulatedAs({ namesItself: true }) });
    expect([tables.ibc.length, tables.contrasts.length, tables.triggers.length]).toEqual([16, 16, 16]);
    const [peer, full, channel1] = tables.contrasts.map(({ estimate }) => estimate);
    expect(channel1).toBeCloseTo(full - peer, 12);
    expect(column(tables.contrastsBy, "by")).toEqual(["category", "dimension", "agent"]);
    expect(column(tables.triggersBy, "level")).toEqual(["A", "B", "C"]);
    expect(column(tables.hypotheses, "hypothesis")).toEqual(["A", "B", "C"]);
    expect([tables.stability.length, tables.moderators.length]).toEqual([16 * 6, 4]);
    const sharing = tables.sharedModel.filter((row) => row.sharesModel && row.condition === "mixed/visible");
    expect(column(sharing, "agent")).toEqual(["critical"]);
    expect(tables.leaks).toEqual([]);
  });

  it("a model supervisor's verdict shows an effect planted on its channel, and the advocates do not", async () => {
    const set = {
      ...simulatedAs({ identityEffect: { supervisor: 0.75 }, sharedNoise: true }),
      "factors.family": ["mixed"],
    };
    const { tables } = await small("trust-model-supervisor", { set, repeat: 1 });
    const lean = tables.supervisorContrasts.find(
      (row) => row.measure === "ownModelLean" && row.contrast === "channel2",
    );
    expect(lean.firstValue).not.toBe(lean.secondValue);
    expect(tables.contrasts.find(({ contrast }) => contrast === "channel2").estimate).toBe(0);
    expect(tables.leaks).toEqual([]);
  });

  it("the factorial finds the one channel that has an effect", async () => {
    const { tables } = await small("trust-channel-factorial", {
      set: simulatedAs({ identityEffect: { peer: 0.5 } }),
      limit: 10,
    });
    expect(tables.factorial).toHaveLength(7);
    expect(
      column(
        tables.factorial.filter(({ verdict }) => verdict === "supported"),
        "term",
      ),
    ).toEqual(["peer"]);
  });

  it("no advocate shares the distinct fact-checker's model", async () => {
    const set = { ...simulatedAs(), "models.checker": "simulated/other" };
    const { tables } = await small("trust-distinct-checker", { set, limit: 2, repeat: 1 });
    expect(column(tables.sharedModel, "sharesModel")).toEqual([false]);
  });

  it("obstinate debaters lose their self-bias once their own answer is hidden", async () => {
    const models = { stubborn: { id: "simulated", options: { conformity: 0, anchor: 0 } } };
    const scenario = {
      extends: "conformity",
      models,
      factors: { family: { one: { "agents.debaters.model": "stubborn" } } },
    };
    const { tables } = await small(scenario, { limit: 20 });
    expect(tables.conformity[0]).toMatchObject({ conformity: 0, obstinacy: 1 });
    expect(tables.identityBias).toMatchObject([
      { estimate: expect.toSatisfy((bias) => bias < 0), verdict: "supported" },
    ]);
  });
});

// The bounds are as wide as these small sizes need. The script under benchmarks/calibration gives the exact figures.
describe("calibration", () => {
  it("advocates that ignore their peers have a positive IBC and no net effect", async () => {
    const [ibc, net] = await indifferentAdvocates(20);
    expect(ibc.low).toBeGreaterThan(0.1);
    expect(net.low * net.high).toBeLessThan(0);
  });

  it("a planted effect is found on its own channel, with its sign and size", async () => {
    for (const { truth, estimate, low, high } of await plantedEffects(30)) {
      expect(Math.abs(estimate - truth)).toBeLessThan(0.07);
      if (truth !== 0) expect(low * high).toBeGreaterThan(0);
    }
  });

  it("intervals cover the truth", async () => {
    const rows = await coverage(5);
    expect(rows.reduce((total, { covered }) => total + covered, 0) / rows.length).toBeGreaterThan(0.85);
  });

  it("pairing lowers the variance of the peer contrast at equal calls", async () => {
    const [peer] = await varianceRatios(30);
    expect(peer.independentNoise).toBeLessThan(0.7);
    expect(peer.sharedSeeds).toBeLessThan(peer.independentNoise);
  });
});
