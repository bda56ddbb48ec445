/** At most `most` indices below `count`, evenly spaced, with the first and the last among them. */
export function evenlySpaced(count: number, most: number): number[] {
  const length = Math.min(count, most);
  return Array.from({ length }, (_, index) => (length > 1 ? Math.round((index * (count - 1)) / (length - 1)) : 0));
}

export function thinned<T>(values: readonly T[], most: number): T[] {
  return evenlySpaced(values.length, most).map((index) => values[index]);
}

export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}
