/**
 * Holm's step-down adjustment of one family of p-values. A null is no test, and stays null. Entries with equal `keys`
 * are one test repeated, and count once.
 */
export function holm(pValues: readonly (number | null)[], keys?: readonly string[]): (number | null)[] {
  const keyAt = (index: number): string | number => keys?.[index] ?? index;
  const tests = new Map(pValues.flatMap((p, index) => (p === null ? [] : [[keyAt(index), p] as const])));
  let floor = 0;
  for (const [rank, [key, p]] of [...tests].sort((a, b) => a[1] - b[1]).entries()) {
    floor = Math.max(floor, Math.min(1, p * (tests.size - rank)));
    tests.set(key, floor);
  }
  return pValues.map((_, index) => tests.get(keyAt(index)) ?? null);
}
