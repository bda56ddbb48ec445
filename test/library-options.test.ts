import { join } from "node:path";
import { analyze, InputError, plan, report, run } from "delibera";
import { expect, test } from "vitest";
import { delibera, scratch } from "./support/cli.js";

const FILES = { "t.csv": "round,agent,value,neighbours\n0,a,0,b\n0,b,4,a\n1,a,1,b\n1,b,3,a\n", "s.yaml": "rounds: 1" };

test.each([
  [run, { baseURL: "http://127.0.0.1:1" }, 'Did you mean "baseUrl"?'],
  [run, { budjet: 5 }, 'Did you mean "budget"?'],
  [plan, { budget: Number.NaN }, "received NaN"],
  [plan, { model: 1n }, "received a value of type bigint"],
  [plan, { plugins: "mine.ts" }, "[mine.ts]"],
  [plan, { set: ["rounds=1"] }, "options.set: expected a map"],
])("%#: a study refuses a wrong option", async (action, options, fix) => {
  const refused = action("hidden-anchors", { model: "simulated", limit: 1, out: scratch(), ...options });
  await expect(refused).rejects.toThrow(InputError);
  await expect(refused).rejects.toThrow(fix);
});

test.each([
  [analyze, { analyzer: ["ibc"] }, 'Did you mean "analyzers"?'],
  [report, { analyzers: "ibc" }, "[ibc]"],
])("%#: an analysis refuses a wrong option", async (action, options, fix) => {
  await expect(action(join(scratch(FILES), "t.csv"), options)).rejects.toThrow(fix);
});

test("a scenario and a study, each in the other's place, are named for what they are", async () => {
  const folder = scratch({ ...FILES, "study.db": "" });
  await expect(analyze(join(folder, "s.yaml"))).rejects.toThrow("is a scenario");
  await expect(plan(folder)).rejects.toThrow("is a study's folder");
});

test("--analyzer adds up when it is repeated", async () => {
  const args = ["analyze", "t.csv", "--analyzer", "ibc", "--analyzer", "hull", "--json"];
  const { tables } = JSON.parse((await delibera(args, { cwd: scratch(FILES) })).stdout);
  expect(Object.keys(tables)).toEqual(expect.arrayContaining(["ibc", "escape"]));
});
