import { expect, it } from "vitest";
import { compareTables } from "./compare-tables.js";

const tablesOf = (...rows) => [{ name: "t", title: "T", rows }];

it.each([
  [tablesOf({ x: 0.3 }), "same"],
  [tablesOf({ x: 0.1 + 0.2 }), "same but for rounding"],
  [tablesOf({ x: 0.3001 }), "differ in t.x"],
  [tablesOf({ x: null }), "differ in t.x"],
  [tablesOf({ x: 0.3, y: 1 }), "differ in t.y"],
  [tablesOf({ x: 0.3 }, { x: 0.3 }), "differ in t"],
  [[], "differ in t"],
])("holds %j to be: %s", (tables, verdict) => {
  expect(compareTables(tablesOf({ x: 0.3 }), tables)).toBe(verdict);
  expect(compareTables(tables, tablesOf({ x: 0.3 }))).toBe(verdict);
});
