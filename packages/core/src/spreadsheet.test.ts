import fc from "fast-check";
import { expect, test } from "vitest";
import { guardCell, joinList, splitList, unguardCell } from "./spreadsheet.js";

const awkward = fc.string({ unit: fc.constantFrom(..."'=+-@\t|\\1.ea"), minLength: 1, maxLength: 6 });

test("formulas are guarded and numbers are not", () => {
  expect(["=1+1", "-2+3", "@x", "-1.5", "-1e-9", "it's"].map(guardCell)).toEqual([
    "'=1+1",
    "'-2+3",
    "'@x",
    "-1.5",
    "-1e-9",
    "it's",
  ]);
});

test("any list of names survives a cell", () => {
  fc.assert(
    fc.property(fc.array(awkward), (names) => {
      expect(splitList(unguardCell(guardCell(joinList(names))))).toEqual(names);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
