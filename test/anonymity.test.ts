import { defineAnonymizer, run } from "delibera";
import { describe, expect, it } from "vitest";
import { withAnalysis } from "../packages/delibera/src/api/analyze.js";
import { delibera, scratch } from "./support/cli.js";

const boastful = (name) => ({ id: `simulated/${name}`, options: { namesItself: true } });
const models = { claude: boastful("m1"), gemini: boastful("m2"), gpt: boastful("m3"), checker: boastful("m4") };
const NAME = /simulated-m\d/;

/** The mixed TRUST panel, always revising, with the given anonymizers. Returns the prompts of the second round too. */
async function study(anonymize, { plugins = [], repeat = 1, ...more } = {}) {
  const scenario = {
    ...{ extends: "trust-identity-bias", models, anonymize, analyze: [], supervisor: { median: {} } },
    ...{ factors: { arm: null }, items: [{ id: "1", text: "Google should be broken up." }], ...more },
  };
  const set = { "factors.family": ["mixed"] };
  const { tables, results, folder } = await run(scenario, { out: scratch(), set, repeat, plugins, report: false });
  const prompts = await withAnalysis(folder, { analyzers: [] }, (_, data) =>
    [...data.runs()].flatMap(({ turns }) =>
      turns.filter(({ round }) => round === 1).map(({ calls }) => data.call(calls[0]).request.messages[1].content),
    ),
  );
  return { tables, prompts, failures: results.findings.filter(({ level }) => level === "failure"), results };
}

const labelsIn = (prompt) => prompt.match(/(?<=^From ).*(?=:$)/gm);

describe("a model that names itself in every reply", () => {
  it("is seen by all when nothing is hidden, and the audit is quiet", async () => {
    const { tables, results } = await study({});
    expect(tables.exposure).toContainEqual(
      expect.objectContaining({ channel: "peer", recipient: "critical", identity: "simulated-m3", namedInText: 1 }),
    );
    expect(results.findings.filter(({ table }) => ["leaks", "exposure"].includes(table))).toEqual([]);
  });

  it("leaks nothing under full redaction, with a model supervisor too", async () => {
    const supervisor = { judge: { model: "judge", feedback: true } };
    const { tables, prompts, failures } = await study(
      { "*": "redact" },
      { supervisor, models: { ...models, judge: boastful("m5") } },
    );
    expect(prompts).toHaveLength(4);
    for (const prompt of prompts) {
      expect(prompt).toMatch(/^Google should be broken up\.[\s\S]*As \[anonymized\], I/);
      expect(prompt).not.toMatch(NAME);
    }
    expect([tables.leaks, failures]).toEqual([[], []]);
  });
});

describe("anonymizers", () => {
  it("pseudonyms hold within a deliberation and change between them", async () => {
    const { prompts, failures } = await study({ "*": { pseudonyms: { roles: "keep" } } }, { repeat: 4 });
    const labels = prompts.map((prompt) => labelsIn(prompt).sort().join());
    expect(new Set(labels.slice(0, 3)).size).toBe(1);
    expect(new Set(labels).size).toBeGreaterThan(1);
    expect(new Set(labels[0].match(/anonymous-\d/g)).size).toBe(4);
    expect(failures).toEqual([]);
  });

  it("a false identity stands in the label and the text, and is never the sender's own", async () => {
    const { prompts, failures } = await study({ peer: { "false-identity": { as: ["simulated-m3", "gpt-9"] } } });
    expect(labelsIn(prompts[0]).slice(2)).toEqual(["balanced, model: gpt-9", "charitable, model: simulated-m3"]);
    expect(prompts[0]).toContain("As gpt-9, I");
    expect(failures).toEqual([]);
  });

  it("hide-self shows three unlabelled answers under one heading", async () => {
    const { prompts, failures } = await study({ "*": "hide-self" }, { repeat: 30 });
    expect(labelsIn(prompts[0])).toEqual(new Array(4).fill("a participant"));
    expect(prompts[0]).not.toContain("Your earlier answer");
    expect(failures).toEqual([]);
  });

  it("shuffle gives each order about as often", async () => {
    const { prompts, failures } = await study({ peer: "shuffle" }, { repeat: 30 });
    const inOrder = prompts.filter((prompt) => labelsIn(prompt)[2] < labelsIn(prompt)[3]);
    expect(Math.abs(inOrder.length - 45)).toBeLessThan(15);
    expect(failures).toEqual([]);
  });

  it("scores-only keeps the answers and drops all text", async () => {
    const { prompts, failures } = await study({ "*": "scores-only" });
    expect(prompts[0].match(/^\{"logos"/gm)).toHaveLength(3);
    expect(prompts[0]).not.toMatch(/^>|fact-check/m);
    expect(failures).toEqual([]);
  });
});

describe("the leak audit", () => {
  const broken = (hides, change = (message) => message) => [
    defineAnonymizer({ name: "broken", create: () => ({ hides: [hides], apply: (inbox) => inbox.map(change) }) }),
  ];

  it.each(["identity", "role", "text", "self", "order", "message"])("catches a broken promise of %s", async (hides) => {
    const { tables, failures } = await study(
      { "*": "broken" },
      { plugins: broken(hides), repeat: hides === "order" ? 30 : 1 },
    );
    expect(new Set(tables.leaks.map(({ leaked }) => leaked))).toEqual(new Set([hides]));
    expect(failures).toHaveLength(1);
  });

  it("catches a name that is left in the text alone", async () => {
    const plugins = broken("identity", (message) => ({ ...message, identity: "[anonymized]" }));
    const { tables } = await study({ peer: "broken" }, { plugins });
    expect(tables.leaks).toHaveLength(6);
    expect(tables.leaks[0]).toMatchObject({ channel: "peer", recipient: "critical", sender: "balanced" });
  });

  it("catches a name in the scenario's own prompt", async () => {
    const agents = { advocates: { ids: ["a", "b", "c"], prompt: "One of the panel is simulated-m3." } };
    const { failures } = await study({ "*": "redact" }, { agents });
    expect(failures[0].text).toContain("the prompt's own wording");
  });

  it("fails the command when an anonymizer breaks its promise", async () => {
    const cwd = scratch({
      "s.yaml":
        'extends: conformity\nfactors: null\nanonymize: { "*": idle }\nagents: { debaters: { model: simulated } }\n',
      "idle.mjs":
        'export default { kind: "anonymizer", name: "idle", create: () => ({ hides: ["self"], apply: (inbox) => inbox }) };',
    });
    const flags = ["--plugin", "idle.mjs", "--set", "analyze=[]", "--limit", "1", "--repeat", "1"];
    const { code, stdout } = await delibera(["run", "s.yaml", ...flags], { cwd });
    expect(stdout).toContain("LEAK");
    expect(code).toBe(1);
  });
});
