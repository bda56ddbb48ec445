import { DOMParser } from "linkedom";
import { expect, test } from "vitest";
import { buildScene } from "./scene.js";
import { choicesOf } from "./select.js";
import { renderSvg } from "./svg.js";

const figure = (marks, more = {}) => ({ name: "f", title: "F", caption: "", marks, ...more });
const drawn = (...parts) =>
  new DOMParser().parseFromString(renderSvg(figure(...parts), { tables: [], simulated: false }), "image/svg+xml");
const numbersIn = (text) => text.match(/-?[\d.]+/g).map(Number);

test("a line follows its rows, even backwards, and breaks at a null", () => {
  const data = [2, 0, 1, 3, 4, 5].map((x, y) => ({ x, y: x === 3 ? null : y }));
  const path = drawn([{ type: "line", data, x: "x", y: "y" }]).querySelector('[aria-label="line"] path');
  const pieces = path.getAttribute("d").split("M").slice(1).map(numbersIn);
  expect(pieces.map(({ length }) => length / 2)).toEqual([3, 2]);
  const [first, , second, , third] = pieces[0];
  expect(third).toBeCloseTo((first + second) / 2, 2);
});

test("an estimate lies on its interval, where the null's line says that it should", () => {
  const data = [
    { group: "a", estimate: 0, low: -1, high: 3 },
    { group: "b", estimate: null, low: null, high: null },
  ];
  const marks = [
    { type: "interval", data, y: "group", low: "low", high: "high" },
    { type: "dot", data, y: "group", x: "estimate" },
  ];
  const svg = drawn(marks, { reference: { x: 0 } });
  const [reference, ...intervals] = svg.querySelectorAll('[aria-label="rule"] line');
  const dots = svg.querySelectorAll('[aria-label="dot"] path');
  expect([intervals.length, dots.length]).toEqual([1, 1]);
  const [low, high, height] = ["x1", "x2", "y1"].map((name) => Number(intervals[0].getAttribute(name)));
  const [x, y] = numbersIn(dots[0].getAttribute("transform"));
  expect(x).toBeCloseTo(low + (high - low) / 4);
  expect([x, y]).toEqual([Number(reference.getAttribute("x1")), height]);
});

test("bars of one category stand side by side, from 0", () => {
  const data = [1, 2].map((value) => ({ name: "a", value, arm: `arm ${value}` }));
  const bars = drawn([{ type: "bar", data, x: "name", y: "value", color: "arm" }]).querySelector('[aria-label="rect"]');
  const [short, tall] = [...bars.querySelectorAll("rect")].map((bar) =>
    ["x", "width", "height"].map((name) => Number(bar.getAttribute(name))),
  );
  expect(short[0] + short[1]).toBeLessThan(tall[0]);
  expect(tall[2]).toBeCloseTo(2 * short[2]);
});

test("a choice keeps its own rows, and a row with no panel is in all of them", () => {
  const data = ["p", "q"].flatMap((item) => ["u", "v"].map((panel) => ({ item, panel, x: item === "p" ? 1 : 2 })));
  const picked = figure([{ type: "dot", data: [...data, { x: 9 }], x: "x", y: "x" }], {
    pick: ["item"],
    facet: "panel",
  });
  expect(choicesOf(picked, [])).toEqual([{ item: "p" }, { item: "q" }]);
  const { points } = buildScene(picked, [], { item: "q" }).layers[0];
  expect(points.map(({ x, panel }) => `${x} in ${panel}`)).toEqual(["2 in 0", "2 in 1", "9 in 0", "9 in 1"]);
});

test("a figure says when it is empty or shows only part of its data", () => {
  const textOf = (data) => drawn([{ type: "dot", data, x: "x", y: "x" }]).documentElement.textContent;
  expect(textOf([{ x: null }])).toContain("determine no value");
  expect(textOf(Array.from({ length: 7000 }, (_, x) => ({ x })))).toContain("Only part of the data");
});
