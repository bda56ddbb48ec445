import { defineProvider, run } from "delibera";
import { expect, test } from "vitest";
import { calibrateAnchorProbe } from "../benchmarks/calibration/anchor-probe.js";
import { delibera, scratch } from "./support/cli.js";

const probe = (options, set = {}, more = {}) =>
  run("anchor-probe", {
    out: scratch(),
    report: false,
    set: { "models.llama": { id: "simulated/m", options }, ...set },
    ...more,
  });

test("the bundled scenario finds the simulated model's anchor in 80 calls", async () => {
  const { code, stdout } = await delibera(["run", "anchor-probe", "--model", "simulated", "--json"], {
    cwd: scratch(),
  });
  const { tables, calls } = JSON.parse(stdout);
  expect([code, calls.made]).toEqual([0, 80]);
  expect(tables.anchorVerdicts).toMatchObject([{ verdict: "anchor", items: 10, probes: 40, hiddenBeta: null }]);
});

test.each([
  [{ anchor: 0 }, "inconclusive"],
  [{ anchor: 0.15 }, "anchor"],
  [{ anchor: 0.15, invalidRate: 0.4 }, "anchor"],
  [{ anchor: 1, conformity: 0 }, "no memory"],
])("agents with %o are judged %s", async (options, verdict) => {
  const { tables } = await probe(options, { reasks: 1 });
  expect(tables.anchorVerdicts[0].verdict).toBe(verdict);
});

test("an agent that repeats the list shown as its own has a memory of about 1, and no anchor is claimed", async () => {
  const labels = [..."abcdefg"];
  const parrot = defineProvider({
    name: "parrot",
    create: () => ({
      async complete({ messages, seed }) {
        const ranking = [50, 30, 20].map((percent, at) => ({ label: labels[(seed % 3) + at], percent }));
        const own = /Your earlier answer\n.*\n(.*)/.exec(messages[1].content)?.[1];
        return { ending: "complete", model: "parrot", text: own ?? JSON.stringify({ ranking }) };
      },
    }),
  });
  const set = {
    "models.llama": "parrot/m",
    task: { "top-k": { k: 3, labels } },
    items: ["One", "Two", "Three", "Four"],
  };
  const [row] = (await probe({}, set, { plugins: [parrot] })).tables.anchorVerdicts;
  expect(row).toMatchObject({ verdict: "inconclusive", z: null, p: 1 });
  expect(row.memory).toBeCloseTo(1, 0.5);
});

test("the lean is the weight that a reply gives to the first answers", async () => {
  const labels = [..."abcde"];
  const first = [50, 25, 15, 7, 3].map((percent, at) => ({ label: labels[at], percent }));
  const anchored = defineProvider({
    name: "anchored",
    create: () => ({
      async complete({ messages }) {
        const own = /Your earlier answer\n.*\n(.*)/.exec(messages[1].content)?.[1];
        const ranking = (own ? JSON.parse(own).ranking : first).map(({ label, percent }) => ({
          label,
          percent: Math.round(0.7 * percent + 0.3 * first[labels.indexOf(label)].percent),
        }));
        return { ending: "complete", model: "anchored", text: JSON.stringify({ ranking }) };
      },
    }),
  });
  const set = { "models.llama": "anchored/m", task: { "top-k": { k: 5, labels } }, items: [..."ABCDEFGH"] };
  const [row] = (await probe({}, set, { plugins: [anchored], repeat: 5 })).tables.anchorVerdicts;
  expect(row).toMatchObject({ verdict: "anchor", lean: expect.closeTo(0.3, 1.3) });
  expect([row.leanLow < 0.3, row.leanHigh > 0.3]).toEqual([true, true]);
});

test("a design under which the test would not be exact is refused", async () => {
  await expect(probe({}, { topology: "ring" })).rejects.toThrow("needs topology: complete");
  await expect(probe({}, { rounds: 2 })).rejects.toThrow("needs rounds: 1");
});

test("the verdict meets its targets on a few simulated studies", () => {
  expect(calibrateAnchorProbe({ quick: true, seed: 1 })).toEqual([]);
});
