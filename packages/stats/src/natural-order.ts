let collator: Intl.Collator | undefined;

/** a2 before a10. Names that the collator holds equal, such as a01 and a1, still have one order. */
export function naturalOrder(a: string, b: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return a === b ? 0 : collator.compare(a, b) || (a < b ? -1 : 1);
}
