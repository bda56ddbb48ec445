import { evenlySpaced } from "@delibera/stats";

export function thinned<T>(values: readonly T[], most: number): T[] {
  return evenlySpaced(values.length, most).map((index) => values[index]);
}

export function distinct<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}
