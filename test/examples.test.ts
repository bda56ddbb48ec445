import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { checkPlugin, Random, run, sparseRows } from "delibera";
import { expect, onTestFinished, test } from "vitest";
import baseModel from "../examples/plugins/base-model.js";
import committees from "../examples/plugins/committees.js";
import delphi from "../examples/plugins/delphi.js";
import holdouts from "../examples/plugins/holdouts.js";
import plainStyle from "../examples/plugins/plain-style.js";
import trimmedMean from "../examples/plugins/trimmed-mean.js";
import { withExamples } from "../scripts/embed-examples.js";
import { ROOT, scratch } from "./support/cli.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const examples = readdirSync(join(ROOT, "examples/plugins")).filter((name) => name.endsWith(".ts"));

test.each(["docs/plugins.md", "docs/library.md", "docs/recipes.md", "docs/scorers.md"])(
  "%s shows the files as they are (`npm run docs` mends it)",
  (page) => {
    expect(read(page)).toContain("<!-- file: ");
    expect(read(page)).toBe(withExamples(read(page)));
  },
);

test.each(examples.filter((name) => name !== "base-model.ts"))("%s keeps its contract", async (name) => {
  const { default: plugin } = await import(join(ROOT, "examples/plugins", name));
  expect(
    (await checkPlugin(plugin, { model: plugin.name, log: join(ROOT, "examples/plugins/chat-log.jsonl") })).problems,
  ).toEqual([]);
});

test("the scenario runs with its six plugins", async () => {
  const { tables } = await run(join(ROOT, "examples/plugins/scenario.yaml"), { out: scratch(), report: false });
  expect(tables.counts.map(({ valid }) => valid)).toEqual([12, 12]);
  expect(tables.holdouts.map(({ items }) => items)).toEqual([4, 4]);
});

test("base-model keeps its contract against a mock of llama.cpp", async () => {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(await json(request));
    const content = '{"explanation":"Why not.","answer":"red"}';
    response.end(JSON.stringify({ content, model: "m", stop_type: "eos", tokens_evaluated: 9, tokens_predicted: 4 }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close());
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  expect((await checkPlugin(baseModel, { model: "base-model/m", baseUrl })).problems).toEqual([]);
  expect(bodies).toMatchObject([
    { prompt: expect.stringContaining("Sample question"), json_schema: { type: "object" } },
  ]);
});

test("three committees of three are joined by their chairs alone", () => {
  const graph = committees.create({ size: 3 }).graph({ agents: [..."abcdefghi"], random: new Random(1) });
  expect(graph.mapNodes((node) => graph.inDegree(node)).sort()).toEqual([2, 2, 2, 2, 2, 2, 4, 4, 4]);
});

test("plain-style drops markup and surplus words", () => {
  const [shown] = plainStyle.create({ words: 3 }).apply([{ role: "expert", text: "## Yes 🎉\n- **it** is so" }]);
  expect(shown).toEqual({ role: null, text: "Yes it is" });
});

test("trimmed-mean ignores one zealot on each side", () => {
  const graph = sparseRows(5, { sources: [1, 2, 3, 4], targets: [0, 0, 0, 0] });
  const previous = Float64Array.of(10, -1000, 13, 16, 1000);
  const next = previous.slice();
  trimmedMean
    .create({ trim: 1 })
    .begin()
    .step({ members: [0], dimensionCount: 1, graph, previous, next });
  expect(next[0]).toBe(13);
});

test("delphi stops on close quartiles, unless someone is missing", () => {
  const review = (missing) =>
    delphi
      .create({ spread: 2 })
      .review({ heard: [0, 1, 2, 3, 4], missing, opinionOf: (agent) => [[1, 5, 6, 7, 90][agent]] });
  expect(review([])).toMatchObject({ action: "stop", verdict: { opinion: [6] } });
  expect(review([5]).action).toBe("continue");
});

test("holdouts leaves missing answers out of the count", () => {
  const rounds = [Float64Array.of(1, 2, 3), Float64Array.of(1, 5, Number.NaN)];
  const data = {
    conditions: [{ name: "c" }],
    runs: () => [{ item: "a", rounds, agents: [..."xyz"], dimensions: ["v"] }],
  };
  expect(holdouts.create({ tolerance: 0 }).analyze(data).tables[0].rows[0].share).toBe(0.5);
});
