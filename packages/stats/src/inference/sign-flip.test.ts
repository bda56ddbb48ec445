import { expect, test } from "vitest";
import { decide } from "./decide.js";
import { signFlipP } from "./sign-flip.js";
import { sumOfMeans } from "./sum-of-means.js";

// scipy.stats.permutation_test((d,), np.mean, permutation_type="samples", n_resamples=np.inf).pvalue
test.each([
  [[1, 1, 2, 2], 0.125],
  [[1, 2, -1, 2, 2, 0, 0, 1, 1, -1], 0.1484375],
  [[-0.5, -1.5, 0.25, -2, -1, -0.75, -1.25], 0.03125],
  [[0, 0, 0], 1],
])("the p-value of %j is SciPy's", (differences, p) => {
  expect(signFlipP(differences)).toBeCloseTo(p, 12);
});

test.each([
  [4, [-2, -1, 1, 2]],
  [8, [-1, 1]],
])("over all samples of %i from %j, it holds false verdicts to 5%%, as the t-test does not", (count, values) => {
  const samples = Array.from({ length: values.length ** count }, (_, code) =>
    Array.from({ length: count }, (_, at) => values[Math.floor(code / values.length ** at) % values.length]),
  );
  const shareSupported = (exact) =>
    samples.filter((sample) => {
      const estimate = sumOfMeans([[{ units: [...sample.keys()], values: sample }, 1]], "item");
      return decide([{ estimate, pExact: exact?.(sample) }])[0].verdict === "supported";
    }).length / samples.length;
  expect(shareSupported()).toBeGreaterThan(0.07);
  expect(shareSupported(signFlipP)).toBeLessThan(0.05);
});
