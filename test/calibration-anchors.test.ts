import { expect, test } from "vitest";
import { calibrateAnchors } from "../benchmarks/calibration/hidden-anchors.js";

test("the quick calibration of the anchor verdict misses no target", async () => {
  expect(await calibrateAnchors({ quick: true, seed: 0, only: "" })).toEqual([]);
});
