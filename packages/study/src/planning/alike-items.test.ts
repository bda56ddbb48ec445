import { Random, sum } from "@delibera/stats";
import { plan } from "delibera";
import { expect, test } from "vitest";
import { fail, panel, runWith, scripted } from "../../../../test/runs/scripted.js";
import { scratch } from "../../../../test/support/cli.js";
import { alikeItems } from "./alike-items.js";

const protocol = { condition: "only" };
const jobsOf = (items) => items.map((item) => ({ protocol, item, replicate: 0 }));
const counted = (sets, figure) => sum(sets.map((set) => set.length * figure(set[0][0].item)));

test("a sample keeps the total length under a long tail, and each rare kind of item", () => {
  const random = new Random("lengths");
  const items = Array.from({ length: 20_000 }, (_, at) => ({
    id: String(at),
    text: "x".repeat(at === 7 ? 2e6 : Math.exp(5 + 1.5 * random.normal())),
    fields: { choices: at % 1999 === 0 ? "a|b|c" : "a|b" },
  }));
  const sets = alikeItems(jobsOf(items), []).flat();
  expect(sets.length).toBeLessThan(1200);
  expect(counted(sets, () => 1)).toBe(20_000);
  expect(counted(sets, ({ fields }) => Number(fields.choices === "a|b|c"))).toBe(11);
  expect(counted(sets, ({ text }) => text.length) / sum(items.map(({ text }) => text.length))).toBeCloseTo(1, 2);
  expect(alikeItems(jobsOf(items.slice(0, 1999)), []).flat()).toHaveLength(1999);
});

test("a plan from a sample says so, and counts the calls that a reused study leaves", async () => {
  const items = Array.from({ length: 2000 }, (_, at) => ({ id: `i${at}`, text: `Claim ${at}` }));
  const studyOf = (some) =>
    panel({ items: some, rounds: 0, agents: { panel: { count: 1, model: "main" } }, topology: undefined });
  const provider = scripted();
  const { folder } = await runWith(provider, studyOf(items.slice(500, 531)));
  const { calls, sample, notices } = await plan(studyOf(items), {
    plugins: [provider.plugin],
    out: scratch(),
    reuse: [folder],
  });
  expect(calls).toEqual({ low: 1969, high: 1969 });
  expect(sample.played).toBeLessThan(1100);
  expect(notices.join()).toContain("of the 2,000 items");
});

test("a plan from a sample counts what a reused study lacks, where that was stopped half-way", async () => {
  const random = new Random("lengths");
  const items = Array.from({ length: 2000 }, (_, at) => ({ id: `i${at}`, text: "x".repeat(1 + random.integer(3000)) }));
  const study = panel({ items, rounds: 0, agents: { panel: { count: 1, model: "main" } }, topology: undefined });
  const provider = scripted((_, { number }) => number > 1000 && fail("quota"));
  const stopped = scratch();
  await expect(runWith(provider, study, { out: stopped })).rejects.toThrow("it failed");
  const { calls } = await plan(study, { plugins: [provider.plugin], out: scratch(), reuse: stopped });
  expect(calls.low).toBeGreaterThanOrEqual(1000);
  expect(calls.high).toBeLessThan(1010);
});
