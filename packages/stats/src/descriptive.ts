export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

export function mean(values: ArrayLike<number>): number | null {
  return values.length > 0 ? sum(values) / values.length : null;
}

function squaredDeviations(values: ArrayLike<number>): number {
  const centre = sum(values) / values.length;
  let total = 0;
  for (let index = 0; index < values.length; index++) total += (values[index] - centre) ** 2;
  return total;
}

export function populationVariance(values: ArrayLike<number>): number | null {
  return values.length > 0 ? squaredDeviations(values) / values.length : null;
}

export function standardDeviation(values: ArrayLike<number>): number | null {
  return values.length > 1 ? Math.sqrt(squaredDeviations(values) / (values.length - 1)) : null;
}

/** Interpolates between order statistics, as NumPy and R do by default. */
export function quantile(values: ArrayLike<number>, share: number): number | null {
  if (values.length === 0) return null;
  const sorted = Float64Array.from(values).sort();
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function median(values: ArrayLike<number>): number | null {
  return quantile(values, 0.5);
}
