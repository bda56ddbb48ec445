import { expect, test } from "vitest";
import { boundsForLost, sumOfGroups, sumOfMeans } from "./index.js";

const from = (first, values) => ({ units: values.map((_, at) => first + at), values });
const MANY = [1.0, 1.9, 0.7, 1.4, 2.2, 1.1, 0.9, 1.6, 1.8, 1.2, 0.5, 2.0];

test("means of the same units get the paired t-test", () => {
  // scipy.stats.ttest_rel([3.1, 2.4, 4.0], [1.0, 1.9, 0.7])
  const means = [
    [from(0, [3.1, 2.4, 4.0]), 1],
    [from(0, MANY.slice(0, 3)), -1],
  ];
  expect(sumOfMeans(means, "item")).toMatchObject({ items: 3, p: expect.closeTo(0.1361741671, 9) });
});

test("a small group that shows no variation gets the pooled error, and few degrees of freedom", () => {
  // The error is the difference over scipy.stats.ttest_ind([2, 2, 2], MANY).statistic.
  const difference = sumOfGroups([[from(0, [2, 2, 2]), 1]], [[from(3, MANY), -1]], "item");
  expect(difference).toMatchObject({ se: expect.closeTo(0.3236989078, 9), items: 5 });
});

test("losses are compared within strata", () => {
  const clusters = [0, 1].map((value) => [value, 1, 0, value, 1, 0, value, 1, 1, value, 1, 1]);
  const weights = [0.5, -0.5, 0.5, -0.5];
  expect(boundsForLost(clusters, weights, [0, 1], "item", [0, 0, 1, 1])).toEqual([]);
  expect(boundsForLost(clusters, weights, [0, 1]).map(({ estimate }) => estimate)).toEqual([-0.25, 0.25]);
});
