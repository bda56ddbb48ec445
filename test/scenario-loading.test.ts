import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@delibera/core";
import { bundledScenarios } from "@delibera/scenario";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { loadScenario } from "../packages/delibera/src/api/load.js";
import { ROOT, scratch } from "./support/cli.js";

const BASE = {
  items: [{ text: "One", gold: "flu" }],
  rounds: 2,
  task: { "top-k": { k: 2, labels: ["flu", "cold", "gout"] } },
  models: { main: { id: "simulated/a" } },
  before: { check: { task: "text", model: "main" } },
  agents: { panel: { count: 3, model: "main", temperature: 0.5, prompt: "Be brief." } },
  channels: { notes: { from: "check", to: "panel" } },
  topology: "ring",
};

const load = async (scenario, options = {}) => (await loadScenario(scenario, options)).experiment;
const resolved = async (scenario, set = {}) => (await load(scenario, { set })).conditions[0].spec;
const inFolder = (files, name = "s.yaml") => join(scratch(files), name);

test.each(bundledScenarios(join(ROOT, "scenarios")))("the bundled scenario %s loads", async (name) => {
  expect((await load(name)).conditions.length).toBeGreaterThan(0);
});

test("items in a scenario are read as typed, and may be bare text", async () => {
  const { items: _, ...rest } = { ...BASE, task: "multiple-choice" };
  const typed = "items:\n  - { id: 007, text: Which?, choices: [3.1, 3.10], gold: 3.10 } # A comment\n";
  const { items } = await load(inFolder({ "s.yaml": typed + stringify(rest) }));
  expect(items).toMatchObject([{ id: "007", gold: "3.10" }]);
  const withOptions = typed.replace("items:", "items:\n  sample: 1\n  list:");
  expect((await load(inFolder({ "s.yaml": withOptions + stringify(rest) }))).items).toEqual(items);
  expect((await load({ ...BASE, items: ["One", "Two"] })).items).toMatchObject([{ text: "One" }, { text: "Two" }]);
});

test("an empty section, and an item's empty field, count as absent", async () => {
  const items = [{ ...BASE.items[0], category: null }];
  expect(await resolved({ ...BASE, items, factors: null, anonymize: null, analyze: null })).toEqual(
    await resolved(BASE),
  );
});

test("a list of personas is the same experiment as a file of them", async () => {
  const file = inFolder({ "p.txt": "A doctor.\nA nurse.\n" }, "p.txt");
  const listed = await resolved(BASE, { "agents.panel.personas": ["A doctor.", "A nurse."] });
  expect(listed).toEqual(await resolved(BASE, { "agents.panel.personas": file }));
  expect(listed).not.toEqual(await resolved(BASE));
});

describe("the fingerprint", () => {
  test.each([
    ["seed", 1],
    ["rounds", 3],
    ["memory", "all"],
    ["reasks", 0],
    ["pairing", "independent"],
    ["task.top-k.k", 3],
    ["models.main.id", "simulated/b"],
    ["models.main.maxTokens", 99],
    ["models.main.fallback", ["simulated/b"]],
    ["before.check.prompt", "Check it."],
    ["agents.panel.count", 4],
    ["agents.panel.temperature", 0],
    ["agents.panel.identity", "someone"],
    ["agents.panel.template", "{{item.text}}? {{inbox}}"],
    ["channels.notes.to", "panel-1"],
    ["topology", "complete"],
    ["anonymize.peer", "redact"],
    ["schedule", "sequential"],
    ["supervisor", "median"],
  ])("changes with %s", async (path, value) => {
    expect(await resolved(BASE, { [path]: value })).not.toEqual(await resolved(BASE));
  });

  test("ignores aliases, replicates, names and the long form of a topology", async () => {
    const { topology, ...rest } = JSON.parse(JSON.stringify(BASE).replaceAll('"main"', '"other"'));
    const renamed = { ...rest, name: "x", replicates: 9, channels: { ...rest.channels, peer: { topology } } };
    expect(await resolved(renamed)).toEqual(await resolved(BASE));
  });

  test("follows what files hold, and not their paths or forms", async () => {
    const withFiles = (prefix, changes = {}) => {
      const contents = {
        "labels.txt": "flu\ncold\ngout\n",
        "prompt.md": "Be brief.\n",
        "personas.txt": "A nurse.\nA vet.\n",
        "edges.csv": "source,target,weight\npanel-1,panel-2,0.5\n",
        ...changes,
      };
      const files = Object.fromEntries(Object.entries(contents).map(([name, text]) => [prefix + name, text]));
      const scenario = {
        ...BASE,
        task: { "top-k": { k: 2, labels: `${prefix}labels.txt` } },
        agents: { panel: { count: 3, model: "main", prompt: `${prefix}prompt.md`, personas: `${prefix}personas.txt` } },
        topology: { file: { path: `${prefix}edges.csv` } },
      };
      return resolved(inFolder({ ...files, "s.yaml": stringify(scenario) }));
    };
    const first = await withFiles("a-");
    const saved = {
      "prompt.md": "\uFEFFBe brief.\r\n",
      "personas.txt": "# Cast\n- A nurse.\n\n- A vet.",
      "edges.csv": "My graph;;\nFrom;To;Weight\npanel-1;panel-2;0,5\n;;\n",
    };
    expect(await withFiles("b-", saved)).toEqual(first);
    for (const change of [
      { "labels.txt": "flu\ncold\nacne\n" },
      { "prompt.md": "Be long." },
      { "personas.txt": "A vet.\nA nurse.\n" },
      { "edges.csv": "source,target\npanel-2,panel-1\n" },
    ])
      expect(await withFiles("a-", change)).not.toEqual(first);
  });
});

describe("extends", () => {
  test("changes a group key by key", async () => {
    const { agents } = await resolved({ extends: "hidden-anchors", agents: { panel: { ids: ["x", "y"] } } });
    const base = await resolved("hidden-anchors");
    expect(agents.panel.voices).toEqual({
      x: base.agents.panel.voices["panel-1"],
      y: base.agents.panel.voices["panel-2"],
    });
  });

  test("reaches the peer topology under either name, as --set does", async () => {
    const ring = await resolved({ extends: "trust-identity-bias", topology: "ring" });
    expect(ring.channels.peer.topology.name).toBe("ring");
    expect(await resolved("trust-identity-bias", { topology: "ring" })).toEqual(ring);
    expect(await resolved(BASE, { "channels.peer.topology": "complete" })).toEqual(
      await resolved(BASE, { topology: "complete" }),
    );
  });

  test("takes the bundled scenario whose name the file has", async () => {
    const path = inFolder({ "hidden-anchors.yaml": "extends: hidden-anchors\nrounds: 2" }, "hidden-anchors.yaml");
    expect((await resolved(path)).rounds).toBe(2);
  });

  test("never lets a file of the same name replace the base's unasked", async () => {
    const folder = scratch({ "s.yaml": "extends: hidden-anchors" });
    mkdirSync(join(folder, "prompts"));
    writeFileSync(join(folder, "prompts/diagnose.md"), "Mine.");
    await expect(load(join(folder, "s.yaml"))).rejects.toThrow("may mean");
    writeFileSync(
      join(folder, "s.yaml"),
      "extends: hidden-anchors\nagents: { panel: { prompt: prompts/diagnose.md } }",
    );
    expect((await resolved(join(folder, "s.yaml"))).agents.panel.voices["panel-1"].prompt).toBe("Mine.");
  });
});

test("--set reaches names with dots, and a level's patch", async () => {
  const dotted = { ...BASE, models: { ...BASE.models, "gpt-5.2": "simulated/x" } };
  const { agents } = await resolved(dotted, { "agents.panel.model": "gpt-5.2", "models.gpt-5.2": "simulated/y" });
  expect(agents.panel.voices["panel-1"].model).toBe("simulated/y");
  const set = { "factors.family.mixed.agents.advocates.model": ["gpt", "claude"], "factors.family.claude": null };
  const { conditions } = await load("trust-identity-bias", { set });
  expect(conditions).toHaveLength(12);
  expect(conditions.at(-1).protocol.agents.map(({ voice }) => voice.model.alias)).toEqual(["gpt", "claude", "gpt"]);
});

test("a topology's option is reached under either name", async () => {
  const scenario = { ...BASE, topology: { star: { centre: "panel-1" } } };
  for (const path of ["topology.star.centre", "channels.peer.topology.star.centre"]) {
    const { channels } = await resolved(scenario, { [path]: "panel-2" });
    expect(channels.peer.topology.options.centre).toBe("panel-2");
  }
});

test("a control arm may lack the channel, and gets a notice", async () => {
  const { notices } = await load({ ...BASE, factors: { arm: { talk: {}, alone: { topology: null } } } });
  expect(notices).toEqual([expect.stringContaining("In condition alone: agents: no channel joins")]);
});

test("a supervisor that hears a step still hears the agents", async () => {
  const { channels } = await resolved(BASE, {
    supervisor: "median",
    "channels.brief": { from: "check", to: "supervisor" },
  });
  expect(channels.supervisor).toEqual({ from: ["panel"], to: ["supervisor"] });
});

describe("for any scenario", () => {
  const paths = (value, path = []) =>
    typeof value === "object"
      ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...paths(inner, [...path, key])])
      : [];
  const words = fc.constantFrom(
    "panel",
    "main",
    "check",
    "ring",
    "peer",
    "supervisor",
    "constructor",
    "__proto__",
    "",
    "a.b",
    "{{",
  );
  const junk = fc.oneof(
    words,
    fc.integer({ min: -1, max: 4 }),
    fc.jsonValue({ maxDepth: 2 }),
    fc.array(words),
    fc.dictionary(words, words),
  );
  const whole = {
    ...BASE,
    anonymize: { peer: ["redact"] },
    factors: { arm: { a: { seed: 1 } }, memory: [1, 2] },
    analyze: ["ibc"],
  };
  const place = fc.constantFrom(...paths(whole));
  const loadsOrExplains = (loading, start) =>
    loading.then(
      () => undefined,
      (error) => {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(start);
      },
    );

  test("a wrong value anywhere is accepted or refused with its line, and never crashes", async () => {
    const path = inFolder({});
    const property = fc.asyncProperty(place, junk, async (keys, value) => {
      const scenario = structuredClone(whole);
      keys.slice(0, -1).reduce((map, key) => map[key], scenario)[keys.at(-1)] = value;
      writeFileSync(path, stringify(scenario));
      await loadsOrExplains(load(path), /s\.yaml:\d+: /);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });

  test("the same holds for --set", async () => {
    const property = fc.asyncProperty(place, fc.array(words, { maxLength: 1 }), junk, (keys, more, value) =>
      loadsOrExplains(load(whole, { set: { [[...keys, ...more].join(".")]: value } }), /^(--set|scenario): /),
    );
    await fc.assert(property, { seed: 2, numRuns: 150 });
    expect(Object.keys(Object.prototype)).toEqual([]);
  });

  test("each cell of the factors is the scenario with that cell's values set", async () => {
    const values = (min) => fc.uniqueArray(fc.integer({ min, max: 6 }), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(values(0), values(2), async (rounds, counts) => {
      const { conditions } = await load({ ...BASE, factors: { rounds, "agents.panel.count": counts } });
      expect(conditions.map(({ name }) => name)).toEqual(
        rounds.flatMap((round) => counts.map((count) => `${round}/${count}`)),
      );
      const last = await resolved(BASE, { rounds: rounds.at(-1), "agents.panel.count": counts.at(-1) });
      expect(conditions.at(-1).spec).toEqual(last);
    });
    await fc.assert(property, { seed: 3, numRuns: 20 });
  });
});
