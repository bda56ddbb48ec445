export interface Band {
  low: number;
  high: number;
}

/** The least and greatest value that any agent has on one dimension. With no value at all, `low` exceeds `high`. */
export function bandOf(rounds: readonly Float64Array[], dimensionCount: number, dimension: number): Band {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const opinions of rounds) {
    for (let cell = dimension; cell < opinions.length; cell += dimensionCount) {
      if (opinions[cell] < low) low = opinions[cell];
      if (opinions[cell] > high) high = opinions[cell];
    }
  }
  return { low, high };
}

/** How far `inner` reaches past `outer` on either side: 0 if it lies within, and NaN if either is empty. */
export function overshoot(inner: Band, outer: Band): number {
  if (inner.low > inner.high || outer.low > outer.high) return Number.NaN;
  return Math.max(0, inner.high - outer.high, outer.low - inner.low);
}

/** The largest overshoot of any agent past the round-0 band in any later round. */
export function escapeMargin(rounds: readonly Float64Array[], dimensionCount: number, dimension: number): number {
  return overshoot(
    bandOf(rounds.slice(1), dimensionCount, dimension),
    bandOf(rounds.slice(0, 1), dimensionCount, dimension),
  );
}
