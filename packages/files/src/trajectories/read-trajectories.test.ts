import { InputError } from "@delibera/core";
import fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { COMPLETE, csv, file, hearing, only, read, runsOf } from "../../../../test/support/trajectory-files.js";

const jsonl = (records) => file(records.map((record) => JSON.stringify(record)).join("\n"), "t.jsonl");
const valuesOf = ({ rounds }) => rounds.map((round) => [...round]);
const LONG = "round,agent,value / 0,a,1 / 0,b,2 / 1,a,3 / 1,b,4";
const N = Number.NaN;

describe("layouts", () => {
  test.each([
    ["rounds from 1", "round,agent,value / 1,a,1 / 1,b,2 / 2,a,3 / 2,b,4", {}],
    ["every fifth round", "round,agent,value / 0,a,1 / 0,b,2 / 5,a,3 / 5,b,4", {}],
    ["R's row names", '"","Round","Agent ID","Value" / "1",0,"a",1 / "2",0,"b",2 / "3",1,"a",3 / "4",1,"b",4', {}],
    ["joined files", "round,agent,value / 0,a,1 / 0,b,2 / round,agent,value / 1,a,3 / 1,b,4", {}],
    [
      "mapped columns",
      "t,who,x / 0,a,1 / 0,b,2 / 1,a,3 / 1,b,4",
      { columns: { round: "t", agent: "who", value: "x" } },
    ],
    ["a column per round", "agent,round_1,round_2 / a,1,3 / b,2,4", {}],
    ["named rounds", "agent,post,pre / a,3,1 / b,4,2", { wide: { round: ["pre", "post"] } }],
    ["a column per agent", "round,x_b,x_a / 0,2,1 / 1,4,3", { wide: { agent: ["x_*"] } }],
  ])("%s read as the long file does", async (_name, rows, options) => {
    expect(await only(rows, { ...COMPLETE, ...options })).toEqual(await only(LONG));
  });

  test("a ring follows the agents' natural order", async () => {
    const rows = ["a10", "a2", "a1"].flatMap((agent) => [`0,${agent},1`, `1,${agent},1`]).join(" / ");
    expect(hearing(await only(`round,agent,value / ${rows}`, { topology: "ring" }))).toEqual([
      "a1<a10:1 a2<a1:1 a10<a2:1",
    ]);
    expect(hearing(await only(`round,agent,value / ${rows}`, { topology: "Ring" }))).toEqual([
      "a1<a10:1 a2<a1:1 a10<a2:1",
    ]);
  });

  test("other columns describe runs or agents, and name the factors", async () => {
    const rows = ["mixed/visible", "mixed/placebo"].flatMap((name) =>
      ["0,a,1,m1,x", "0,b,2,m2,y", "1,a,3,m1,z"].map((row) => `${name},${name.split("/")[1]},tax,${row}`),
    );
    const { data, notes } = await read(
      csv(`condition,arm,Topic,round,agent,value,model,mood / ${rows.join(" / ")}`),
      COMPLETE,
    );
    const [run] = data.runs({ condition: "mixed/visible" });
    expect(data.conditions[1].levels).toEqual({ factor1: "mixed", arm: "visible" });
    expect(run.attributes).toEqual({ factor1: "mixed", arm: "visible", topic: "tax" });
    expect(run.agentAttributes).toEqual({ model: ["m1", "m2"] });
    expect(notes.join()).toContain("run: mood.");
  });

  test("columns can be joined into the condition", async () => {
    const { data } = await read(csv("model,arm,round,agent,value / o/gpt,v,0,a,1"), {
      ...COMPLETE,
      columns: { condition: "model+arm" },
    });
    expect(data.conditions).toMatchObject([{ name: "o/gpt/v", levels: { model: "o/gpt", arm: "v" } }]);
  });
});

describe("answers", () => {
  test("empty, NA and absent answers, and a whole absent round, are NaN", async () => {
    const run = await only("round,agent,value / 0,a,1 / 0,b, / 1,a,NA / 1,b,0 / 3,b,2");
    expect(valuesOf(run)).toEqual([
      [1, N],
      [N, 0],
      [N, N],
      [N, 2],
    ]);
    expect(run.status).toBe("partial");
  });

  test("runs keep their own lengths", async () => {
    const runs = await runsOf(csv("item,agent,r0,r1,r2 / x,a,1,2,3 / y,a,1,2,"), COMPLETE);
    expect(runs.map(({ rounds, graphs }) => [rounds.length, graphs.length])).toEqual([
      [3, 2],
      [2, 1],
    ]);
  });

  test.each([
    ["0,5;1,250", [0.5, 1.25]],
    ["1,234.5;1,250", [1234.5, 1250]],
    ["1.234,5;2 000", [1234.5, 2000]],
    ["50%;7 %", [0.5, 0.07]],
    ["−1;1e-2", [-1, 0.01]],
  ])("the numbers %s", async (cells, numbers) => {
    expect(valuesOf(await only(`agent;r0;r1 / a;${cells}`)).flat()).toEqual(numbers);
  });

  test("Python's NaN in JSON is a missing answer", async () => {
    const path = file('{"round":0,"agent":"NaN","value":NaN}\n{"round":1,"agent":"NaN","value":1}', "t.jsonl");
    expect(await runsOf(path, COMPLETE)).toMatchObject([
      { agents: ["NaN"], rounds: [Float64Array.of(N), Float64Array.of(1)] },
    ]);
  });

  test("words are choices, whatever their letter case", async () => {
    const run = await only("round,agent,value,gold / 0,a,Yes,yes / 0,b,no,yes / 1,a,yes,yes / 1,b,,yes");
    expect(run).toMatchObject({ kind: "choice", dimensions: ["no", "Yes"], gold: 1 });
    expect(valuesOf(run)).toEqual([
      [0, 1, 1, 0],
      [0, 1, N, N],
    ]);
  });

  test("lists that sum to 1 leave the rest at 0, in any layout", async () => {
    const long = await only("round,agent,dimension,value / 0,a,x,0.75 / 0,a,y,0.25 / 1,a,z,1 / 2,a,,");
    expect(long.kind).toBe("distribution");
    expect(valuesOf(long)).toEqual([
      [0.75, 0.25, 0],
      [0, 0, 1],
      [N, N, N],
    ]);
    expect(
      await only("round,agent,x,y,z / 0,a,0.75,0.25, / 1,a,,,1 / 2,a,,,", {
        ...COMPLETE,
        wide: { dimension: ["x", "y", "z"] },
      }),
    ).toEqual(long);
    const nested = [{ x: 0.75, y: 0.25 }, { z: 1 }, null].map((value, round) => ({ round, agent: "a", value }));
    expect(await runsOf(jsonl(nested), COMPLETE)).toEqual([long]);
  });

  test("other lists need a flag", async () => {
    const rows = "round,agent,dimension,value / 0,a,x,30 / 0,a,y,10 / 1,a,z,50";
    await expect(only(rows)).rejects.toThrow("--kind distribution");
    expect(valuesOf(await only(rows, { ...COMPLETE, kind: "distribution" }))).toEqual([
      [0.75, 0.25, 0],
      [0, 0, 1],
    ]);
    expect(valuesOf(await only(rows, { ...COMPLETE, unlisted: "zero" }))).toEqual([
      [30, 10, 0],
      [0, 0, 50],
    ]);
    expect(valuesOf(await only(rows, { ...COMPLETE, unlisted: "missing" }))).toEqual([
      [30, 10, N],
      [N, N, 50],
    ]);
  });

  test("a row lost from a distribution is missing, however small", async () => {
    const run = await only("round,agent,dimension,value / 0,a,x,0.5 / 0,a,y,0.5 / 1,a,x,0.99");
    expect([run.kind, valuesOf(run)[1]]).toEqual(["distribution", [0.99, N]]);
  });

  test("a right label that nobody names is 0, and a number's gold is its value", async () => {
    const [, run] = await runsOf(csv("item,round,agent,value,gold / 1,0,a,x,x / 2,0,a,x,y"), COMPLETE);
    expect([run.dimensions, run.gold, valuesOf(run)]).toEqual([["x", "y"], 1, [[1, 0]]]);
    expect(await only("round,agent,value,gold / 0,a,7,12.5")).toMatchObject({
      kind: "number",
      gold: 0,
      goldValue: 12.5,
    });
  });
});

test.each([
  [LONG, {}, /does not say who hears whom/],
  [`${LONG} / 0,a,1`, COMPLETE, /t.csv:6: this row repeats line 2/],
  [
    'Title /  / round,agent,value,note / 0,a,1,"x / y" /  / 0,a,2,z',
    COMPLETE,
    /t.csv:7: this row contradicts line 4.*ROLE=note/,
  ],
  [`${LONG} / 2,A,1`, COMPLETE, /t.csv:6: agent "A" looks like "a" on line 2/],
  [`${LONG} / 2,a,high`, COMPLETE, /t.csv:6: value "high" is not a number/],
  [`${LONG} / 2,a,"1,500"`, COMPLETE, /t.csv:6: .* decimals or thousands/],
  [`${LONG} / 2,a,5%`, COMPLETE, /t.csv:6: .* percentage/],
  [`${LONG} / 2,a,0,5`, COMPLETE, /t.csv:6: this row has 4 cells/],
  [`${LONG} / 2,"a,1 / 3,a,1`, COMPLETE, /t.csv:6: a cell starts with a quote/],
  [`${LONG} / 1.5,a,1`, COMPLETE, /t.csv:6: round "1.5"/],
  [`${LONG} / 2,,1`, COMPLETE, /t.csv:6: agent is empty/],
  [`${LONG} / 99999999,a,1`, COMPLETE, /the limit is 100,000/],
  ["round,speaker,value / 0,a,1", COMPLETE, /--column agent=NAME/],
  ["round,agent,logos,ethos / 0,a,1,2", COMPLETE, /--wide dimension=/],
  [LONG, { ...COMPLETE, columns: { item: "agnet" } }, /Did you mean "agent"/],
  ["condition,round,agent,value / x,0,a,1 / y,1,a,1", COMPLETE, /t.csv:3: condition y starts at round 1/],
  ["round,agent,value,gold / 0,a,1,1 / 1,a,1,2", COMPLETE, /t.csv:3: gold is "2" here and "1" on line 2/],
  ["round,agent,value,gold / 0,a,Paris,B", COMPLETE, /t.csv:2: no answer .* gold/],
  ["round,agent,value,neighbours / 0,a,1,z", {}, /t.csv:2: the neighbour "z" is no agent/],
  ["round,agent,value,neighbours,weights / 0,a,1,a,1|2", {}, /t.csv:2: there are 1 neighbours and 2 weights/],
  [
    "round,agent,dimension,value,neighbours / 0,a,x,1,a / 0,a,y,1,",
    {},
    /t.csv:3: this row contradicts line 2 on whom a/,
  ],
  ["round,agent,value,neighbours / 0,a,1, / 0,b,1, / 1,a,1,b", {}, /--heard before/],
  ["round,agent,value,neighbours / 0,a,1,b / 0,b,1, / 1,a,1,b", COMPLETE, /contradicts the neighbours of b/],
  [
    "item,round,agent,value / x,0,a,1 / x,0,b,1 / x,0,c,1 / y,0,a,1 / y,0,c,1",
    { topology: "ring" },
    /t.csv:5: .* no row for b/,
  ],
])("%s is refused", async (rows, options, message) => {
  await expect(only(rows, options)).rejects.toThrow(InputError);
  await expect(only(rows, options)).rejects.toThrow(message);
});

test("lines are counted through a long file with quoted line breaks", async () => {
  const rows = Array.from({ length: 5000 }, (_, round) => `${round},a,1,"some ""long""\nreasoning, here"`);
  await expect(only(`round,agent,value,text / ${rows.join(" / ")} / 4999,a,2,`)).rejects.toThrow(
    ":10002: this row contradicts line 10000",
  );
});

describe("for any trajectories", () => {
  const study = fc
    .record({
      runs: fc.integer({ min: 1, max: 3 }),
      agents: fc.integer({ min: 2, max: 11 }),
      rounds: fc.integer({ min: 1, max: 3 }),
    })
    .chain(({ runs, agents, rounds }) => {
      const size = runs * rounds * agents * 2;
      const value = fc.option(fc.double({ min: -9, max: -0.001, noNaN: true }), { freq: 10 });
      return fc.array(value, { minLength: size, maxLength: size }).map((values) =>
        values.map((number, index) => {
          const agent = (index >> 1) % agents;
          const round = Math.floor(index / 2 / agents) % rounds;
          const item = `q, "${Math.floor(index / 2 / agents / rounds)}"`;
          const neighbours = `a${(agent + round + 1) % agents}`;
          return {
            item,
            round,
            agent: `a${agent}`,
            dimension: `d${index % 2}`,
            value: agent === 0 ? -1 : number,
            neighbours,
          };
        }),
      );
    });
  const shuffled = study.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );

  test("every value lands in its place, whatever the order and the form of the file", async () => {
    const property = fc.asyncProperty(
      shuffled,
      fc.constantFrom(",", ";", "\t"),
      fc.boolean(),
      async ([rows, mixed], delimiter, quotes) => {
        const runs = await runsOf(file(Papa.unparse(rows)));
        expect(runs.flatMap(valuesOf).flat()).toEqual(rows.map(({ value }) => value ?? N));
        expect(await runsOf(file(`\uFEFFTitle\r\n\r\n${Papa.unparse(mixed, { delimiter, quotes })}`))).toEqual(runs);
        expect(
          await runsOf(jsonl(mixed.map((row) => ({ ...row, round: row.round + 1, neighbours: [row.neighbours] })))),
        ).toEqual(runs);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a damaged file is read or refused, and never crashes", async () => {
    const damage = fc.tuple(
      fc.nat(),
      fc.nat(12),
      fc.constantFrom("", ",", '"', "\n", "|", "-", "9", "x", "{", ";", "NA"),
    );
    const property = fc.asyncProperty(
      study,
      fc.array(damage, { minLength: 1, maxLength: 3 }),
      async (rows, damages) => {
        const text = damages.reduce(
          (whole, [at, cut, put]) =>
            whole.slice(0, at % (whole.length || 1)) + put + whole.slice((at % (whole.length || 1)) + cut),
          Papa.unparse(rows),
        );
        try {
          for (const { rounds, agents, dimensions, graphs } of await runsOf(file(text))) {
            expect(rounds.every(({ length }) => length === agents.length * dimensions.length)).toBe(true);
            expect(graphs).toHaveLength(rounds.length - 1);
          }
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
