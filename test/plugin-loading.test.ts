import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  analyze,
  defineAnonymizer,
  defineRule,
  defineSupervisor,
  defineTopology,
  exportStudy,
  InputError,
  PluginError,
  run,
  z,
} from "delibera";
import { describe, expect, test } from "vitest";
import { delibera, scratch } from "./support/cli.js";

const BASE = {
  items: [{ id: "a", text: "How many?" }],
  task: { number: { min: 0, max: 10 } },
  agents: { panel: { count: 3, model: "simulated" } },
  topology: "complete",
  analyze: [],
};
const scenario = (changes) => JSON.stringify({ ...BASE, ...changes }, null, 1);
const runIn = (folder, options = {}) =>
  run(join(folder, "s.yaml"), { out: join(folder, "out"), report: false, ...options });

const lonely = (imports = "") => `import { defineTopology, emptyGraph } from "delibera"; ${imports}
export default defineTopology({ name: "lonely", create: () => ({ graph: ({ agents }) => emptyGraph(agents) }) });`;

describe("loading", () => {
  test.each(["lonely.ts", "lonely.mjs"])("%s loads from beside the scenario, outside any project", async (file) => {
    const folder = scratch({ [file]: lonely(), "s.yaml": scenario({ plugins: [file], topology: "lonely" }) });
    const args = [
      "run",
      join(folder, "s.yaml"),
      "--out",
      join(folder, "out"),
      "--plugin",
      join(folder, file),
      "--json",
    ];
    const { code, stdout } = await delibera(args);
    expect(code).toBe(0);
    expect(JSON.parse(stdout).tables.counts[0].valid).toBe(1);
  });

  test("a package loads by name, with a list of plain objects", async () => {
    const folder = scratch({ "s.yaml": scenario({ plugins: ["@lab/plugins"], analyze: ["tally"] }) });
    const home = join(folder, "node_modules/@lab/plugins");
    mkdirSync(home, { recursive: true });
    writeFileSync(join(home, "package.json"), '{ "type": "module", "exports": { "import": "./main.js" } }');
    writeFileSync(
      join(home, "main.js"),
      `const analyze = (data) => ({ tables: [{ name: "tally", title: "Runs", rows: [{ runs: [...data.runs()].length }] }] });
      export const plugins = [{ kind: "analyzer", name: "tally", create: () => ({ needs: [], analyze }) }];`,
    );
    expect((await runIn(folder)).tables.tally).toEqual([{ runs: 1 }]);
  });

  test.each([
    ["absent.ts", "", /s\.yaml:\d+: plugins\.0: there is no file .*absent\.ts/],
    ["absent-package", "", /"absent-package" is no plugin file and no installed package/],
    ["p.ts", "export const x = ;", /p\.ts cannot be loaded/],
    ["p.ts", "export const x = 1;", /p\.ts exports no plugin/],
    ["p.ts", 'export default { kind: "topolgy", name: "x", create() {} };', /Did you mean "topology"/],
    [
      "p.ts",
      'export default { kind: "topology", name: "ring", create() {} };',
      /Two topology plugins are named "ring"/,
    ],
  ])("%s holding `%s` is refused", async (name, code, message) => {
    const error = await runIn(scratch({ "p.ts": code, "s.yaml": scenario({ plugins: [name] }) })).catch(
      (thrown) => thrown,
    );
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test("an analyzer given to `analyze` or `export` runs beside the study's own, unless others are named", async () => {
    const folder = scratch({ "s.yaml": scenario({ analyze: ["outcomes"] }) });
    await runIn(folder);
    const create = () => ({
      needs: [],
      analyze: () => ({ tables: [{ name: "mine", title: "Mine", rows: [{ n: 1 }] }] }),
    });
    const plugins = [
      { kind: "analyzer", name: "mine", create },
      { kind: "analyzer", name: "needy", options: z.strictObject({ size: z.number() }), create },
    ];
    const { tables, results } = await analyze(join(folder, "out"), { plugins });
    expect(tables).toMatchObject({ mine: [{ n: 1 }], outcomes: [{ runs: 1 }] });
    expect(results.skipped).toEqual([{ analyzer: "needy", reason: expect.stringContaining("--analyzer") }]);
    expect((await analyze(join(folder, "out"), { plugins, analyzers: ["outcomes"] })).tables.mine).toBeUndefined();
    const { files } = await exportStudy(join(folder, "out"), { plugins, formats: ["csv"], out: scratch() });
    expect(files.join()).toContain("mine.csv");
  });

  test("opening a study runs no plugin that it names", async () => {
    const folder = scratch({ "s.yaml": scenario({ plugins: ["marker.mjs"], analyze: ["marker"] }) });
    const marker = join(folder, "loaded");
    writeFileSync(
      join(folder, "marker.mjs"),
      `import { writeFileSync } from "node:fs";
      writeFileSync(${JSON.stringify(marker)}, "");
      export default { kind: "analyzer", name: "marker", create: () => ({ needs: [], analyze: () => ({ tables: [] }) }) };`,
    );
    await runIn(folder);
    rmSync(marker);
    const { results } = await analyze(join(folder, "out"));
    expect(existsSync(marker)).toBe(false);
    expect(results.skipped).toContainEqual({ analyzer: "marker", reason: expect.stringContaining("--plugin") });
    await analyze(join(folder, "out"), { plugins: [join(folder, "marker.mjs")] });
    expect(existsSync(marker)).toBe(true);
  });
});

describe("a changed plugin", () => {
  const files = {
    "p.ts": lonely('import "./helper.js";\n'),
    "helper.ts": "export const n = 1;\n",
    "s.yaml": scenario({
      plugins: ["p.ts"],
      topology: "lonely",
      factors: { arm: { first: {}, second: { rounds: 2 } } },
    }),
  };
  const arm = (name) => ({ set: { "factors.arm": [name] } });

  const edited = {
    "p.ts": files["p.ts"].replace("emptyGraph(agents)", "({ sources: [0], targets: [1] })"),
    "helper.ts": "export const n = 2;\n",
  };

  test.each([
    ["p.ts", "first"],
    ["p.ts", "second"],
    ["helper.ts", "second"],
  ])("in %s is refused for the %s arm", async (file, name) => {
    const folder = scratch(files);
    await runIn(folder, arm("first"));
    writeFileSync(join(folder, file), edited[file]);
    await expect(runIn(folder, arm(name))).rejects.toThrow(/topology\/lonely[\s\S]*--reuse/);
  });

  test("is accepted where every stored deliberation replays as it was, as after a comment", async () => {
    const folder = scratch(files);
    await runIn(folder, arm("first"));
    writeFileSync(join(folder, "p.ts"), `// Nobody hears anybody.\n${files["p.ts"]}`);
    expect((await runIn(folder)).tables.counts.map(({ valid }) => valid)).toEqual([1, 1]);
  });

  test("is not one that was saved with other line endings", async () => {
    const folder = scratch(files);
    await runIn(folder);
    writeFileSync(join(folder, "p.ts"), files["p.ts"].replaceAll("\n", "\r\n"));
    expect((await runIn(folder)).calls.made).toBe(0);
  });

  test("is refused when Node still holds the old helper", async () => {
    const folder = scratch({ ...files, "p.ts": lonely('import "./helper.mjs";'), "helper.mjs": "" });
    await runIn(folder);
    writeFileSync(join(folder, "helper.mjs"), "export const n = 2;");
    await expect(runIn(folder, { out: join(folder, "other") })).rejects.toThrow(/helper\.mjs has changed/);
  });
});

describe("errors", () => {
  const runWith = (plugin, changes) =>
    run({ ...BASE, ...changes }, { out: scratch(), plugins: [plugin], report: false });
  const fail = () => {
    throw new TypeError("no luck");
  };
  const topology = (create) => [defineTopology({ name: "mine", create }), { topology: "mine" }];
  const rule = (instance) => [
    defineRule({ name: "mine", create: () => instance }),
    { agents: { a: { count: 2, rule: "mine" } } },
  ];
  const supervisor = (review) => [
    defineSupervisor({ name: "mine", create: () => ({ review }) }),
    { supervisor: "mine" },
  ];

  test("a misspelt plugin or option is refused with the nearest name, even if its schema is not strict", async () => {
    const plugin = defineTopology({ name: "rooms", options: z.object({ size: z.int().default(2) }), create: fail });
    await expect(runWith(plugin, { topology: "roms" })).rejects.toThrow('Did you mean "rooms"?');
    await expect(runWith(plugin, { topology: { rooms: { sise: 3 } } })).rejects.toThrow('Did you mean "size"?');
  });

  test.each([
    [/topology plugin "mine" failed: no luck/, ...topology(fail)],
    [/topology plugin "mine" failed: no luck/, ...topology(() => ({ graph: fail }))],
    [/rule plugin "mine" failed: no luck/, ...rule({ begin: () => ({ step: fail }) })],
    [/supervisor plugin "mine" failed: no luck/, ...supervisor(async () => fail())],
    [/"mine" .* from create: it returned nothing/, ...topology(() => {})],
    [/"mine" .* from graph: expected a graphology graph/, ...topology(() => ({ graph: () => [["a", "b"]] }))],
    [/"mine" .* from step: it may not be async/, ...rule({ begin: () => ({ step: async () => {} }) })],
    [
      /"mine" .* from speak: expected an opinion of 1/,
      ...rule({ needsModel: false, speak: () => ({ opinion: Float64Array.of(1, 2), text: "" }) }),
    ],
    [/"mine" .* from review: action: .* Did you mean "stop"/, ...supervisor(() => ({ action: "Stop" }))],
    [
      /"mine" .* from apply: 0\.channel: is missing/,
      defineAnonymizer({
        name: "mine",
        create: () => ({ hides: [], apply: (inbox) => inbox.map(({ text }) => ({ text })) }),
      }),
      { anonymize: { peer: "mine" } },
    ],
  ])("%s", async (message, plugin, changes) => {
    const error = await runWith(plugin, changes).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(PluginError);
    expect(error.message).toMatch(message);
  });

  test("an instance of a class keeps its private state", async () => {
    class Stopper {
      #action = "stop";
      review() {
        return { action: this.#action };
      }
    }
    const { calls } = await runWith(defineSupervisor({ name: "mine", create: () => new Stopper() }), {
      supervisor: "mine",
    });
    expect(calls.made).toBe(3);
  });
});
