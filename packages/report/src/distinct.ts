export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}
