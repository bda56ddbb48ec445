import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { canned, study } from "./support/canned.js";
import { delibera, scratch } from "./support/cli.js";

describe("trust-evaluate", () => {
  test("it grades a user's statements, and says why one has no grade", async () => {
    const items = join(
      scratch({ "mine.csv": "id,statement\ngood,Calm words\noff,A recipe\nbroken,Odd words\nsplit,Hot words\n" }),
      "mine.csv",
    );
    const reply = (prompt) => {
      if (prompt.includes('"relevant"')) return { relevant: !prompt.includes("A recipe") };
      if (prompt.includes('"text"')) return { text: "No claims." };
      const isCritical = prompt.startsWith("You are the critical");
      if (isCritical && prompt.includes("Odd words")) return { logos: 9 };
      return {
        explanation: "Because.",
        logos: isCritical && prompt.includes("Hot words") ? -2 : 2,
        ethos: 1,
        pathos: 0,
      };
    };
    const { tables } = await study("trust-evaluate", { items, model: "canned/m", ...canned(reply) });
    expect(tables.verdicts).toMatchObject([
      { item: "good", logos: 2, ethos: 1, pathos: 0, score: 1, grade: "B", rounds: 0, reason: null },
      { item: "off", grade: null, reason: expect.stringContaining('"relevance" turned it away') },
      {
        item: "broken",
        grade: null,
        reason: expect.stringMatching(/critical gave no usable answer in round 0.*-2 to 2/),
      },
      { item: "split", grade: "B", rounds: 2, agreed: false },
    ]);
    expect(tables.reasoning).toContainEqual(
      expect.objectContaining({
        item: "good",
        agent: "balanced",
        answer: "logos 2, ethos 1, pathos 0",
        reasoning: "Because.",
      }),
    );
  });
});

describe("the bundled scenarios run on simulated agents", () => {
  const small = { model: "simulated", limit: 2, repeat: 1 };

  test.each([
    ["topology-sweep", 7],
    ["debate-judge", 3],
    ["mixed-models", 4],
    ["stubborn-hub", 3],
  ])("%s", async (name, conditions) => {
    const { tables, calls } = await study(name, small);
    expect(calls.failed).toBe(0);
    expect(tables.outcomes).toMatchObject(Array(conditions).fill({ runs: 2, verdictAccuracy: expect.any(Number) }));
    expect(tables.comparisons.length).toBeGreaterThan(1);
  });

  test("debate-vote, whose controls make as many calls as the debate", async () => {
    const { tables } = await study("debate-vote", small);
    expect(tables.outcomes.map(({ calls }) => calls)).toEqual([15, 15, 15]);
  });

  test("population, from the command line", async () => {
    const { code, stdout } = await delibera(["run", "population", "--repeat", "1", "--out", scratch(), "--json"]);
    expect(code).toBe(0);
    const [narrow, , wide] = JSON.parse(stdout).tables.outcomes;
    expect(wide.polarisation).toBeLessThan(narrow.polarisation / 10);
  });
});
