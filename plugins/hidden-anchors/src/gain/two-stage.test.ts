import { expect, it } from "vitest";
import { Products } from "./products.js";
import { twoStage } from "./two-stage.js";

// Columns: a constant, two instruments, a regressor, the outcome, and twice the regressor. There are several blocks.
function sums() {
  const products = new Products(6);
  products.add(700, (columns, height) => {
    for (let i = 0; i < 700; i++) {
      const x = Math.sin(i) + 0.5 * Math.cos(2 * i) + Math.sin(i * i);
      const row = [1, Math.sin(i), Math.cos(2 * i), x, 1 + 2 * x + Math.sin(i * i), 2 * x];
      for (const [variable, value] of row.entries()) columns[variable * height + i] = value * (1 + (i % 3));
    }
  });
  return products.matrix();
}

// NumPy, on the weighted rows: lstsq(Z @ lstsq(Z, X)[0], y)[0]
it("agrees with NumPy, and leaves out a collinear regressor", () => {
  const fit = twoStage(sums(), 6, { outcome: 4, regressors: [0, 3, 5], instruments: [0, 1, 2, 1] });
  expect([fit[0], fit[3], fit[5]]).toEqual([
    expect.closeTo(1.0004309389697517, 10),
    expect.closeTo(1.9702434291631772, 10),
    Number.NaN,
  ]);
});
