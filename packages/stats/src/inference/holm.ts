/** Holm's step-down adjustment of one family of p-values. A null is no test, and stays null. */
export function holm(pValues: readonly (number | null)[]): (number | null)[] {
  const tests = pValues.flatMap((p, index) => (p === null ? [] : { p, index })).sort((a, b) => a.p - b.p);
  const adjusted = [...pValues];
  let floor = 0;
  for (const [rank, { p, index }] of tests.entries()) {
    floor = Math.max(floor, Math.min(1, p * (tests.length - rank)));
    adjusted[index] = floor;
  }
  return adjusted;
}
